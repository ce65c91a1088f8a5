#pragma once

#include "model/run/BoundRun.h"

namespace signalbox {

/// A job that fared differently in two runs, or failed in both.
struct JobChange {
    enum class Kind { NewlyFailing, StillFailing, Fixed, OtherOutcome, Slower, Faster, Added, Gone };

    Kind kind;
    /// Positions in the two runs; unset where the job is absent.
    std::optional<RowId> before;
    std::optional<RowId> after;
};

/// By kind. Jobs are paired by name, and jobs of one name in the order listed. A pass is slower or faster if it
/// differs by a fifth and by a minute. Nothing is said of a job that has yet to end, or that a run may yet list.
std::vector<JobChange> compareRuns(const BoundRun& before, const BoundRun& after);

/// "Newly failing".
QString changeName(JobChange::Kind kind);

/// The run to compare one with: the latest earlier one that passed or failed, on its branch if there is any. May be
/// null.
const Run* runBefore(const Run& run, const std::vector<Run>& runs);

} // namespace signalbox
