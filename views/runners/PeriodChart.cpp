#include "views/runners/PeriodChart.h"

#include "model/base/Text.h"
#include "model/runners/FleetWords.h"
#include "views/theme/Paint.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace signalbox {

PeriodChart::PeriodChart(const QString& name, Shape shape, Unit unit)
    : m_shape(shape)
    , m_unit(unit)
{
    setAccessibleName(name);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(160, 116);
    setMaximumHeight(220);
}

void PeriodChart::setSeries(std::vector<Time> periods, std::vector<Series> series)
{
    m_periods = std::move(periods);
    m_series = std::move(series);
    m_top = 1;
    for (const Series& one : m_series) {
        for (const std::optional<qint64>& value : one.values)
            m_top = std::max(m_top, value.value_or(0));
    }
    pointAt({});
}

QRectF PeriodChart::plot() const
{
    return QRectF(rect()).adjusted(20 + textWidth(valueInWords(m_top), Font::Small), 32, -14, -28);
}

QString PeriodChart::valueInWords(qint64 value) const
{
    return m_unit == Unit::Seconds ? formatDuration(Duration(value)) : formatCount(value);
}

QString PeriodChart::periodInWords(int period) const
{
    // Periods are counted back from now, so a day goes by the date on which it ends.
    const Duration length = m_periods.size() > 1 ? m_periods[1] - m_periods[0] : Duration();
    const QString end = momentInWords(m_periods[period] + length);
    return length < std::chrono::days(1) ? end : end.section(u' ', 0, 1);
}

QString PeriodChart::readOut() const
{
    QStringList parts;
    for (const Series& series : m_series) {
        const std::optional<qint64> value = series.values[*m_pointed];
        parts << (series.name + u' ' + (value ? valueInWords(*value) : u"–"_s)).trimmed();
    }
    return periodInWords(*m_pointed) + u": "_s + parts.join(u" · ");
}

void PeriodChart::pointAt(std::optional<int> period)
{
    m_pointed =
        period && !m_periods.empty() ? std::optional(std::clamp(*period, 0, int(m_periods.size()) - 1)) : std::nullopt;
    setAccessibleDescription(m_pointed ? readOut() : u"At most "_s + valueInWords(m_top));
    update();
}

void PeriodChart::paintSeries(QPainter& painter, const Series& series, bool isDashed) const
{
    const QRectF area = plot();
    const QColor color = theme::colors().of(series.tone);
    QPainterPath line;
    for (int period = 0; period < std::ssize(m_periods); ++period) {
        const std::optional<qint64> value = series.values[period];
        if (!value)
            continue;
        const QPointF point(area.left() + (period + 0.5) * pitch(),
                            area.bottom() - area.height() * double(*value) / double(m_top));
        if (m_shape == Shape::Bars) {
            const qreal half = std::max(0.5, pitch() * 0.38);
            if (*value > 0)
                paintBox(painter, {QPointF(point.x() - half, point.y()), QPointF(point.x() + half, area.bottom())}, 2,
                         color);
            continue;
        }
        const bool continues = period > 0 && series.values[period - 1];
        continues ? line.lineTo(point) : line.moveTo(point);
        if (period == m_pointed || (!continues && (period + 1 == std::ssize(m_periods) || !series.values[period + 1])))
            paintBox(painter, {point - QPointF(2.5, 2.5), QSizeF(5, 5)}, 2.5, color);
    }
    QPen pen(color, 1.6, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (isDashed)
        pen.setDashPattern({3, 1.5});
    painter.strokePath(line, pen);
}

void PeriodChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Colors& colors = theme::colors();
    paintBox(painter, rect(), theme::cardRadius, colors.panel, hasFocus() ? colors.accent : colors.border);
    if (m_periods.empty())
        return;

    const QRectF area = plot();
    const auto write = [&](const QRectF& box, const QString& text, Qt::Alignment alignment) {
        paintText(painter, box, text, Font::Small, colors.muted, alignment);
    };
    for (const auto& [y, text] : {std::pair(area.top(), valueInWords(m_top)), std::pair(area.bottom(), u"0"_s)}) {
        painter.fillRect(QRectF(area.left(), std::floor(y), area.width(), 1), colors.border);
        write({4, y - 9, area.left() - 11, 18}, text, Qt::AlignRight);
    }
    const QRectF dates(area.left(), area.bottom() + 5, area.width(), 18);
    write(dates, periodInWords(0), Qt::AlignLeft);
    write(dates, periodInWords(int(m_periods.size()) - 1), Qt::AlignRight);

    QRectF caption(12, 6, width() - 26, 18);
    if (m_pointed) {
        painter.fillRect(QRectF(area.left() + *m_pointed * pitch(), area.top(), pitch(), area.height()),
                         colors.tint(Tone::Muted));
        paintText(painter, caption, readOut(), Font::Small, colors.text, Qt::AlignRight);
    }
    for (auto series = m_series.rbegin(); series != m_series.rend(); ++series) {
        const bool isDashed = &*series != &m_series.front();
        paintSeries(painter, *series, isDashed);
        if (!m_pointed && !series->name.isEmpty()) {
            const QString key = (isDashed ? u"- - "_s : u"— "_s) + series->name;
            caption.setRight(caption.right() - 12
                             - paintText(painter, caption, key, Font::Small, colors.of(series->tone), Qt::AlignRight));
        }
    }
}

void PeriodChart::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_periods.empty())
        pointAt(int((event->position().x() - plot().left()) / pitch()));
}

void PeriodChart::leaveEvent(QEvent*)
{
    pointAt({});
}

void PeriodChart::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        pointAt(m_pointed.value_or(int(m_periods.size())) + (event->key() == Qt::Key_Left ? -1 : 1));
    else
        QWidget::keyPressEvent(event);
}

} // namespace signalbox
