#include "model/run/Timeline.h"

#include "model/base/Text.h"

#include <cmath>
#include <map>

namespace signalbox {
namespace {

std::optional<TimelineBar> barOf(const BoundRun& run, RowId id, Time now)
{
    const Job& job = run.rows[id].job;
    const auto waited = job.queueTime(now);
    const auto ran = job.duration(now);
    if (job.isOtherCheck() || (!waited && !ran))
        return std::nullopt;
    const Time started = ran ? *job.startedAt : *job.createdAt + *waited;
    return TimelineBar{id, started - waited.value_or(Duration::zero()), started,
                       started + ran.value_or(Duration::zero()), std::ranges::count(run.criticalPath, id) > 0};
}

/// The groups' order, and their names.
std::pair<int, QString> timelineGroupOf(const BoundRun& run, const BoundRow& row, Timeline::Grouping grouping)
{
    if (grouping == Timeline::Grouping::ByRunner)
        return row.job.runnerName.isEmpty() ? std::pair(1, u"No runner"_s) : std::pair(0, row.job.runnerName);
    const Stage stage = run.stageOf(row);
    return {static_cast<int>(stage), capitalised(stageName(stage))};
}

void closeUpTo(Time origin, std::vector<TimelineBar>& carried)
{
    std::ranges::sort(carried, std::greater(), &TimelineBar::ended);
    Time reached = origin;
    Duration shift{};
    for (TimelineBar& bar : carried) {
        shift = std::max(shift, reached - bar.ended);
        bar.shift = shift;
        for (Time* time : {&bar.queued, &bar.started, &bar.ended})
            *time += shift;
        reached = std::min(reached, bar.queued);
    }
}

} // namespace

Timeline::Timeline(const BoundRun& run, Grouping grouping, Time now)
    : origin(run.run.startedAt)
{
    std::vector<TimelineBar> all;
    std::vector<TimelineBar> carried;
    for (const RowId id : run.rows.ids()) {
        if (const auto bar = barOf(run, id, now))
            (run.rows[id].job.isCarriedOver() ? carried : all).push_back(*bar);
    }
    if (!all.empty())
        origin = std::ranges::min(all, {}, &TimelineBar::queued).queued;
    closeUpTo(origin, carried);
    all.insert(all.end(), carried.begin(), carried.end());

    begin = origin;
    end = origin + Duration(1);
    std::map<std::pair<int, QString>, std::vector<TimelineBar>> byGroup;
    for (const TimelineBar& bar : all) {
        byGroup[timelineGroupOf(run, run.rows[bar.row], grouping)].push_back(bar);
        begin = std::min(begin, bar.queued);
        end = std::max(end, bar.ended);
    }
    for (auto& [group, bars] : byGroup) {
        // Neither order changes as the run goes on.
        if (grouping == Grouping::ByRunner)
            std::ranges::stable_sort(bars, {}, &TimelineBar::started);
        else
            std::ranges::stable_sort(bars, std::less(), [&run](const TimelineBar& bar) -> const auto& {
                return run.rows[bar.row].instances;
            });
        groups.push_back({group.second, std::move(bars)});
    }
}

void TimeScale::zoomBy(double factor, double anchor)
{
    const double second = secondAt(anchor);
    zoom = std::clamp(zoom * factor, 1.0, std::max(1.0, seconds / 10));
    scrollTo(second - anchor / pixelsPerSecond());
}

void TimeScale::scrollTo(double second)
{
    left = std::clamp(second, 0.0, seconds - seconds / zoom);
}

Duration TimeScale::tickStep(double leastPixels) const
{
    const double least = leastPixels / pixelsPerSecond();
    for (const int step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}) {
        if (step >= least)
            return Duration(step);
    }
    return std::chrono::days(static_cast<qint64>(std::ceil(least / 86400)));
}

} // namespace signalbox
