#include "views/timeline/TimelineView.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>

#include <cmath>

namespace signalbox {
namespace {

enum Column { NameColumn, TookColumn, TrackColumn };
constexpr int trackInset = 8;
constexpr double tickSpacing = 84;

bool stepHasBegun(const Step& step)
{
    return step.startedAt && step.status != Status::Skipped && (step.status == Status::Running || step.completedAt);
}

double originX(const Timeline& timeline, const TimeScale& scale)
{
    return scale.x((timeline.origin - timeline.begin).count());
}

void forEachTick(const Timeline& timeline, const TimeScale& scale, const std::function<void(Duration, double x)>& visit)
{
    const Duration step = scale.tickStep(tickSpacing);
    const double pitch = step.count() * scale.pixelsPerSecond();
    const double origin = originX(timeline, scale);
    for (auto tick = static_cast<qint64>(std::max(0.0, std::ceil(-origin / pitch)));
         origin + tick * pitch <= scale.width; ++tick)
        visit(tick * step, origin + tick * pitch);
}

class TimeAxis : public QHeaderView {
public:
    TimeAxis(const Timeline& timeline, const TimeScale& scale, QWidget* parent)
        : QHeaderView(Qt::Horizontal, parent)
        , m_timeline(timeline)
        , m_scale(scale)
    {
        setStretchLastSection(true);
    }

protected:
    void paintSection(QPainter* painter, const QRect& box, int section) const override
    {
        if (section != TrackColumn)
            return QHeaderView::paintSection(painter, box, section);
        painter->fillRect(box, theme::colors().canvas);
        if (const double earlier = std::min(originX(m_timeline, m_scale), m_scale.width) - trackInset; earlier > 0)
            paintText(*painter, QRectF(box.left() + trackInset, box.top(), earlier, box.height()),
                      u"Earlier attempts"_s, Font::Heading, theme::colors().muted);
        forEachTick(m_timeline, m_scale, [&](Duration tick, double x) {
            const QString text = formatDuration(tick).remove(u" 00s"_s).remove(u" 00m"_s);
            if (x + textWidth(text, Font::Small) <= m_scale.width + trackInset)
                paintText(*painter, QRectF(box.left() + trackInset + x, box.top(), tickSpacing, box.height()), text,
                          Font::Small, theme::colors().muted);
        });
    }

private:
    const Timeline& m_timeline;
    const TimeScale& m_scale;
};

} // namespace

TimelineView::TimelineView()
    : GroupedTable(u"Timeline"_s, {u"Job"_s, u"Took"_s, u"Time"_s})
{
    setHeader(new TimeAxis(m_timeline, m_scale, this));
    setColumnWidth(TookColumn, 72);
    connect(header(), &QHeaderView::sectionResized, this, &TimelineView::rescale);
}

void TimelineView::setTimeline(BoundRunPtr run, Timeline timeline)
{
    const bool isAnother = !m_run || m_run->run.id != run->run.id || m_run->run.attempt != run->run.attempt;
    if (isAnother)
        m_scale.zoom = 1;
    m_run = std::move(run);
    m_timeline = std::move(timeline);

    const double seconds = (m_timeline.end - m_timeline.begin).count();
    // As a run grows, a zoomed view goes on showing the same stretch of it.
    if (m_scale.zoom > 1)
        m_scale.zoom = std::max(1.0, m_scale.zoom * seconds / m_scale.seconds);
    m_scale.seconds = seconds;

    std::vector<TableGroup> groups;
    for (const TimelineGroup& group : m_timeline.groups) {
        groups.push_back(
            {{.key = group.name, .cells = {group.name + u" · "_s + counted(std::ssize(group.bars), u"job"_s)}}});
        for (const TimelineBar& bar : group.bars) {
            const BoundRow& row = m_run->rows[bar.row];
            const QString took = bar.ended > bar.started ? formatDuration(bar.ended - bar.started) : QString();
            groups.back().rows.push_back({.key = QString::number(raw(row.job.id)),
                                          .cells = {row.job.name, took},
                                          .status = row.job.status(),
                                          .passedOnRerun = row.passedOnRerun});
        }
    }
    setGroups(std::move(groups));
    if (isAnother)
        fitNames();
    rescale();
}

void TimelineView::zoomBy(double factor)
{
    const TimelineBar* bar = barAt(currentIndex());
    const double middle = bar ? m_scale.x((bar->started - m_timeline.begin + (bar->ended - bar->started) / 2).count())
                              : m_scale.width / 2;
    m_scale.zoomBy(factor, std::clamp(middle, 0.0, m_scale.width));
    rescale();
}

void TimelineView::scrollToSecond(double second)
{
    m_scale.left = second;
    rescale();
}

void TimelineView::fitNames()
{
    if (!m_run || m_run->plan->instances.empty())
        return;
    constexpr int marks = 72;
    const auto longest =
        std::ranges::max_element(m_run->plan->instances, {}, [](const Instance& each) { return each.name.size(); });
    setColumnWidth(NameColumn, std::max(200, std::min(textWidth(longest->name, Font::Body) + marks, width() * 2 / 5)));
}

void TimelineView::resizeEvent(QResizeEvent* event)
{
    GroupedTable::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitNames();
}

void TimelineView::rescale()
{
    m_scale.width = std::max(1, columnWidth(TrackColumn) - 2 * trackInset);
    m_scale.scrollTo(m_scale.left);
    header()->viewport()->update();
    viewport()->update();
    Q_EMIT scaleChanged();
}

const TimelineBar* TimelineView::barAt(const QModelIndex& index) const
{
    return index.parent().isValid() ? &m_timeline.groups.at(index.parent().row()).bars.at(index.row()) : nullptr;
}

double TimelineView::trackLeft() const
{
    return columnViewportPosition(TrackColumn) + trackInset;
}

QRectF TimelineView::span(Time from, Time to, const QRectF& row, qreal height) const
{
    // Far beyond the edges a shape would only be slow to draw.
    const auto x = [&](Time time) {
        return trackLeft() + std::clamp(m_scale.x((time - m_timeline.begin).count()), -20.0, m_scale.width + 20);
    };
    return {x(from), row.center().y() - height / 2, x(to) - x(from), height};
}

void TimelineView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    GroupedTable::drawRow(painter, option, index);
    const Colors& colors = theme::colors();
    const QRectF row(trackLeft() - 3, option.rect.top(), m_scale.width + 6, option.rect.height());
    painter->save();
    painter->setClipRect(row);
    forEachTick(m_timeline, m_scale, [&](Duration tick, double x) {
        const bool divides = tick.count() == 0 && m_timeline.begin < m_timeline.origin;
        painter->fillRect(QRectF(std::round(trackLeft() + x), row.top(), 1, row.height()),
                          divides ? colors.line : colors.hover());
    });
    if (const TimelineBar* bar = barAt(index)) {
        paintBar(*painter, *bar, row);
    } else {
        const std::vector<TimelineBar>& bars = m_timeline.groups.at(index.row()).bars;
        const Time last = std::ranges::max(bars, {}, &TimelineBar::ended).ended;
        paintBox(*painter, span(std::ranges::min(bars, {}, &TimelineBar::queued).queued, last, row, 2), 1, colors.line);
    }
    painter->restore();
}

