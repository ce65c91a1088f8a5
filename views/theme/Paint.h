#pragma once

#include "views/theme/Theme.h"

#include <QIcon>
#include <QRectF>

class QPainter;

namespace signalbox {

// The marks that all views share. Each leaves the painter as it found it, and is sharp at any scale.

enum class Symbol { ChevronDown, ChevronRight, ChevronLeft, ChevronUp, Close, Plus, Check, Search, Warning };

/// For glyphs and bars, which need less contrast than text does, and so on white can be more vivid.
QColor markColor(Status status, bool passedOnRerun = false, const Colors& colors = theme::colors());
/// A status by shape and colour, centred in `box`. 14 px suits a line of text.
void paintStatus(QPainter& painter, const QRectF& box, Status status, bool passedOnRerun = false,
                 const Colors& colors = theme::colors());
void paintSymbol(QPainter& painter, const QRectF& box, Symbol symbol, const QColor& color);

/// An icon that follows the theme.
QIcon symbolIcon(Symbol symbol, Tone tone = Tone::Muted);

/// A rounded rectangle, with its outline inside `box`. Either colour may be transparent.
void paintBox(QPainter& painter, const QRectF& box, qreal radius, const QColor& fill,
              const QColor& outline = Qt::transparent, qreal outlineWidth = 1);

/// One line of plain text, centred vertically and elided to fit. Returns the width that it took.
qreal paintText(QPainter& painter, const QRectF& box, const QString& text, Font font, const QColor& color,
                Qt::Alignment alignment = Qt::AlignLeft, Qt::TextElideMode elide = Qt::ElideRight);
int textWidth(const QString& text, Font font);

QSize pillSize(const QString& text);
void paintPill(QPainter& painter, const QRectF& box, const QString& text, Tone tone,
               const Colors& colors = theme::colors());

} // namespace signalbox
