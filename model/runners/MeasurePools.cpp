#include "model/runners/ExactTest.h"
#include "model/runners/Fleet.h"

#include <map>

namespace signalbox {
namespace {

using namespace std::chrono;

/// The signs that need no log.
bool looksLikeInfrastructure(const Execution& execution, const Weight& weight)
{
    return weight.failed && weight.kind != Weight::Kind::BrokenCommit
        && (execution.ending != DigestedJob::Ending::Ordinary || execution.machine == MachineId::NoRunner);
}

std::optional<Duration> queuePercentile(std::vector<qint32>& seconds, double share)
{
    return seconds.empty() ? std::nullopt : std::optional(Duration(percentileOf(seconds, share)));
}

class PoolMeter {
public:
    PoolMeter(const FleetHistory& history, const Weights& weights, const std::vector<ExecutionId>& executions)
        : m_history(history)
        , m_weights(weights)
        , m_executions(executions)
    {
    }

    PoolReport measure(PoolId pool) const
    {
        PoolReport report{.name = m_history.pools[pool], .executions = int(m_executions.size())};
        countRunners(report);
        measurePeriods(report);
        report.rise = findRise();
        return report;
    }

private:
    void countRunners(PoolReport& report) const
    {
        struct Service {
            Time first = Time::max();
            Time last;
            Duration busy{};
        };
        std::map<MachineId, Service> machines;
        std::map<PoolReport::Kind, int> jobsByKind;
        for (const ExecutionId id : m_executions) {
            const Execution& job = m_history.executions[id];
            report.failures += m_weights[id].failed;
            if (job.machine == MachineId::NoRunner) {
                report.neverServed += hasEnded(job.status());
            } else if (isMachine(job.machine)) {
                Service& service = machines[job.machine];
                service = {std::min(service.first, job.startedAt),
                           std::max(service.last, job.startedAt + job.duration()), service.busy + job.duration()};
                ++jobsByKind[PoolReport::Kind::Machines];
            } else {
                ++jobsByKind[job.machine == MachineId::Hosted ? PoolReport::Kind::Hosted : PoolReport::Kind::SingleUse];
            }
        }
        if (!jobsByKind.empty())
            report.kind = std::ranges::max_element(jobsByKind, {}, [](const auto& kind) { return kind.second; })->first;
        Duration busy{};
        Duration served{};
        for (const auto& [machine, service] : machines) {
            report.machines.push_back(machine);
            busy += service.busy;
            served += service.last - service.first;
        }
        if (served >= days(1))
            report.busyShare = std::min(1.0, double(busy.count()) / double(served.count()));
    }

    void measurePeriods(PoolReport& report) const
    {
        // Counted back from now, so that the latest period is a whole one.
        const Duration length = m_history.until - m_history.from > days(3) ? Duration(days(1)) : hours(1);
        const auto count = std::max<qint64>(1, (m_history.until - m_history.from + length - Duration(1)) / length);
        const Time begin = m_history.until - count * length;
        const auto periodAt = [&](Time time) { return std::clamp<qint64>((time - begin) / length, 0, count - 1); };

        report.periods.resize(count);
        std::vector<std::vector<qint32>> queues(count);
        std::vector<Time> starts;
        std::vector<Time> ends;
        for (const ExecutionId id : m_executions) {
            const Execution& job = m_history.executions[id];
            if (job.queueSeconds >= 0)
                queues[periodAt(job.startedAt)].push_back(job.queueSeconds);
            report.periods[periodAt(job.startedAt)].passedOnRerun += m_weights[id].passedAgain;
            if (job.seconds > 0) {
                starts.push_back(job.startedAt);
                ends.push_back(job.startedAt + job.duration());
            }
        }

        std::ranges::sort(starts);
        std::ranges::sort(ends);
        for (std::size_t started = 0, ended = 0; started < starts.size(); ++started) {
            while (ends[ended] <= starts[started])
                ++ended;
            int& most = report.periods[periodAt(starts[started])].mostAtOnce;
            most = std::max(most, int(started + 1 - ended));
        }

        std::vector<qint32> allQueues;
        for (qint64 period = 0; period < count; ++period) {
            report.periods[period].begin = begin + period * length;
            report.periods[period].medianQueue = queuePercentile(queues[period], 0.5);
            report.periods[period].highQueue = queuePercentile(queues[period], 0.95);
            allQueues.insert(allQueues.end(), queues[period].begin(), queues[period].end());
        }
        report.medianQueue = queuePercentile(allQueues, 0.5);
        report.highQueue = queuePercentile(allQueues, 0.95);
    }

    std::optional<PoolReport::Rise> findRise() const
    {
        constexpr double chanceForAllPools = 0.005;
        Stratum week;
        std::map<int, int> failuresByCommit;
        for (const ExecutionId id : m_executions) {
            const Execution& job = m_history.executions[id];
            if (m_weights[id].kind == Weight::Kind::None && !m_weights[id].failed)
                continue;
            const bool failed = looksLikeInfrastructure(job, m_weights[id]);
            const bool isRecent = job.startedAt >= m_history.until - days(7);
            ++(isRecent ? week.runs : week.otherRuns);
            (isRecent ? week.failures : week.otherFailures) += failed;
            if (isRecent && failed)
                ++failuresByCommit[job.commit];
        }
        if (failuresByCommit.size() < 3 || week.failures < 2 * week.expected()
            || chanceOfSoManyFailures({&week, 1}) > chanceForAllPools / double(m_history.pools.size()))
            return std::nullopt;
        return PoolReport::Rise{week.failures, week.runs, week.otherFailures, week.otherRuns};
    }

    const FleetHistory& m_history;
    const Weights& m_weights;
    const std::vector<ExecutionId>& m_executions;
};

} // namespace

IdVector<PoolId, PoolReport> measurePools(const FleetHistory& history, const Weights& weights)
{
    IdVector<PoolId, PoolReport> pools;
    const auto poolOf = [](const Execution& execution) { return raw(execution.pool); };
    for (const std::vector<ExecutionId>& executions : bucketExecutions(history, history.pools.size(), poolOf))
        pools.add(PoolMeter(history, weights, executions).measure(PoolId(pools.size())));
    return pools;
}

} // namespace signalbox
