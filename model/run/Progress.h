#pragma once

#include "model/run/BoundRun.h"

namespace signalbox {

/// How a card or cell is doing: one job, or several as one.
struct Progress {
    /// Without a run: Skipped if none of them would run, else None.
    Status status = Status::None;
    bool passedOnRerun = false;
    bool carriedOver = false;
    bool ambiguous = false;
    /// From the first start to the last end, or to now.
    std::optional<Duration> duration;
    /// The longest.
    std::optional<Duration> queueTime;
    int failed = 0;
};

/// `run` may be null.
Progress progressOf(const Plan& plan, const BoundRun* run, std::span<const InstanceId> instances, Time now);

/// "failed, 2m 31s", with whatever else sets it apart.
QString describeProgress(const Progress& progress);

/// The one to show for several: a failure, else one that is under way, else the last.
InstanceId mostTelling(const BoundRun* run, std::span<const InstanceId> instances);

/// The axis values, such as "device cu128", of which every cell failed while others passed.
QStringList failingThroughout(const Grid& grid, const BoundRun& run);

} // namespace signalbox
