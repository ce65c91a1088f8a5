#pragma once

#include "model/run/Run.h"

#include <QHash>

namespace signalbox {

/// Nothing of none.
std::optional<Duration> medianOf(std::vector<Duration> durations);

/// One execution of a job in a stored run.
struct PastJob {
    JobId id{};
    RunId run{};
    int runNumber = 0;
    int attempt = 1;
    QString branch;
    Status status = Status::None;
    Time startedAt;
    std::optional<Duration> duration;
    std::optional<Duration> queueTime;
    QString runnerName;
};

/// How the jobs of one workflow have lately fared.
struct WorkflowHistory {
    static constexpr std::size_t mostResults = 20;

    /// By the job's name as GitHub lists it, newest first: its latest executions that ended, and after them its latest
    /// pass if none of those is one. Copies and skipped jobs are left out.
    QHash<QString, std::vector<PastJob>> jobs;

    /// At most `mostResults`, newest first.
    std::vector<PastJob> latestResults(const QString& name) const;
    /// The median of its passes.
    std::optional<Duration> usualDuration(const QString& name) const;
    std::optional<Duration> usualQueueTime(const QString& name) const;
    /// The pass to compare a job with: the latest that began before it, or else the latest of all.
    std::optional<PastJob> lastPass(const Job& job) const;
};
using WorkflowHistoryPtr = std::shared_ptr<const WorkflowHistory>;

} // namespace signalbox
