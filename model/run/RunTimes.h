#pragma once

#include "model/run/BoundRun.h"
#include "model/run/History.h"

#include <map>

namespace signalbox {

/// How many of a run's jobs are in each state. Those that the file promises and GitHub has yet to list are Pending.
struct RunTally {
    std::map<Status, int> counts;

    explicit RunTally(const BoundRun& run);
    int percentDone() const;
    /// "31 passed · 1 failed · 3 running · 7 to come".
    QString describe() const;
};

struct TimeLeft {
    Duration duration{};
    /// Some job still to end has no past to judge by, or waits for a person.
    bool isLowerBound = false;

    /// "done in about 24 min".
    QString describe() const;
};

/// Plays the rest of the run along `needs`, each job taking its usual time. A job without a past takes as long as the
/// passed cells of its matrix. Nothing if the run has ended or no job still to end can be judged.
std::optional<TimeLeft> estimateTimeLeft(const BoundRun& run, const WorkflowHistory& history, Time now);

/// From the start of this attempt to the end of its last job, or to `now`.
Duration elapsed(const BoundRun& run, Time now);

/// Where the time on the critical path went.
struct CriticalPathTimes {
    int jobs = 0;
    Duration running{};
    Duration queued{};

    CriticalPathTimes(const BoundRun& run, Time now);
    /// "3 jobs, 52m 10s, of which 6m 12s (12%) queueing".
    QString describe() const;
};

} // namespace signalbox
