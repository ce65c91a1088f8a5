#include "views/theme/Paint.h"

#include <QCache>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <functional>
#include <mutex>

namespace signalbox {
namespace {

/// Measuring a text costs as much as drawing it, and most are measured many times, by layout and by each frame.
qreal advanceOf(const QString& text, Font font)
{
    constexpr qsizetype charactersKept = 500'000;
    const std::pair key(text, static_cast<int>(font));
    static std::mutex mutex;
    static QCache<std::pair<QString, int>, qreal> known(charactersKept);
    std::unique_lock lock(mutex);
    if (const qreal* advance = known.object(key))
        return *advance;
    lock.unlock();
    const qreal advance = QFontMetricsF(theme::fontFor(font, text)).horizontalAdvance(text);
    lock.lock();
    known.insert(key, new qreal(advance), text.size() + 1);
    return advance;
}

/// While it lives, the painter draws in a square from -8 to 8 in the middle of a box.
class GlyphCanvas {
public:
    GlyphCanvas(QPainter& painter, const QRectF& box)
        : m_painter(painter)
    {
        const qreal scale = std::min(box.width(), box.height()) / 16;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(box.center());
        painter.scale(scale, scale);
    }
    ~GlyphCanvas() { m_painter.restore(); }
    Q_DISABLE_COPY_MOVE(GlyphCanvas)

    void stroke(const QColor& color, std::initializer_list<QPointF> points, qreal width = 1.8)
    {
        m_painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(points.begin(), static_cast<int>(points.size()));
    }

    void cross(const QColor& color, qreal reach)
    {
        stroke(color, {{-reach, -reach}, {reach, reach}});
        stroke(color, {{-reach, reach}, {reach, -reach}});
    }

    void disc(const QColor& color, qreal radius = 8)
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawEllipse(QPointF(), radius, radius);
    }

    void ring(const QColor& color, const QList<qreal>& dashes = {}, qreal radius = 7.1, QPointF centre = {})
    {
        QPen pen(color, 1.7, Qt::SolidLine, Qt::FlatCap);
        pen.setDashPattern(dashes);
        m_painter.setPen(pen);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawEllipse(centre, radius, radius);
    }

private:
    QPainter& m_painter;
};

class PaintedIcon : public QIconEngine {
public:
    using Draw = std::function<void(QPainter&, const QRectF&)>;

    explicit PaintedIcon(Draw draw)
        : m_draw(std::move(draw))
    {
    }

