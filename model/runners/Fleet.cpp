#include "model/runners/Fleet.h"

#include "model/base/Failure.h"
#include "model/base/Parallel.h"

#include <map>

namespace signalbox {
namespace {

std::vector<FlakyJob> findFlakyJobs(const Fleet& fleet)
{
    const FleetHistory& history = fleet.history;
    // By job and commit: whether every failure was on a suspect machine.
    std::map<JobKindId, std::map<int, bool>> flakes;
    IdVector<JobKindId, FlakyJob> jobs(history.kinds.size());
    IdVector<JobKindId, std::vector<int>> commits(history.kinds.size());
    for (const ExecutionId id : history.executions.ids()) {
        const Execution& execution = history.executions[id];
        if (fleet.weights[id].kind != Weight::Kind::None)
            commits[execution.kind].push_back(execution.commit);
        if (!fleet.weights[id].passedAgain)
            continue;
        const bool onSuspect = isMachine(execution.machine) && fleet.machines[execution.machine].suspicion;
        flakes[execution.kind].try_emplace(execution.commit, true).first->second &= onSuspect;
        jobs[execution.kind].latestFailure = id;
    }

    std::vector<FlakyJob> flaky;
    for (const auto& [kind, byCommit] : flakes) {
        std::ranges::sort(commits[kind]);
        const auto distinct = std::unique(commits[kind].begin(), commits[kind].end()) - commits[kind].begin();
        const auto blamed = std::ranges::count_if(byCommit, [](const auto& commit) { return commit.second; });
        flaky.push_back({kind, int(distinct), int(byCommit.size()), int(blamed), jobs[kind].latestFailure});
    }
    std::ranges::stable_sort(flaky, std::greater(), [](const FlakyJob& job) {
        return std::pair(job.flakyCommits - job.blamedOnMachines, job.flakyCommits);
    });
    return flaky;
}

template <typename Id, typename Report>
std::optional<Id> findByName(const IdVector<Id, Report>& reports, const QString& name)
{
    const auto found = std::ranges::find(reports, name, &Report::name);
    return found == reports.end() ? std::nullopt : std::optional(Id(found - reports.begin()));
}

} // namespace

MachineReport::Verdict MachineReport::verdict() const
{
    constexpr int leastCompared = 10;
    return suspicion ? Verdict::Suspect : compared < leastCompared ? Verdict::Unknown : Verdict::Healthy;
}

bool MachineReport::isLookAlike() const
{
    return !suspicion && failuresOnBrokenCommits >= 3 && failuresOnBrokenCommits * 3 >= failures * 2
        && failures * 4 >= std::ssize(executions);
}

std::optional<MachineId> Fleet::findMachine(const QString& name) const
{
    return findByName(machines, name);
}

std::optional<PoolId> Fleet::findPool(const QString& name) const
{
    return findByName(pools, name);
}

int Fleet::suspectsIn(PoolId pool) const
{
    return int(std::ranges::count_if(suspects,
                                     [&](MachineId id) { return std::ranges::count(machines[id].pools, pool) > 0; }));
}

Status Fleet::statusOf(PoolId id) const
{
    const PoolReport& pool = pools[id];
    const auto isUnknown = [&](MachineId machine) {
        return machines[machine].verdict() == MachineReport::Verdict::Unknown;
    };
    const bool isUnjudged = pool.kind == PoolReport::Kind::Unserved
        || (pool.kind == PoolReport::Kind::Machines && std::ranges::all_of(pool.machines, isUnknown));
    return suspectsIn(id) > 0 ? Status::Failed : pool.rise || isUnjudged ? Status::Neutral : Status::Passed;
}

FleetTotals Fleet::totals() const
{
    FleetTotals totals;
    for (const MachineReport& machine : machines) {
        totals.timeLost += machine.suspicion ? machine.suspicion->timeLost : Duration();
        totals.judgedMachines += machine.verdict() != MachineReport::Verdict::Unknown;
    }
    for (const FlakyJob& job : flakyJobs)
        totals.flakyJobs += job.flakyCommits > job.blamedOnMachines;
    return totals;
}

std::vector<ExecutionId> Fleet::latestFailuresIn(PoolId pool, std::size_t most) const
{
    std::vector<ExecutionId> failures;
    for (const ExecutionId id : history.executions.ids()) {
        if (weights[id].failed && history.executions[id].pool == pool)
            failures.push_back(id);
    }
    const auto kept = failures.begin() + std::ptrdiff_t(std::min(most, failures.size()));
    std::ranges::partial_sort(failures, kept, std::greater(),
                              [&](ExecutionId id) { return history.executions[id].startedAt; });
    failures.erase(kept, failures.end());
    return failures;
}

std::vector<PoolId> Fleet::poolsByConcern() const
{
    std::vector<std::tuple<bool, int, PoolId>> ranked;
    for (const PoolId pool : pools.ids())
        ranked.emplace_back(suspectsIn(pool) == 0 && !pools[pool].rise, -pools[pool].executions, pool);
    std::ranges::sort(ranked);
    std::vector<PoolId> order;
    order.reserve(ranked.size());
    for (const auto& entry : ranked)
        order.push_back(std::get<PoolId>(entry));
    return order;
}

Fleet judgeFleet(FleetHistory history, const std::stop_token& stop)
{
    Fleet fleet{.history = std::move(history)};
    fleet.weights = weighExecutions(fleet.history);
    throwIfStopped(stop);
    runInParallel(2, [&](std::size_t part) {
        if (part == 0)
            fleet.machines = judgeMachines(fleet.history, fleet.weights);
        else
            fleet.pools = measurePools(fleet.history, fleet.weights);
    });
    throwIfStopped(stop);
    for (const MachineId machine : fleet.machines.ids()) {
        if (fleet.machines[machine].suspicion)
            fleet.suspects.push_back(machine);
    }
    std::ranges::stable_sort(fleet.suspects, std::greater(), [&](MachineId machine) {
        const Suspicion& suspicion = *fleet.machines[machine].suspicion;
        return suspicion.failures - suspicion.expectedFailures;
    });
    fleet.flakyJobs = findFlakyJobs(fleet);
    return fleet;
}

} // namespace signalbox
