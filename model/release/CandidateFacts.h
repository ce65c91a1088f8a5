#pragma once

#include "model/release/Candidate.h"
#include "model/run/BoundRun.h"

#include <QMap>
#include <QSet>

namespace signalbox {

/// One workflow at one candidate: what its file says, and what GitHub did.
struct WorkflowFacts {
    QString path;
    /// Null if the candidate has no such file.
    WorkflowPtr file;
    /// Whether pushing the candidate starts it, directly or through `workflow_run`.
    Decision trigger;
    /// For that event; null unless it may start.
    PlanPtr plan;
    /// The path of the workflow whose run starts it.
    QString chainedFrom;
    bool isDisabled = false;
    /// The user counts its run on the candidate's commit, whatever started that.
    bool isChosen = false;

    /// The run that counts: the newest.
    std::optional<Run> run;
    /// Null if its jobs could not be fetched.
    BoundRunPtr jobs;
    /// Unset if they were not fetched.
    std::optional<std::vector<Artifact>> artifacts;
    std::vector<PendingDeployment> approvals;

    QString title() const;
    bool isExpected() const { return trigger.runs == true || isChosen; }
    /// Whether the push itself started its run.
    bool wasPushed() const { return run && (run->event == u"push" || run->event == u"create"); }
    /// When its run ended, if it has.
    std::optional<Time> endedAt() const;
};

/// Something that could not be fetched.
struct FactGap {
    /// The workflow that it concerns, or empty.
    QString path;
    QString what;
    Failure failure;
};

/// All that has been found out about a candidate.
struct CandidateFacts {
    ReleaseCandidate candidate;
    /// By path: every file at the candidate, and every workflow that follows one or ran for it.
    QMap<QString, WorkflowFacts> workflows;
    /// False if the runs could not be listed, so that the absence of one says nothing.
    bool areRunsKnown = true;
    /// The newest run of each workflow on its commit that does not count unless the user chooses it.
    std::vector<Run> otherRuns;
    QString commitMessage;
    std::vector<FactGap> gaps;

    /// Null if it has none of that path.
    const WorkflowFacts* find(const QString& path) const;
    /// When its first run was created.
    std::optional<Time> startedAt() const;
    /// Whether pushing it starts a workflow that may run a job of that stage.
    bool starts(Stage stage) const;
    bool startsRelease() const { return starts(Stage::Build) || starts(Stage::Upload); }
};
using CandidateFactsPtr = std::shared_ptr<const CandidateFacts>;

/// What the user has decided. Workflows are named by path.
struct ReleaseChoices {
    /// Shown, but never part of a verdict.
    QSet<QString> advisory;
    /// See WorkflowFacts::isChosen.
    QSet<QString> chosen;
    QStringList followedBranches;
    /// Notes by Finding::waiverKey.
    QMap<QString, QString> waivers;
};

} // namespace signalbox
