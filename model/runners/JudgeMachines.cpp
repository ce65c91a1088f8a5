#include "model/runners/ExactTest.h"
#include "model/runners/Fleet.h"

#include <QSet>

#include <array>
#include <map>

namespace signalbox {
namespace {

using namespace std::chrono;

// The chance that a healthy fleet raises any alarm, shared out among the kinds of test and then among the tests.
constexpr double chanceForWholePeriod = 0.012;
constexpr double chanceForRecentDays = 0.008;
constexpr double chanceForSingleJobs = 0.008;
constexpr std::array recentSpans{days(1), days(3), days(7), days(14)};
constexpr int leastFailingCommits = 3;
constexpr std::size_t leastFailuresOfABrokenCommit = 3;
/// With thousands of jobs, a difference too small to act on is significant too.
constexpr double leastRatio = 1.3;
constexpr int leastPeerRuns = 5;

/// The executions of each job that count, in time order, for asking how many failed between two times.
class JobTallies {
public:
    JobTallies(const FleetHistory& history, const Weights& weights, const std::vector<bool>& leftOut)
        : m_jobs(history.kinds.size())
    {
        for (const ExecutionId id : history.executions.ids()) {
            const Execution& execution = history.executions[id];
            const bool isLeftOut = isMachine(execution.machine) && leftOut[raw(execution.machine)];
            if (weights[id].kind == Weight::Kind::Counts && !isLeftOut) {
                m_jobs[execution.kind].all.push_back(execution.startedAt);
                if (weights[id].failed)
                    m_jobs[execution.kind].failed.push_back(execution.startedAt);
            }
        }
        for (Times& times : m_jobs) {
            std::ranges::sort(times.all);
            std::ranges::sort(times.failed);
        }
    }

    std::pair<int, int> runsAndFailures(JobKindId kind, Time from, Time until) const
    {
        const auto count = [&](const std::vector<Time>& times) {
            return int(std::ranges::upper_bound(times, until) - std::ranges::lower_bound(times, from));
        };
        return {count(m_jobs[kind].all), count(m_jobs[kind].failed)};
    }

private:
    struct Times {
        std::vector<Time> all;
        std::vector<Time> failed;
    };
    IdVector<JobKindId, Times> m_jobs;
};

/// One machine against the others. Its peers are taken from the same days, since jobs get better and worse.
class MachineTrial {
public:
    MachineTrial(const FleetHistory& history, const Weights& weights, const JobTallies& tallies, bool isInTallies,
                 MachineReport& report)
        : m_history(history)
        , m_weights(weights)
        , m_tallies(tallies)
        , m_isInTallies(isInTallies)
        , m_report(report)
        , m_first(at(report.executions.front()).startedAt - hours(12))
        , m_last(at(report.executions.back()).startedAt)
        , m_whole(strataSince(m_first))
    {
    }

    int comparableJobs() const
    {
        return int(std::ranges::count_if(m_whole, [](const auto& job) {
            return job.second.runs >= leastFailingCommits && job.second.otherRuns > 0;
        }));
    }

    void judge(double machines, double pairs)
    {
        m_report.compared = 0;
        for (const auto& [kind, stratum] : m_whole)
            m_report.compared += stratum.otherRuns >= leastPeerRuns ? stratum.runs : 0;
        m_report.expectedFailures = figures(m_first, {}).expectedFailures;

        QSet<int> failingKinds;
        m_report.failingHere.clear();
        for (const auto& [kind, stratum] : m_whole) {
            if (isAlarming({{kind, stratum}}, m_first, chanceForSingleJobs / pairs)) {
                failingKinds.insert(raw(kind));
                m_report.failingHere << m_history.kinds[kind].name;
            }
        }
        m_report.failingHere.removeDuplicates();

        m_report.suspicion.reset();
        const bool failsOverall = failsAcrossJobs(machines, {});
        if (!failsOverall && failingKinds.isEmpty())
            return;
        // Without the jobs that fail here, is anything left?
        const bool concernsAll = failingKinds.isEmpty() || failsAcrossJobs(1, failingKinds);
        const QSet<int> scope = concernsAll ? QSet<int>() : failingKinds;
        const std::optional<Time> since = onset(scope);
        m_report.suspicion = figures(since.value_or(m_first), scope);
        m_report.suspicion->concernsAllJobs = concernsAll;
        m_report.suspicion->since = since;
    }

private:
    using Strata = std::map<JobKindId, Stratum>;

    const Execution& at(ExecutionId id) const { return m_history.executions[id]; }
    bool counts(ExecutionId id) const { return m_weights[id].kind == Weight::Kind::Counts; }

    std::span<const ExecutionId> executionsSince(Time from) const
    {
        const auto& all = m_report.executions;
        return {std::ranges::lower_bound(all, from, {}, [&](ExecutionId id) { return at(id).startedAt; }), all.end()};
    }

