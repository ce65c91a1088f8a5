#pragma once

#include "model/plan/Stage.h"
#include "model/run/Status.h"

#include <QColor>
#include <QFont>

namespace signalbox {

/// What a colour means. Flaky is also the tone of "probably the runner".
enum class Tone { Plain, Muted, Accent, Good, Bad, Warning, Flaky };

Tone toneOf(Status status, bool passedOnRerun = false);

/// The colour tokens. Every tone reads at 4.5:1 or better on every surface, and on its own tint.
struct Colors {
    bool isDark = false;

    /// Surfaces: behind a page; sidebar, inspector and tiles; graph cards and controls; logs and source text.
    QColor canvas, panel, card, well;
    /// Hairlines; and edges, dashed outlines and other marks that are not text.
    QColor border, line;
    QColor text, muted, accent, good, bad, warning, flaky;
    /// The primary button, and its text.
    QColor accentFill, onAccent;

    QColor of(Tone tone) const;
    QColor of(Status status) const { return of(toneOf(status)); }
    QColor of(Stage stage) const;
    /// For pools and other things that only need telling apart. Repeats after eight.
    QColor category(int index) const;

    /// A translucent fill behind text of that colour: pills, cells, banners, the selected row.
    QColor tint(QColor color) const;
    QColor tint(Tone tone) const { return tint(of(tone)); }
    /// A translucent fill under the pointer.
    QColor hover() const;
};

enum class Font {
    Body, ///< 13 px.
    Small, ///< 12 px: second lines, pills.
    Strong, ///< 13 px semibold: names of cards and rows.
    Subtitle, ///< 15 px semibold: the title of a pane or banner.
    Title, ///< 19 px semibold: the title of a page.
    Figure, ///< 24 px semibold.
    Heading, ///< 11 px semibold capitals.
    Mono, ///< 12 px.
};

namespace theme {

enum class Mode { System, Light, Dark };

constexpr int pageMargin = 24;
constexpr int gap = 8;
constexpr qreal controlRadius = 6;
constexpr qreal cardRadius = 8;

/// Styles the application. Widgets repaint, and get a PaletteChange event, whenever the colours change.
void apply(Mode mode);
Mode mode();

/// The colours in use. Read them when painting, so that a change of theme needs no more than a repaint.
const Colors& colors();
const Colors& lightColors();
const Colors& darkColors();
const QFont& font(Font role);
/// Without shaping unless the text's script needs it: shaping is slow, and turns the x of "w7900x2" into a "×".
const QFont& fontFor(Font role, QStringView text);

/// The opaque colour that `top` gives when painted on `bottom`.
QColor blend(const QColor& top, const QColor& bottom);
/// WCAG's ratio, from 1 to 21.
double contrast(const QColor& first, const QColor& second);

} // namespace theme

} // namespace signalbox
