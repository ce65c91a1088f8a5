#include "model/run/Timeline.h"

#include "model/base/Text.h"
#include "model/base/Words.h"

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
    if (row.job.isCarriedOver())
        return {100, u"Carried over from an earlier attempt"_s};
    if (grouping == Timeline::Grouping::ByRunner)
        return row.job.runnerName.isEmpty() ? std::pair(1, u"No runner"_s) : std::pair(0, row.job.runnerName);
    const Stage stage = row.node ? run.plan->nodes[*row.node].stage : stageOfName(row.job.name);
    return {static_cast<int>(stage), capitalised(stageName(stage))};
}

} // namespace

Timeline::Timeline(const BoundRun& run, Grouping grouping, Time now)
    : begin(Time::max())
    , end(Time::min())
{
    std::map<std::pair<int, QString>, std::vector<TimelineBar>> byGroup;
    for (const RowId id : run.rows.ids()) {
        const auto bar = barOf(run, id, now);
        if (!bar)
            continue;
        byGroup[timelineGroupOf(run, run.rows[id], grouping)].push_back(*bar);
        if (!run.rows[id].job.isCarriedOver()) {
            begin = std::min(begin, bar->queued);
            end = std::max(end, bar->ended);
        }
    }
    if (begin > end)
        begin = run.run.startedAt;
    end = std::max(end, begin + Duration(1));
    for (auto& [group, bars] : byGroup) {
        // By when they were queued, which does not change as the run goes on.
        std::ranges::stable_sort(bars, {}, &TimelineBar::queued);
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