    Strata strataSince(Time from) const
    {
        Strata strata;
        for (const ExecutionId id : executionsSince(from)) {
            if (counts(id)) {
                Stratum& stratum = strata[at(id).kind];
                ++stratum.runs;
                stratum.failures += m_weights[id].failed;
            }
        }
        for (auto& [kind, stratum] : strata) {
            const auto [runs, failures] = m_tallies.runsAndFailures(kind, from, m_last + hours(12));
            stratum.otherRuns = runs - (m_isInTallies ? stratum.runs : 0);
            stratum.otherFailures = failures - (m_isInTallies ? stratum.failures : 0);
        }
        return strata;
    }

    static bool isBeyondChance(const Strata& strata, double chanceAllowed)
    {
        std::vector<Stratum> compared;
        double failures = 0;
        double expected = 0;
        for (const auto& [kind, stratum] : strata) {
            if (stratum.otherRuns > 0) {
                compared.push_back(stratum);
                failures += stratum.failures;
                expected += stratum.expected();
            }
        }
        return failures >= leastFailingCommits && failures >= leastRatio * expected
            && chanceOfSoManyFailures(compared) <= chanceAllowed;
    }

    bool isAlarming(Strata strata, Time from, double chanceAllowed) const
    {
        if (!isBeyondChance(strata, chanceAllowed))
            return false;
        // By commit, the jobs that failed here and passed on no other machine.
        std::map<int, std::vector<JobKindId>> unconfirmed;
        for (const ExecutionId id : executionsSince(from)) {
            if (!counts(id) || !m_weights[id].failed || !strata.contains(at(id).kind))
                continue;
            std::vector<JobKindId>& jobs = unconfirmed[at(id).commit];
            if (!m_weights[id].passedElsewhere)
                jobs.push_back(at(id).kind);
        }
        if (unconfirmed.size() < leastFailingCommits)
            return false;

        // A broken commit whose jobs all fell to this machine has no peers to give it away, so the worst counts as one
        // failure.
        const auto& worst =
            std::ranges::max_element(unconfirmed, {}, [](const auto& commit) { return commit.second.size(); })->second;
        if (worst.size() < leastFailuresOfABrokenCommit)
            return true;
        for (const JobKindId kind : std::span(worst).subspan(1)) {
            --strata[kind].runs;
            --strata[kind].failures;
        }
        return isBeyondChance(strata, chanceAllowed);
    }

    bool failsAcrossJobs(double machines, const QSet<int>& leftOut) const
    {
        const auto test = [&](Strata strata, Time from, double chance) {
            std::erase_if(strata, [&](const auto& job) { return leftOut.contains(raw(job.first)); });
            return isAlarming(std::move(strata), from, chance / machines);
        };
        return test(m_whole, m_first, chanceForWholePeriod) || std::ranges::any_of(recentSpans, [&](days span) {
                   const Time from = m_last - span;
                   return from > m_first && test(strataSince(from), from, chanceForRecentDays / recentSpans.size());
               });
    }

    /// The failure from which on a higher rate explains the record best, if that is clearly better than from the start.
    std::optional<Time> onset(const QSet<int>& scope) const
    {
        constexpr double clearlyBetter = 3;
        double runs = 0;
        double failures = 0;
        double expected = 0;
        double gain = 0;
        std::pair<double, Time> best;
        for (const auto id : m_report.executions | std::views::reverse) {
            if (!counts(id) || (!scope.isEmpty() && !scope.contains(raw(at(id).kind))))
                continue;
            const Stratum& job = m_whole.at(at(id).kind);
            ++runs;
            failures += m_weights[id].failed;
            expected += (job.otherFailures + 0.5) / (job.otherRuns + 1);
            const auto logRatio = [](double seen, double usual) {
                return seen > 0 ? seen * std::log(seen / usual) : 0;
            };
            gain = failures > expected ? logRatio(failures, expected) + logRatio(runs - failures, runs - expected) : 0;
            best = std::max(best, {gain, at(id).startedAt});
        }
        return best.first > gain + clearlyBetter ? std::optional(best.second) : std::nullopt;
    }

    Suspicion figures(Time from, const QSet<int>& scope) const
    {
        Suspicion figures;
        const Strata recent = from == m_first ? Strata() : strataSince(from);
        for (const ExecutionId id : executionsSince(from)) {
            if (!scope.isEmpty() && !scope.contains(raw(at(id).kind)))
                continue;
            const Weight& weight = m_weights[id];
            ++figures.executions;
            figures.failures += weight.failed;
            if (counts(id)) {
                const auto lately = recent.find(at(id).kind);
                const bool hasPeersLately = lately != recent.end() && lately->second.otherRuns >= leastPeerRuns;
                const Stratum& job = hasPeersLately ? lately->second : m_whole.at(at(id).kind);
                figures.expectedFailures += job.expected() / job.runs;
            } else {
                figures.expectedFailures += weight.failed && weight.kind == Weight::Kind::BrokenCommit;
            }
            if (weight.failed && weight.kind != Weight::Kind::BrokenCommit) {
                figures.evidence.push_back(id);
                figures.passedElsewhere += weight.passedElsewhere;
                figures.timeLost += at(id).duration();
            }
        }
        std::ranges::reverse(figures.evidence);
        return figures;
    }

