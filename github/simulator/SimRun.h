#pragma once

#include "model/base/Text.h"
#include "model/run/Run.h"

#include <QList>

namespace signalbox {

/// A job's id divided by this is its run's.
constexpr qint64 jobIdsPerRun = 1'000'000;

struct SimStep {
    QString name;
    /// The script, or the action, that its log opens with. Empty: the name.
    QString command;
    /// Its share of the job's time.
    int weight = 1;
};

struct SimAnnotation {
    QString message;
    QString level = u"failure"_s;
    QString path = u".github"_s;
    int line = 1;
};

struct SimArtifact {
    QString name;
    qint64 bytes = 0;
};

/// What a job does once it starts. `{.name = u"test"_s}` passes on a hosted runner in a minute.
struct SimJob {
    QString name;
    /// "skipped" is a false `if`. A job is also skipped when one that it needs did not pass.
    QString conclusion = u"success"_s;
    /// Positions of earlier jobs in the run.
    QList<int> needs;
    Duration queued{5};
    Duration takes{60};
    QStringList labels{u"ubuntu-latest"_s};
    /// Empty: a runner hosted by GitHub.
    QString runner;
    /// Between "Set up job" and "Complete job".
    QList<SimStep> steps{{.name = u"Run make"_s, .command = u"make"_s}};
    /// For a job that does not pass: the position of the step where it ends (unset: the last), and what that prints.
    std::optional<int> failingStep;
    QByteArray failure;
    /// The whole log, in place of the one written from the steps. A null QByteArray: it has none.
    std::optional<QByteArray> log;
    QList<SimAnnotation> annotations;
    /// Listed once the job has passed.
    QList<SimArtifact> artifacts;
    /// It waits for an approval of this environment, which comes after `approvalTakes`.
    QString environment;
    Duration approvalTakes = std::chrono::days(30);
    /// `continue-on-error`: its failure fails neither the run nor what needs it.
    bool mayFail = false;
    /// `if: always()`.
    bool runsAlways = false;
    /// Skipped jobs that share this name are listed as one row under it, as a matrix or a call is.
    QString unexpandedName;
    /// A check run that an action attached to the run.
    bool isOtherCheck = false;
    QString conclusionOnRerun = u"success"_s;
};

/// A job in one attempt, with its whole course laid down. The server shows as much as its clock has reached.
struct SimRow {
    SimJob job;
    JobId id{};
    int attempt = 1;
    QString conclusion;
    Time createdAt;
    Time startedAt;
    Time completedAt;
    bool gotRunner = true;
    /// False for all but the first of the skipped jobs that share a row.
    bool isListed = true;
    std::optional<JobId> copyOf;

    const QString& listedName() const;
    /// The API's `status` at a time from `createdAt` on.
    QString statusAt(Time now) const;
    /// Every step as it will have ended, with "Set up job" and "Complete job".
    std::vector<Step> playedSteps() const;
};

struct SimAttempt {
    Time startedAt;
    /// In the order of the run's jobs.
    std::vector<SimRow> rows;
    bool wasCancelled = false;

    Time completedAt() const;
};

/// A workflow run. `SimRepository::addRun` fills in what is left empty.
struct SimRun {
    QString path = u".github/workflows/ci.yml"_s;
    QString event = u"push"_s;
    /// A branch or a tag. Empty: the default branch.
    QString branch;
    /// Empty: where `branch` points.
    QString sha;
    /// Unset: a day ago, so that it has ended.
    std::optional<Time> createdAt;
    std::vector<SimJob> jobs;
    /// Set for a fork's run.
    QString headRepository;
    QString actor = u"octocat"_s;
    /// Empty: the first line of the commit's message.
    QString title;
    /// In place of the one that follows from the jobs, such as "startup_failure".
    QString conclusion;
    std::vector<ReferencedWorkflow> referencedWorkflows;
    RunId id{};
    int number = 0;
    std::vector<SimAttempt> attempts;

    /// The id of the latest attempt's job of that name.
    JobId jobId(QStringView name) const;
    /// How many attempts have begun.
    int attemptsAt(Time now) const;
    QString conclusionOf(const SimAttempt& attempt) const;

    /// Lays down the first attempt, at `createdAt`.
    void start();
    /// Adds an attempt that runs the chosen jobs and all that need them, and lists copies of the rest.
    /// `adjust` may change each job that runs again.
    void rerun(Time at, const std::function<bool(const SimRow&)>& isChosen,
               const std::function<void(SimJob&)>& adjust = {});
    void rerunFailed(Time at, const std::function<void(SimJob&)>& adjust = {});
    void cancel(Time at);
};

} // namespace signalbox
