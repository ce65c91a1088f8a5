#pragma once

#include "model/runners/FleetHistory.h"

#include <algorithm>
#include <cmath>

namespace signalbox {

/// What an execution says about the runner that it ran on.
struct Weight {
    enum class Kind : quint8 {
        None, ///< It has not ended, never ran, or was merely cancelled.
        Counts,
        BrokenCommit, ///< The commit failed on other machines too.
        Repeat, ///< The same job ran on the same commit and machine before.
    };

    Kind kind = Kind::None;
    /// Also a cancellation at the job's time limit, or after its runner was lost.
    bool failed = false;
    /// The same job passed on the same commit: anywhere, and on another machine.
    bool passedAgain = false;
    bool passedElsewhere = false;
};
using Weights = IdVector<ExecutionId, Weight>;

Weights weighExecutions(const FleetHistory& history);

/// Positions of executions, bucketed by `keyOf(execution)`, which gives a number below `keys`, or a negative one to
/// leave it out. Each bucket keeps the history's order.
template <typename KeyOf>
std::vector<std::vector<ExecutionId>> bucketExecutions(const FleetHistory& history, std::size_t keys, KeyOf keyOf)
{
    std::vector<std::vector<ExecutionId>> buckets(keys);
    for (const ExecutionId id : history.executions.ids()) {
        if (const int key = keyOf(history.executions[id]); key >= 0)
            buckets[key].push_back(id);
    }
    return buckets;
}

/// The value with that share of the others below it. It reorders `values`, which must not be empty.
template <typename T>
T percentileOf(std::vector<T>& values, double share)
{
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

} // namespace signalbox
