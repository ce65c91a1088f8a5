#pragma once

#include "model/log/Cause.h"
#include "model/log/Comparison.h"
#include "model/log/Log.h"
#include "model/log/Search.h"
#include "model/project/Project.h"

namespace signalbox {

// A job's log, joined with what the API says of the job. These block, and throw a Failure.

LogPtr openJobLog(Project& project, const Job& job, const Access& access, const DownloadProgress& progress = {});

/// Empty if they cannot be had: not every token may read them.
std::vector<Annotation> annotationsIfAny(Project& project, const Job& job, const Access& access);

/// Why a job failed or was cancelled, from its annotations and its log, which may be null. Nothing for other jobs.
std::optional<Cause> causeOfJob(Project& project, const Job& job, const Log* log, const Access& access);
/// The same, fetching the log. A log that is missing or has expired is no failure.
std::optional<Cause> causeOfJob(Project& project, const Job& job, const Access& access);

/// Jobs that failed in the same way.
struct FailureGroup {
    /// That of the first job. Unset for the jobs whose cause is not known.
    std::optional<Cause> cause;
    std::vector<Job> jobs;
};

/// Largest first.
std::vector<FailureGroup> groupByCause(Project& project, const std::vector<Job>& failed, const Access& access);

struct JobMatches {
    Job job;
    /// How many lines match, or why the log could not be had.
    Result<qint64> count;
    /// The first of them.
    QString sample;
};

JobMatches searchJobLog(Project& project, const Job& job, const LogSearch& search, const Access& access);

struct LastPassComparison : LogComparison {
    PastJob pass;
};

/// NotFound if the job has no stored pass.
LastPassComparison compareWithLastPass(Project& project, WorkflowId workflow, const Job& job, const Log& log,
                                       const Access& access);

} // namespace signalbox
