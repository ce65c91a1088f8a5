#include "model/items/FleetEntries.h"

#include "model/base/Text.h"
#include "model/runners/FleetReport.h"

namespace signalbox {

namespace {

std::vector<TableGroup> withoutEmpty(std::vector<TableGroup> groups)
{
    std::erase_if(groups, [](const TableGroup& group) { return group.rows.empty(); });
    return groups;
}

Entry wholeFleetEntry(const Fleet& fleet)
{
    if (!fleet.suspects.empty())
        return {wholeFleetKey, wholeFleetKey, counted(std::ssize(fleet.suspects), u"suspect"_s), Status::Failed};
    if (fleet.totals().judgedMachines == 0)
        return {wholeFleetKey, wholeFleetKey, u"no machine judged"_s, Status::None};
    return {wholeFleetKey, wholeFleetKey, u"no suspects"_s, Status::Passed};
}

} // namespace

std::vector<Entry> poolEntries(const Fleet& fleet)
{
    if (fleet.pools.empty())
        return {};
    std::vector<Entry> entries{wholeFleetEntry(fleet)};
    for (const PoolId id : fleet.poolsByConcern()) {
        const PoolReport& pool = fleet.pools[id];
        entries.push_back({.key = pool.name,
                           .title = pool.name,
                           .subtitle = poolSummary(fleet, id),
                           .status = fleet.statusOf(id),
                           .warns = pool.rise && fleet.suspectsIn(id) == 0});
    }
    return entries;
}

std::vector<Entry> executionEntries(const Fleet& fleet, const std::vector<ExecutionId>& jobs)
{
    std::vector<Entry> entries;
    entries.reserve(jobs.size());
    for (const ExecutionId id : jobs) {
        const Execution& job = fleet.history.executions[id];
        const JobKind& kind = fleet.history.kinds[job.kind];
        entries.push_back({QString::number(raw(id)), kind.name, executionFacts(fleet, id), job.status(),
                           kind.workflowPath.section(u'/', -1)});
    }
    return entries;
}

std::vector<TableGroup> fleetPoolGroups(const Fleet& fleet)
{
    TableGroup own{{u"own"_s, {u"Long-lived machines"_s}}};
    TableGroup other{{u"other"_s, {u"Hosted and single-use runners"_s}}};
    for (const PoolId id : fleet.poolsByConcern()) {
        const PoolReport& pool = fleet.pools[id];
        (pool.machines.empty() ? other : own).rows.push_back({pool.name, poolCells(fleet, id), fleet.statusOf(id)});
    }
    return withoutEmpty({own, other});
}

std::vector<TableGroup> flakyJobGroups(const Fleet& fleet)
{
    constexpr std::size_t mostFlakyJobs = 30;
    TableGroup anywhere{{u"anywhere"_s, {u"On any machine"_s}}};
    TableGroup onSuspects{{u"suspects"_s, {u"Only on suspect machines"_s}}};
    for (const FlakyJob& job : fleet.flakyJobs) {
        std::vector<TableRow>& rows = (job.blamedOnMachines == job.flakyCommits ? onSuspects : anywhere).rows;
        if (rows.size() < mostFlakyJobs)
            rows.push_back({QString::number(raw(job.latestFailure)), flakyCells(fleet, job), Status::Passed, true});
    }
    return withoutEmpty({anywhere, onSuspects});
}

} // namespace signalbox
