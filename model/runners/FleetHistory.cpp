#include "model/runners/FleetHistory.h"

#include "model/base/Text.h"

namespace signalbox {
namespace {

bool isHostedName(std::string_view name)
{
    return name.starts_with("GitHub Actions ") || name == "GitHub Actions" || name == "Hosted Agent";
}

/// Random names collide, and a single-use runner's may be listed twice: a few uses make no machine. Among names that
/// are nearly all used up at once, it takes more.
constexpr int leastUsesOfAMachine = 4;
constexpr int leastUsesAmongSingleUse = 10;

} // namespace

std::pair<int, bool> FleetHistoryBuilder::Numbering::numberOf(std::string_view text)
{
    if (const auto known = m_numbers.find(text); known != m_numbers.end())
        return {known->second, false};
    const auto added = m_numbers.emplace(text, static_cast<int>(m_texts.size())).first;
    m_texts.emplace_back(added->first);
    return {added->second, true};
}

FleetHistoryBuilder::FleetHistoryBuilder(Time from, Time until)
    : m_history{.from = from, .until = until}
{
}

void FleetHistoryBuilder::beginRepository(const QString& fullName)
{
    m_history.repositories << fullName;
}

JobKindId FleetHistoryBuilder::kindOf(const RunDigest& run, const DigestedJob& job)
{
    m_key.assign(1, static_cast<char>(m_history.repositories.size()));
    m_key.append(run.workflowPath).append(1, '\0').append(job.pool).append(1, '\0').append(job.name);
    const auto [kind, isNewKind] = m_kinds.numberOf(m_key);
    if (isNewKind) {
        const auto [pool, isNewPool] = m_pools.numberOf(job.pool);
        if (isNewPool)
            m_history.pools.add(job.pool.empty() ? u"(no labels)"_s : fromUtf8(job.pool));
        m_history.kinds.add({fromUtf8(job.name), fromUtf8(run.workflowPath), PoolId(pool)});
    }
    return JobKindId(kind);
}

void FleetHistoryBuilder::add(const RunDigest& run)
{
    const FleetRunId runId = m_history.runs.add({run.id, run.number, int(m_history.repositories.size()) - 1});
    const int commit = m_commits.numberOf(run.sha.empty() ? std::to_string(raw(run.id)) : std::string(run.sha)).first;
    m_history.rowCount += std::ssize(run.jobs);
    for (const DigestedJob& job : run.jobs) {
        const bool askedForRunner = !job.pool.empty() || !job.runner.empty();
        if (job.status == Status::Skipped || job.ending == DigestedJob::Ending::OtherCheck || !askedForRunner)
            continue;
        MachineId runner = job.runner.empty() ? MachineId::NoRunner : MachineId::Hosted;
        if (!job.runner.empty() && !isHostedName(job.runner))
            runner = MachineId(m_runners.numberOf(job.runner).first);
        // A job that is still queued has waited until now.
        const bool stillWaits = job.status == Status::Queued && m_history.until - job.startedAt < std::chrono::days(1);
        const Duration waited = stillWaits ? m_history.until - job.startedAt : job.queueTime.value_or(Duration(-1));
        const JobKindId kind = kindOf(run, job);
        m_history.executions.add({job.id, job.startedAt, qint32(job.duration.value_or(Duration(-1)).count()),
                                  qint32(waited.count()), runId, commit, kind, m_history.kinds[kind].pool, runner,
                                  quint8(job.attempt), quint8(raw(job.status)), job.ending});
    }
}

FleetHistory FleetHistoryBuilder::finish()
{
    struct Usage {
        int uses = 0;
        PoolId pool{};
    };
    IdVector<MachineId, Usage> runners(m_runners.size());
    for (const Execution& execution : m_history.executions) {
        if (isMachine(execution.machine))
            runners[execution.machine] = {runners[execution.machine].uses + 1, execution.pool};
    }
    struct NameCounts {
        int all = 0;
        int usedUp = 0;
    };
    IdVector<PoolId, NameCounts> pools(m_history.pools.size());
    for (const Usage& runner : runners) {
        ++pools[runner.pool].all;
        pools[runner.pool].usedUp += runner.uses < leastUsesOfAMachine;
    }

    IdVector<MachineId, MachineId> machineOf;
    for (const MachineId runner : runners.ids()) {
        const NameCounts& pool = pools[runners[runner].pool];
        const bool amongSingleUse = pool.usedUp >= 20 && pool.usedUp * 10 >= pool.all * 8;
        const bool isLongLived =
            runners[runner].uses >= (amongSingleUse ? leastUsesAmongSingleUse : leastUsesOfAMachine);
        machineOf.add(isLongLived ? m_history.machines.add(fromUtf8(m_runners.text(raw(runner))))
                                  : MachineId::SingleUse);
    }
    for (Execution& execution : m_history.executions) {
        if (isMachine(execution.machine))
            execution.machine = machineOf[execution.machine];
    }
    return std::move(m_history);
}

} // namespace signalbox