void TimelineView::paintBar(QPainter& painter, const TimelineBar& bar, const QRectF& row) const
{
    const Colors& colors = theme::colors();
    const BoundRow& bound = m_run->rows[bar.row];
    paintBox(painter, span(bar.queued, bar.started, row, 4), 1, bar.isCritical ? colors.accent : colors.line);
    if (bar.ended == bar.started && bound.job.runnerName.isEmpty())
        return;
    QRectF running = span(bar.started, bar.ended, row, 18);
    running.setWidth(std::max(running.width(), 3.0));
    QColor fill = markColor(bound.job.status(), bound.passedOnRerun);
    fill.setAlphaF(bound.job.status() == Status::Failed ? 0.45F : bound.job.isCarriedOver() ? 0.16F : 0.32F);
    paintBox(painter, running, 3, theme::blend(fill, colors.canvas));
    paintSteps(painter, bar, row);
    paintBox(painter, running, 3, Qt::transparent, bar.isCritical ? colors.accent : fill, bar.isCritical ? 2 : 1);
}

void TimelineView::paintSteps(QPainter& painter, const TimelineBar& bar, const QRectF& row) const
{
    constexpr qreal leastBarWidth = 120;
    constexpr qreal leastNamedWidth = 56;
    if ((bar.ended - bar.started).count() * m_scale.pixelsPerSecond() < leastBarWidth)
        return;
    for (const Step& step : m_run->rows[bar.row].job.steps) {
        if (!stepHasBegun(step))
            continue;
        const QRectF box =
            span(*step.startedAt + bar.shift, step.completedAt.value_or(bar.ended - bar.shift) + bar.shift, row, 16);
        if (*step.startedAt + bar.shift > bar.started && box.width() >= 3)
            painter.fillRect(QRectF(std::round(box.left()), box.top(), 1, box.height()), theme::colors().canvas);
        if (const QRectF seen = box.intersected(row); seen.width() >= leastNamedWidth)
            paintText(painter, seen.adjusted(6, 0, -4, 0), step.name, Font::Small, theme::colors().text);
    }
}

QString TimelineView::describe(const TimelineBar& bar, double x) const
{
    const Job& job = m_run->rows[bar.row].job;
    QStringList lines{
        job.name,
        u"waited %1, ran %2"_s.arg(formatDuration(bar.started - bar.queued), formatDuration(bar.ended - bar.started))};
    if (!job.runnerName.isEmpty())
        lines.last() += u" on "_s + job.runnerName;
    if (bar.isCritical)
        lines << u"on the critical path"_s;
    if (job.isCarriedOver())
        lines << u"carried over from an earlier attempt"_s;
    const Time at = m_timeline.begin - bar.shift + Duration(static_cast<qint64>(m_scale.secondAt(x - trackLeft())));
    for (const Step& step : job.steps) {
        if (const Time end = step.completedAt.value_or(bar.ended);
            stepHasBegun(step) && *step.startedAt <= at && at < end)
            lines << u"%1: %2"_s.arg(step.name, formatDuration(end - *step.startedAt));
    }
    return lines.join(u'\n');
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return GroupedTable::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const TimelineBar* bar = barAt(indexAt(help->pos()));
    showTooltip(*event, bar ? describe(*bar, help->x()) : QString(), viewport());
    return true;
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        m_scale.zoomBy(std::pow(1.3, turn.y() / 120.0),
                       std::clamp(event->position().x() - trackLeft(), 0.0, m_scale.width));
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y()))
        m_scale.left = m_scale.secondAt(-(turn.x() + turn.y()) / 2.0);
    else
        return GroupedTable::wheelEvent(event);
    rescale();
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step != 0 && barAt(currentIndex()))
        scrollToSecond(m_scale.secondAt(step * m_scale.width / 8));
    else
        GroupedTable::keyPressEvent(event);
}

} // namespace signalbox
