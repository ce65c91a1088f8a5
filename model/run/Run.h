#pragma once

#include "model/base/Id.h"
#include "model/base/Time.h"
#include "model/run/Status.h"

#include <QStringList>

namespace signalbox {

/// GitHub's ids.
enum class RunId : qint64 {};
enum class JobId : qint64 {};
enum class WorkflowId : qint64 {};

/// A workflow that a run called, and the commit that it was read at.
struct ReferencedWorkflow {
    /// "owner/repo/.github/workflows/file.yml@ref".
    QString path;
    QString sha;

    bool operator==(const ReferencedWorkflow&) const = default;
};

/// One attempt of a workflow run. Texts are empty where the API gives none.
struct Run {
    RunId id{};
    WorkflowId workflowId{};
    int number = 0;
    int attempt = 1;
    QString name;
    QString title;
    /// Without "@ref". One that begins "dynamic/" has no file.
    QString path;
    QString event;
    QString statusText;
    QString conclusionText;
    /// A branch or a tag: the API does not say which.
    QString branch;
    QString sha;
    QString commitMessage;
    /// "owner/repo" of the commit, which for a fork is not the run's repository.
    QString headRepository;
    QString actor;
    Time createdAt;
    /// Of this attempt.
    Time startedAt;
    Time updatedAt;
    QString url;
    std::vector<ReferencedWorkflow> referencedWorkflows;

    Status status() const { return statusFrom(statusText, conclusionText); }
    bool isCompleted() const { return statusText == u"completed"; }
    bool operator==(const Run&) const = default;
};

struct Step {
    /// From 1, with gaps.
    int number = 0;
    QString name;
    Status status = Status::Queued;
    std::optional<Time> startedAt;
    std::optional<Time> completedAt;

    bool operator==(const Step&) const = default;
};

/// A row of a run's job list.
struct Job {
    JobId id{};
    RunId runId{};
    int attempt = 1;
    QString name;
    QString statusText;
    QString conclusionText;
    /// When its `needs` had ended. Old servers leave it out.
    std::optional<Time> createdAt;
    /// A queued job has one too.
    std::optional<Time> startedAt;
    std::optional<Time> completedAt;
    /// What `runs-on` asked for.
    QStringList labels;
    /// Empty until a runner takes it.
    QString runnerName;
    QString runnerGroup;
    QString url;
    std::vector<Step> steps;
    /// Set on a copy that a partial re-run lists again: the row that really ran, or its own id if that is not listed.
    /// Logs and annotations are the original's; a re-run takes the copy's id.
    std::optional<JobId> copyOf;

    Status status() const { return statusFrom(statusText, conclusionText); }
    bool isCarriedOver() const { return copyOf.has_value(); }
    JobId originalId() const { return copyOf.value_or(id); }
    /// A check run that an action attached to the run, not a job.
    bool isOtherCheck() const;
    /// How long it ran, or has run by `now`. Nothing for a job that never began.
    std::optional<Duration> duration(Time now) const;
    /// How long it waited for a runner, or has by `now`. Nothing for copies and skipped jobs.
    std::optional<Duration> queueTime(Time now) const;
    bool operator==(const Job&) const = default;
};

/// Sets `copyOf` on the rows of one run. Give it all attempts' rows that are at hand.
void markCarriedOver(std::vector<Job>& jobs, const Run& latestAttempt);

} // namespace signalbox
