#pragma once

#include "model/runners/Evidence.h"

#include <stop_token>

namespace signalbox {

/// The figures behind a suspicion, over the jobs and the time that it concerns.
struct Suspicion {
    /// It fails across its jobs, not just those in `MachineReport::failingHere`.
    bool concernsAllJobs = false;
    /// Unset: all through the period.
    std::optional<Time> since;
    int executions = 0;
    int failures = 0;
    double expectedFailures = 0;
    int passedElsewhere = 0;
    /// What the evidence ran for.
    Duration timeLost{};
    /// Its failures that no broken commit explains, newest first.
    std::vector<ExecutionId> evidence;
};

struct MachineReport {
    enum class Verdict { Suspect, Unknown, Healthy };

    QString name;
    /// Where it works most comes first.
    std::vector<PoolId> pools;
    /// Oldest first.
    std::vector<ExecutionId> executions;
    int failures = 0;
    /// From the same jobs on other machines. Failures on broken commits are expected in full.
    double expectedFailures = 0;
    int failuresOnBrokenCommits = 0;
    /// Executions that had others to be compared with.
    int compared = 0;
    /// Jobs that fail on it far more than elsewhere.
    QStringList failingHere;
    std::optional<Suspicion> suspicion;
    /// How many times longer than its peers it takes, if that is much.
    std::optional<double> slowdown;

    Verdict verdict() const;
    /// Many of its jobs failed, and broken commits account for it.
    bool isLookAlike() const;
};

/// A pool on one day, or in one hour of a short period.
struct PoolPeriod {
    Time begin;
    std::optional<Duration> medianQueue;
    std::optional<Duration> highQueue;
    int mostAtOnce = 0;
    int passedOnRerun = 0;
};

struct PoolReport {
    enum class Kind { Machines, SingleUse, Hosted, Unserved };
    /// Failures that look like the infrastructure's, in the last week and before it.
    struct Rise {
        int failures = 0;
        int executions = 0;
        int earlierFailures = 0;
        int earlierExecutions = 0;
    };

    QString name;
    Kind kind = Kind::Unserved;
    int executions = 0;
    int failures = 0;
    int neverServed = 0;
    std::vector<MachineId> machines;
    /// The median and the 95th percentile, with jobs that never got a runner.
    std::optional<Duration> medianQueue;
    std::optional<Duration> highQueue;
    /// The share of their time that its machines ran its jobs.
    std::optional<double> busyShare;
    std::vector<PoolPeriod> periods;
    std::optional<Rise> rise;
};

/// A job that has failed and passed on one commit.
struct FlakyJob {
    JobKindId kind{};
    int commits = 0;
    int flakyCommits = 0;
    /// Those of them on which every failure was on a suspect machine.
    int blamedOnMachines = 0;
    ExecutionId latestFailure{};
};

struct FleetTotals {
    Duration timeLost{};
    int judgedMachines = 0;
    /// Not counting those that failed on suspect machines only.
    int flakyJobs = 0;
};

/// Verdicts on a history. Immutable, and shared between threads.
struct Fleet {
    FleetHistory history;
    Weights weights;
    IdVector<MachineId, MachineReport> machines;
    IdVector<PoolId, PoolReport> pools;
    /// The worst first.
    std::vector<MachineId> suspects;
    std::vector<FlakyJob> flakyJobs;

    std::optional<MachineId> findMachine(const QString& name) const;
    std::optional<PoolId> findPool(const QString& name) const;
    int suspectsIn(PoolId pool) const;
    /// Failed with a suspect; Neutral where failures rise or nothing can be judged; else Passed.
    Status statusOf(PoolId pool) const;
    FleetTotals totals() const;
    /// Newest first.
    std::vector<ExecutionId> latestFailuresIn(PoolId pool, std::size_t most) const;
    /// Those in trouble first, then by their number of jobs.
    std::vector<PoolId> poolsByConcern() const;
};
using FleetPtr = std::shared_ptr<const Fleet>;

/// Pure. docs/runners.md explains the method.
Fleet judgeFleet(FleetHistory history, const std::stop_token& stop = {});

/// The parts of `judgeFleet`.
IdVector<MachineId, MachineReport> judgeMachines(const FleetHistory& history, const Weights& weights);
IdVector<PoolId, PoolReport> measurePools(const FleetHistory& history, const Weights& weights);

} // namespace signalbox