    const FleetHistory& m_history;
    const Weights& m_weights;
    const JobTallies& m_tallies;
    const bool m_isInTallies;
    MachineReport& m_report;
    const Time m_first;
    const Time m_last;
    const Strata m_whole;
};

MachineReport describeMachine(const FleetHistory& history, const Weights& weights, std::vector<ExecutionId> executions)
{
    std::ranges::sort(executions, {}, [&](ExecutionId id) { return std::pair(history.executions[id].startedAt, id); });
    MachineReport report{.name = history.machines[history.executions[executions.front()].machine]};
    std::map<PoolId, int> jobsByPool;
    for (const ExecutionId id : executions) {
        if (jobsByPool[history.executions[id].pool]++ == 0)
            report.pools.push_back(history.executions[id].pool);
        report.failures += weights[id].failed;
        report.failuresOnBrokenCommits += weights[id].failed && weights[id].kind == Weight::Kind::BrokenCommit;
    }
    std::ranges::stable_sort(report.pools, std::greater(), [&](PoolId pool) { return jobsByPool[pool]; });
    report.executions = std::move(executions);
    return report;
}

/// Compares each pass with the geometric mean of the same job's passes on other machines.
void findSlowMachines(const FleetHistory& history, IdVector<MachineId, MachineReport>& machines)
{
    struct LogSum {
        double sum = 0;
        int count = 0;

        void add(const Execution& execution)
        {
            sum += std::log(execution.seconds);
            ++count;
        }
    };
    const auto isTimed = [](const Execution& job) { return job.status() == Status::Passed && job.seconds >= 30; };
    IdVector<JobKindId, LogSum> all(history.kinds.size());
    for (const Execution& execution : history.executions) {
        if (isTimed(execution))
            all[execution.kind].add(execution);
    }
    for (MachineReport& machine : machines) {
        std::unordered_map<JobKindId, LogSum> own;
        for (const ExecutionId id : machine.executions) {
            if (isTimed(history.executions[id]))
                own[history.executions[id].kind].add(history.executions[id]);
        }
        std::vector<double> logRatios;
        for (const ExecutionId id : machine.executions) {
            const Execution& execution = history.executions[id];
            const int peers = isTimed(execution) ? all[execution.kind].count - own[execution.kind].count : 0;
            if (peers >= leastPeerRuns)
                logRatios.push_back(std::log(execution.seconds)
                                    - (all[execution.kind].sum - own[execution.kind].sum) / peers);
        }
        if (logRatios.size() >= 20 && std::exp(percentileOf(logRatios, 0.25)) >= 1.2) {
            if (const double typical = std::exp(percentileOf(logRatios, 0.5)); typical >= 1.5)
                machine.slowdown = typical;
        }
    }
}

} // namespace

IdVector<MachineId, MachineReport> judgeMachines(const FleetHistory& history, const Weights& weights)
{
    IdVector<MachineId, MachineReport> machines;
    const auto machineOf = [](const Execution& execution) { return raw(execution.machine); };
    for (std::vector<ExecutionId>& executions : bucketExecutions(history, history.machines.size(), machineOf))
        machines.add(describeMachine(history, weights, std::move(executions)));

    // A faulty machine raises the rate that its peers are held to, and can hide another: so the suspects of the first
    // round are no peers in the second.
    std::vector<bool> leftOut(machines.size());
    for (int round = 0; round < 2; ++round) {
        const JobTallies tallies(history, weights, leftOut);
        std::vector<MachineTrial> trials;
        double pairs = 0;
        for (const MachineId id : machines.ids())
            pairs += trials.emplace_back(history, weights, tallies, !leftOut[raw(id)], machines[id]).comparableJobs();
        for (const MachineId id : machines.ids()) {
            // A machine whose only peers are suspects keeps the verdict that it got beside them.
            const MachineReport before = round == 0 ? MachineReport() : machines[id];
            trials[raw(id)].judge(double(machines.size()), std::max(pairs, 1.0));
            if (round > 0 && !machines[id].suspicion && (before.suspicion || machines[id].verdict() < before.verdict()))
                machines[id] = before;
        }
        for (const MachineId id : machines.ids())
            leftOut[raw(id)] = machines[id].suspicion && machines[id].suspicion->concernsAllJobs;
        if (std::ranges::count(leftOut, true) == 0)
            break;
    }
    findSlowMachines(history, machines);
    return machines;
}

} // namespace signalbox
