#pragma once

#include "views/theme/Theme.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace signalbox {

/// Layouts without margins, unless given. In `widgets`, a null pointer is a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int spacing = theme::gap, QMargins margins = {});
QVBoxLayout* columnOf(std::initializer_list<QWidget*> widgets, int spacing = theme::gap, QMargins margins = {});
/// A plain widget around a layout.
QWidget* widgetOf(QLayout* layout);

/// Empties a layout. Its widgets go at once from sight and later from memory, so one of them may be the caller.
void clearLayout(QLayout* layout);

/// Scrolls `content` up and down, without a frame or a background of its own.
QScrollArea* scrolling(QWidget* content);

/// A hairline across a column or, if vertical, down a row.
QWidget* divider(Qt::Orientation orientation = Qt::Horizontal);

} // namespace signalbox