    QIconEngine* clone() const override { return new PaintedIcon(m_draw); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State) override
    {
        const qreal opacity = painter->opacity();
        painter->setOpacity(mode == QIcon::Disabled ? 0.4 : opacity);
        m_draw(*painter, QRectF(box).adjusted(1, 1, -1, -1));
        painter->setOpacity(opacity);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    Draw m_draw;
};

} // namespace

QColor markColor(Status status, bool passedOnRerun, const Colors& colors)
{
    const Tone tone = toneOf(status, passedOnRerun);
    return colors.of(tone).lighter(colors.isDark ? 100 : tone == Tone::Warning ? 145 : 124);
}

void paintStatus(QPainter& painter, const QRectF& box, Status status, bool passedOnRerun, const Colors& colors)
{
    GlyphCanvas canvas(painter, box);
    const QColor color = markColor(status, passedOnRerun, colors);
    const QColor ink = colors.panel;
    if (status == Status::Passed || status == Status::Failed || status == Status::Cancelled)
        canvas.disc(color);
    else if (status != Status::Pending && status != Status::Queued)
        canvas.ring(status == Status::None ? colors.line : color);

    switch (status) {
    case Status::None:
        break;
    case Status::Queued:
        canvas.disc(color, 2);
        [[fallthrough]];
    case Status::Pending:
        canvas.ring(color, {1.9, 1.38});
        break;
    case Status::Waiting:
        canvas.stroke(color, {{0, -3.6}, {0, 0.4}, {2.8, 2}}, 1.6);
        break;
    case Status::Running:
        canvas.disc(color, 3.2);
        break;
    case Status::Passed:
        if (passedOnRerun)
            canvas.stroke(ink, {{-4.4, 1.2}, {-3, -1.4}, {-1.4, -1.8}, {1.4, 1.8}, {3, 1.4}, {4.4, -1.2}});
        else
            canvas.stroke(ink, {{-3.5, 0.2}, {-1, 2.8}, {3.6, -2.6}}, 2);
        break;
    case Status::Failed:
        canvas.cross(ink, 2.8);
        break;
    case Status::Cancelled:
        painter.fillRect(QRectF(-2.8, -2.8, 5.6, 5.6), ink);
        break;
    case Status::Skipped:
        canvas.stroke(color, {{-4.6, 4.6}, {4.6, -4.6}}, 1.6);
        break;
    case Status::Neutral:
        canvas.stroke(color, {{-3.2, 0}, {3.2, 0}});
        break;
    }
}

void paintSymbol(QPainter& painter, const QRectF& box, Symbol symbol, const QColor& color)
{
    GlyphCanvas canvas(painter, box);
    switch (symbol) {
    case Symbol::ChevronDown:
        return canvas.stroke(color, {{-4.5, -2.2}, {0, 2.3}, {4.5, -2.2}});
    case Symbol::ChevronUp:
        return canvas.stroke(color, {{-4.5, 2.2}, {0, -2.3}, {4.5, 2.2}});
    case Symbol::ChevronRight:
        return canvas.stroke(color, {{-2.2, -4.5}, {2.3, 0}, {-2.2, 4.5}});
    case Symbol::ChevronLeft:
        return canvas.stroke(color, {{2.2, -4.5}, {-2.3, 0}, {2.2, 4.5}});
    case Symbol::Close:
        return canvas.cross(color, 4);
    case Symbol::Plus:
        canvas.stroke(color, {{-5, 0}, {5, 0}});
        return canvas.stroke(color, {{0, -5}, {0, 5}});
    case Symbol::Check:
        return canvas.stroke(color, {{-4.5, 0.3}, {-1.4, 3.5}, {4.6, -3.4}}, 2);
    case Symbol::Search:
        canvas.ring(color, {}, 4.8, {-1.4, -1.4});
        return canvas.stroke(color, {{2.4, 2.4}, {6.2, 6.2}});
    case Symbol::Warning:
        canvas.stroke(color, {{0, -6.6}, {7.2, 6.2}, {-7.2, 6.2}, {0, -6.6}}, 1.6);
        canvas.stroke(color, {{0, -1.8}, {0, 1.2}}, 1.6);
        return canvas.stroke(color, {{0, 3.6}, {0, 3.7}}, 1.6);
    }
}

QIcon symbolIcon(Symbol symbol, Tone tone)
{
    return QIcon(new PaintedIcon(
        [=](QPainter& painter, const QRectF& box) { paintSymbol(painter, box, symbol, theme::colors().of(tone)); }));
}

void paintBox(QPainter& painter, const QRectF& box, qreal radius, const QColor& fill, const QColor& outline,
              qreal outlineWidth)
{
    const bool outlined = outline.alpha() > 0;
    const qreal inset = outlined ? outlineWidth / 2 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outlined ? QPen(outline, outlineWidth) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

qreal paintText(QPainter& painter, const QRectF& box, const QString& text, Font font, const QColor& color,
                Qt::Alignment alignment, Qt::TextElideMode elide)
{
    const QFont& face = theme::fontFor(font, text);
    const QFontMetricsF metrics(face);
    QString shown = QString(text).replace(u'\n', u' ');
    qreal width = advanceOf(shown, font);
    if (width > box.width()) {
        shown = metrics.elidedText(shown, elide, box.width());
        width = advanceOf(shown, font);
    }
    // Drawing at a point spares the paragraph layout that drawing in a box does, and graphs draw thousands of texts.
    const qreal share = alignment.testFlag(Qt::AlignRight) ? 1 : alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0;
    const QPointF baseline(box.left() + (box.width() - width) * share,
                           std::round(box.center().y() + (metrics.ascent() - metrics.descent()) / 2));
    const QFont fontBefore = painter.font();
    const QPen penBefore = painter.pen();
    painter.setFont(face);
    painter.setPen(color);
    painter.drawText(baseline, shown);
    painter.setFont(fontBefore);
    painter.setPen(penBefore);
    return width;
}

int textWidth(const QString& text, Font font)
{
    return static_cast<int>(std::ceil(advanceOf(text, font))) + 1;
}

QSize pillSize(const QString& text)
{
    return {textWidth(text, Font::Small) + 16, 20};
}

void paintPill(QPainter& painter, const QRectF& box, const QString& text, Tone tone, const Colors& colors)
{
    paintBox(painter, box, box.height() / 2, colors.tint(tone));
    paintText(painter, box.adjusted(6, 0, -6, 0), text, Font::Small, colors.of(tone), Qt::AlignHCenter);
}

} // namespace signalbox
