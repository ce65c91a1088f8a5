#pragma once

#include "model/project/Project.h"

namespace signalbox {

/// Something that can be asked of GitHub, in words for the user to confirm.
struct RunAction {
    /// For its button: "Re-run 3 failed jobs".
    QString label;
    /// Names exactly what will happen.
    QString question;
    /// Why it cannot be done now; empty if it can.
    QString whyNot;
    /// Sends it, once. Blocks; gives a sentence that says what GitHub answered, or throws a Failure that does.
    std::function<QString(Remote&, const Access&)> send;

    bool isPossible() const { return whyNot.isEmpty(); }
};

/// What decides whether anything may be changed.
struct ActionContext {
    Time now;
    bool offline = false;
    std::optional<bool> hasToken;
    std::optional<Repository> repository;
};

/// `latestAttempt` is the run's; `shown` may be an earlier one.
RunAction rerunJobAction(const BoundRun& shown, int latestAttempt, JobId job, const ActionContext& context);
RunAction rerunFailedAction(const BoundRun& shown, int latestAttempt, const ActionContext& context);
RunAction rerunAllAction(const BoundRun& shown, int latestAttempt, const ActionContext& context);
RunAction cancelAction(const BoundRun& shown, int latestAttempt, const ActionContext& context);
/// Checks the inputs against their declared types, so `whyNot` can guide a form as it is filled.
RunAction dispatchAction(const Workflow& workflow, const QString& ref, const QMap<QString, QString>& inputs,
                         const ActionContext& context);

} // namespace signalbox
