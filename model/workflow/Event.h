#pragma once

#include "model/workflow/Workflow.h"

#include <QMap>

namespace signalbox {

/// Something that happens in a repository. It is complete: no labels means none, and what this kind of event lacks is
/// null. Only the fields that say so may be left unknown.
struct Event {
    /// "push", "pull_request", "schedule", "workflow_dispatch"...
    QString name;
    /// "refs/tags/v1.0". A bare name is a branch, or for a release a tag; empty is the default branch.
    QString ref;
    /// The branch that a pull request targets; empty is the default branch.
    QString base;
    QStringList labels;
    /// Unset: not known, so that a path filter cannot be told.
    std::optional<QStringList> changedPaths;
    QMap<QString, QString> inputs;
    /// "owner/repo"; empty if not known.
    QString repository;
    QString defaultBranch = QStringLiteral("main");
    /// The activity type; empty is the usual one: "opened", "published", "completed".
    QString action;
    /// For `workflow_run`: the name of the workflow that ran. `ref` is then that run's.
    QString upstreamWorkflow;
    /// And the event that started it; empty if not known.
    QString upstreamEvent;

    QString fullRef() const;
    /// The branch or tag, without "refs/heads/" or "refs/tags/".
    QString refName() const;
    QString baseBranch() const { return base.isEmpty() ? defaultBranch : base; }
    /// `action`, or the usual one; empty for an event that has none or several.
    QString activityType() const;
    bool isTag() const { return fullRef().startsWith(u"refs/tags/"); }
    /// An empty `ref` is the default branch, except where the event has a ref of its own.
    bool isRefKnown() const;
    bool isPullRequest() const { return name == u"pull_request" || name == u"pull_request_target"; }
};

/// Whether a workflow starts or a job runs, and what decides it.
struct Decision {
    /// Unset: it cannot be told.
    std::optional<bool> runs;
    QString reason;
    /// The deciding filter or condition in its file; 0 if there is none.
    int line = 0;
};

/// Whether the event passes the workflow's `on`.
Decision decideTrigger(const Workflow& workflow, const Event& event);

/// The `github` context of a run of the workflow that the event starts.
Value githubContext(const Event& event, const Workflow& workflow);

/// The `inputs` context of that run: a dispatch's inputs, typed, with defaults for those not given.
Value dispatchInputs(const Event& event, const Workflow& workflow);

/// What an input is when it is not given and has no default.
Value emptyInput(InputDefinition::Type type);

} // namespace signalbox
