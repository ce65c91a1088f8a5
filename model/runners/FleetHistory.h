#pragma once

#include "model/run/RunDigest.h"

#include <string>
#include <unordered_map>

namespace signalbox {

/// Positions in a FleetHistory. A machine's is negative where no long-lived machine ran the job.
enum class ExecutionId : int {};
enum class MachineId : int { NoRunner = -1, Hosted = -2, SingleUse = -3 };
enum class PoolId : int {};
enum class JobKindId : int {};
enum class FleetRunId : int {};

inline bool isMachine(MachineId id)
{
    return raw(id) >= 0;
}

/// A job that was queued for a runner. Small, because there may be millions.
struct Execution {
    JobId id{};
    Time startedAt;
    /// Negative where there is none.
    qint32 seconds = -1;
    qint32 queueSeconds = -1;
    FleetRunId run{};
    /// Equal for equal commits.
    int commit = 0;
    JobKindId kind{};
    PoolId pool{};
    MachineId machine = MachineId::NoRunner;
    quint8 attempt = 1;
    quint8 statusNumber = 0;
    DigestedJob::Ending ending = DigestedJob::Ending::Ordinary;

    Status status() const { return Status(statusNumber); }
    Duration duration() const { return Duration(std::max(seconds, 0)); }
};

/// What makes executions "the same job": repository, workflow, name and pool.
struct JobKind {
    QString name;
    QString workflowPath;
    PoolId pool{};
};

struct FleetRun {
    RunId id{};
    int number = 0;
    /// A position in FleetHistory::repositories.
    int repository = 0;
};

/// The jobs of a period, of one repository or of several that share their runners.
struct FleetHistory {
    Time from;
    Time until;
    QStringList repositories;
    /// All rows that are no copies, with those that `executions` leaves out: skipped jobs and other checks.
    qint64 rowCount = 0;
    IdVector<ExecutionId, Execution> executions;
    IdVector<FleetRunId, FleetRun> runs;
    IdVector<JobKindId, JobKind> kinds;
    IdVector<PoolId, QString> pools;
    IdVector<MachineId, QString> machines;
};

/// Gathers runs, and tells long-lived machines from hosted and single-use runners by name and reuse.
class FleetHistoryBuilder {
public:
    FleetHistoryBuilder(Time from, Time until);

    /// The runs that follow are this repository's.
    void beginRepository(const QString& fullName);
    void add(const RunDigest& run);
    FleetHistory finish();

private:
    /// Numbers texts in the order of their first use.
    class Numbering {
    public:
        std::pair<int, bool> numberOf(std::string_view text);
        std::size_t size() const { return m_texts.size(); }
        std::string_view text(int number) const { return m_texts[number]; }

    private:
        struct Hash : std::hash<std::string_view> {
            using is_transparent = void;
        };
        std::unordered_map<std::string, int, Hash, std::equal_to<>> m_numbers;
        std::vector<std::string_view> m_texts;
    };

    JobKindId kindOf(const RunDigest& run, const DigestedJob& job);

    FleetHistory m_history;
    Numbering m_commits;
    Numbering m_kinds;
    Numbering m_pools;
    Numbering m_runners;
    std::string m_key;
};

} // namespace signalbox
