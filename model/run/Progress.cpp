#include "model/run/Progress.h"

#include "model/base/Text.h"

namespace signalbox {

Progress progressOf(const Plan& plan, const BoundRun* run, std::span<const InstanceId> instances, Time now)
{
    Progress progress;
    if (!run) {
        const auto isSkipped = [&](InstanceId id) { return plan.instances[id].decision.runs == false; };
        progress.status =
            !instances.empty() && std::ranges::all_of(instances, isSkipped) ? Status::Skipped : Status::None;
        return progress;
    }

    progress.status = run->statusOf(instances);
    progress.carriedOver = !instances.empty();
    Time began = Time::max();
    Time ended = Time::min();
    for (const InstanceId instance : instances) {
        const BoundRow* row = run->rowOf(instance);
        progress.carriedOver &= row && row->job.isCarriedOver();
        if (!row)
            continue;
        progress.passedOnRerun |= row->passedOnRerun;
        progress.ambiguous |= row->fit == BoundRow::Fit::Ambiguous;
        progress.failed += row->job.status() == Status::Failed ? 1 : 0;
        progress.queueTime = std::max(progress.queueTime, row->job.queueTime(now));
        // A re-run may come days later, so for several jobs the span is that of this attempt's own.
        const std::optional<Duration> duration = row->job.duration(now);
        if (duration && row->job.isCarriedOver()) {
            progress.duration = std::max(progress.duration, duration);
        } else if (duration) {
            began = std::min(began, *row->job.startedAt);
            ended = std::max(ended, *row->job.startedAt + *duration);
        }
    }
    if (began <= ended)
        progress.duration = ended - began;
    progress.passedOnRerun &= progress.status == Status::Passed;
    return progress;
}

QString describeProgress(const Progress& progress)
{
    QStringList parts{progress.passedOnRerun ? u"failed, then passed on a re-run"_s : statusName(progress.status)};
    if (progress.duration)
        parts << formatDuration(*progress.duration);
    if (progress.carriedOver)
        parts << u"carried over from an earlier attempt"_s;
    if (progress.ambiguous)
        parts << u"its name fits other cells too"_s;
    return parts.join(u", "_s);
}

InstanceId mostTelling(const BoundRun* run, std::span<const InstanceId> instances)
{
    if (!run)
        return instances.back();
    const Status overall = run->statusOf(instances);
    return *std::find_if(instances.rbegin(), instances.rend(),
                         [&](InstanceId id) { return run->statusOf(id) == overall; });
}

QStringList failingThroughout(const Grid& grid, const BoundRun& run)
{
    std::vector<Status> statuses;
    statuses.reserve(grid.cells.size());
    for (const GridCell& cell : grid.cells)
        statuses.push_back(run.statusOf(cell.instances));
    if (std::ranges::find(statuses, Status::Passed) == statuses.end())
        return {};

    QStringList found;
    for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
        std::vector<int> failed(grid.axes[axis].values.size());
        std::vector<int> all(failed.size());
        for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
            const int value = grid.cells[cell].position[axis];
            all[value] += statuses[cell] == Status::None ? 0 : 1;
            failed[value] += statuses[cell] == Status::Failed ? 1 : 0;
        }
        for (int value = 0; value < std::ssize(all); ++value) {
            if (all[value] > 1 && failed[value] == all[value])
                found << grid.axes[axis].name + u' ' + grid.axes[axis].labels[value];
        }
    }
    return found;
}

} // namespace signalbox
