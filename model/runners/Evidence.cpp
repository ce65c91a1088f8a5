#include "model/runners/Evidence.h"

#include <span>

namespace signalbox {
namespace {

/// A success or a failure, with all that grouping it needs at hand.
struct Trial {
    PoolId pool{};
    JobKindId kind{};
    /// Each hosted or single-use runner is another machine.
    int runner = 0;
    Time startedAt;
    ExecutionId id{};
    bool failed = false;

    auto operator<=>(const Trial&) const = default;
};

template <typename Key, typename Visit>
void forEachGroup(std::span<Trial> sorted, Key Trial::*key, Visit visit)
{
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last =
            std::find_if(first, sorted.end(), [&](const Trial& next) { return next.*key != *first.*key; });
        visit(std::span(first, last));
        first = last;
    }
}

/// GitHub calls it a cancellation when a job reaches its limit, which people set in round minutes.
bool ranIntoTimeLimit(const Execution& execution, qint32 usualSeconds)
{
    constexpr int roundSeconds = 5 * 60;
    return usualSeconds > 0 && execution.seconds >= std::max(roundSeconds, 2 * usualSeconds)
        && execution.seconds % roundSeconds <= 45;
}

IdVector<JobKindId, qint32> usualSecondsOf(const FleetHistory& history)
{
    IdVector<JobKindId, std::vector<qint32>> passes(history.kinds.size());
    for (const Execution& execution : history.executions) {
        if (execution.status() == Status::Passed && execution.seconds >= 0)
            passes[execution.kind].push_back(execution.seconds);
    }
    IdVector<JobKindId, qint32> usual;
    for (std::vector<qint32>& seconds : passes)
        usual.add(seconds.empty() ? 0 : percentileOf(seconds, 0.5));
    return usual;
}

/// One job on one commit.
void weighJob(std::span<Trial> trials, Weights& weights)
{
    const bool anyPassed = std::ranges::any_of(trials, std::logical_not(), &Trial::failed);
    const bool failedEverywhere = !anyPassed && trials.front().runner != trials.back().runner;
    const auto passes = std::ranges::count(trials, false, &Trial::failed);
    forEachGroup(trials, &Trial::runner, [&](std::span<Trial> onRunner) {
        const bool passedElsewhere = passes > std::ranges::count(onRunner, false, &Trial::failed);
        for (const Trial& trial : onRunner) {
            const bool isRepeat = &trial != &onRunner.front();
            const Weight::Kind kind = isRepeat ? Weight::Kind::Repeat : Weight::Kind::Counts;
            weights[trial.id] = {failedEverywhere ? Weight::Kind::BrokenCommit : kind, trial.failed,
                                 trial.failed && anyPassed, trial.failed && passedElsewhere};
        }
    });
}

/// One pool on one commit. The whole commit would be the wrong group: a change can break one platform alone.
void weighPool(std::span<Trial> trials, Weights& weights)
{
    forEachGroup(trials, &Trial::kind, [&](std::span<Trial> ofJob) { weighJob(ofJob, weights); });
    const auto failures = std::ranges::count(trials, true, &Trial::failed);
    if (failures < 2)
        return;

    std::ranges::sort(trials, {}, &Trial::runner);
    int failingRunners = 0;
    forEachGroup(trials, &Trial::runner,
                 [&](std::span<Trial> own) { failingRunners += std::ranges::any_of(own, &Trial::failed); });
    // One machine that fails everything must not make the commit look broken to its peers.
    if (failingRunners < 2)
        return;
    forEachGroup(trials, &Trial::runner, [&](std::span<Trial> own) {
        const auto othersFailed = failures - std::ranges::count(own, true, &Trial::failed);
        if (othersFailed * 2 <= std::ssize(trials) - std::ssize(own))
            return;
        for (const Trial& trial : own) {
            if (!weights[trial.id].passedElsewhere)
                weights[trial.id].kind = Weight::Kind::BrokenCommit;
        }
    });
}

} // namespace

Weights weighExecutions(const FleetHistory& history)
{
    Weights weights(history.executions.size());
    const IdVector<JobKindId, qint32> usualSeconds = usualSecondsOf(history);
    std::vector<Trial> trials;
    for (const auto& ofCommit : bucketExecutions(history, history.runs.size(), std::mem_fn(&Execution::commit))) {
        trials.clear();
        for (const ExecutionId id : ofCommit) {
            const Execution& execution = history.executions[id];
            const bool wasCutOff = execution.status() == Status::Cancelled
                && (execution.ending == DigestedJob::Ending::Abandoned
                    || ranIntoTimeLimit(execution, usualSeconds[execution.kind]));
            const bool failed = execution.status() == Status::Failed || wasCutOff;
            if (execution.machine == MachineId::NoRunner) {
                weights[id].failed = failed;
            } else if (failed || execution.status() == Status::Passed) {
                const int runner = isMachine(execution.machine) ? raw(execution.machine) : -1 - raw(id);
                trials.push_back({execution.pool, execution.kind, runner, execution.startedAt, id, failed});
            }
        }
        std::ranges::sort(trials);
        forEachGroup(trials, &Trial::pool, [&](std::span<Trial> ofPool) { weighPool(ofPool, weights); });
    }
    return weights;
}

} // namespace signalbox
