#pragma once

#include "model/project/Remote.h"
#include "model/run/BoundRun.h"
#include "model/run/History.h"

#include <QCache>

#include <mutex>

namespace signalbox {

class Project;

/// One attempt of a run, with the rows that are known of all its attempts; `copyOf` is set.
struct RunWithJobs {
    Run run;
    int latestAttempt = 1;
    std::vector<Job> jobs;

    bool operator==(const RunWithJobs&) const = default;
};

/// Whether a run is worth asking about again.
enum class RunActivity {
    Busy,
    Idle, ///< It has not ended, but nothing in it has moved for a long time: it waits for an approval, or is stuck.
    Over, ///< It has ended, or been stuck for days with all its jobs done.
};
/// `seenAt` is when the caller first saw the run as it is now.
RunActivity activityOf(const RunWithJobs& run, Time seenAt, Time now);

/// A run's plan, or an empty one and why the file could not be had.
struct RunPlan {
    PlanPtr plan;
    std::optional<Failure> failure;
};

/// Whether asking again may bring the file. One that does not exist or is private stays a closed call.
bool isFetchFailure(const Result<WorkflowPtr>& file);

/// A project's runs, jobs and logs. Whatever is fetched is stored, and answers come from the store, so they include
/// what GitHub has since deleted. Calls block, are thread-safe and throw a Failure.
class ProjectRuns {
public:
    explicit ProjectRuns(Project& project);

    /// Their latest attempts, newest first.
    std::vector<Run> list(const RunFilter& filter, int most, const Access& access);
    /// Without an attempt, the latest. Asks GitHub for the run and for its jobs.
    RunWithJobs load(RunId id, std::optional<int> attempt, const Access& access);
    /// For a run that `list` has just given: asks GitHub only if the stored jobs are out of date.
    RunWithJobs withJobs(const Run& listed, const Access& access);
    /// From the files at the commits that the run used.
    RunPlan plan(const RunWithJobs& run, const Access& access);
    /// `plan` and `bindRun`. Without its file, the run's rows are all unmatched.
    BoundRunPtr bind(const RunWithJobs& run, const Access& access);

    /// Asks GitHub only if it is not stored as completed.
    Job job(JobId id, const Access& access);
    /// The log as a file on disk, downloaded once; a copy gives its original's. Open it soon: the cache has a cap.
    /// NotFound says whether there is none yet or will be none; Gone, that it expired.
    QString logFile(const Job& job, const Access& access, const DownloadProgress& progress = {});
    /// Asks GitHub once for a completed job.
    std::vector<Annotation> annotations(const Job& job, const Access& access);

    /// From stored runs. Unless access is Stored, it first fetches the jobs of the latest few that lack them.
    WorkflowHistoryPtr history(WorkflowId workflow, const Access& access);

private:
    std::vector<Job> fetchJobs(const Run& latest, const Access& access);
    /// Where to look for a run's file.
    enum class FileSource { Run, DefaultBranchThen };

    RunPlan planFrom(FileSource source, const Run& run, const Access& access);
    WorkflowPtr fileOf(FileSource source, const Run& run, QString& ref, const Access& access);

    Project& m_project;
    std::mutex m_mutex;
    QCache<QString, PlanPtr> m_plans;
};

} // namespace signalbox
