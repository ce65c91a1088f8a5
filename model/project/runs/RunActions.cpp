#include "model/project/runs/RunActions.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {
namespace {

QString whyNothingMayChange(const ActionContext& context)
{
    if (context.offline)
        return u"Signalbox is offline."_s;
    if (!context.repository)
        return u"The repository has not been found on GitHub."_s;
    if (context.hasToken == false)
        return u"Sign in first: this needs a token."_s;
    if (context.repository->isArchived)
        return u"The repository is archived."_s;
    if (context.repository->mayPush == false)
        return u"This needs write access to %1."_s.arg(context.repository->fullName);
    return {};
}

QString whyNotThisAttempt(const Run& run, int latestAttempt, const ActionContext& context)
{
    const QString general = whyNothingMayChange(context);
    if (general.isEmpty() && run.attempt < latestAttempt)
        return u"This is attempt %1. Switch to the latest, attempt %2."_s.arg(run.attempt).arg(latestAttempt);
    return general;
}

QString whyNoRerun(const Run& run, int latestAttempt, const ActionContext& context)
{
    constexpr int mostReruns = 50;
    if (QString why = whyNotThisAttempt(run, latestAttempt, context); !why.isEmpty())
        return why;
    if (!run.isCompleted())
        return u"GitHub re-runs jobs only once the whole run has ended."_s;
    if (context.now - run.createdAt > std::chrono::days(30))
        return u"GitHub re-runs a run only within 30 days of its start."_s;
    if (run.attempt > mostReruns)
        return u"GitHub re-runs a run at most %1 times."_s.arg(mostReruns);
    return {};
}

/// "run 1284 of release-wheels on main (a1b2c3d)".
QString runInWords(const BoundRun& shown)
{
    const Run& run = shown.run;
    const QString workflow = shown.plan && shown.plan->workflow ? shown.plan->workflow->title() : run.name;
    const QString where = run.branch.isEmpty() ? run.sha.left(7) : u"%1 (%2)"_s.arg(run.branch, run.sha.left(7));
    return u"run %1 of %2 on %3"_s.arg(QString::number(run.number), workflow, where);
}

QStringList namesOfJobs(const BoundRun& shown, const std::function<bool(Status)>& isChosen)
{
    QStringList names;
    for (const BoundRow& row : shown.rows) {
        if (row.fit != BoundRow::Fit::OtherCheck && isChosen(row.job.status()))
            names << row.job.name;
    }
    return names;
}

template <typename Id>
auto sending(void (Remote::*call)(Id, const Access&), Id id, const QString& answer)
{
    return [call, id, answer](Remote& remote, const Access& access) {
        (remote.*call)(id, access);
        return answer;
    };
}

QString whyNotThisValue(const InputDefinition& input, const QString& value)
{
    if (value.isEmpty())
        return input.required && !input.defaultValue ? u"“%1” is required."_s.arg(input.name) : QString();
    bool isNumber = false;
    value.toDouble(&isNumber);
    if (input.type == InputDefinition::Type::Number && !isNumber)
        return u"“%1” must be a number."_s.arg(input.name);
    if (input.type == InputDefinition::Type::Boolean && value != u"true" && value != u"false")
        return u"“%1” must be true or false."_s.arg(input.name);
    if (input.type == InputDefinition::Type::Choice && !input.options.contains(value))
        return u"“%1” must be one of %2."_s.arg(input.name, listed(input.options, 8));
    return {};
}

QString whyNoDispatch(const Workflow& workflow, const QString& ref, const QMap<QString, QString>& inputs)
{
    const Trigger* trigger = workflow.trigger(u"workflow_dispatch");
    if (!trigger)
        return u"%1 has no workflow_dispatch trigger."_s.arg(workflow.key.fileName());
    if (ref.isEmpty())
        return u"Name a branch or a tag."_s;
    for (const QString& name : inputs.keys()) {
        if (std::ranges::count(trigger->inputs, name, &InputDefinition::name) == 0)
            return u"%1 has no input “%2”."_s.arg(workflow.key.fileName(), name);
    }
    for (const InputDefinition& input : trigger->inputs) {
        if (QString why = whyNotThisValue(input, inputs.value(input.name)); !why.isEmpty())
            return why;
    }
    return {};
}

} // namespace

RunAction rerunJobAction(const BoundRun& shown, int latestAttempt, JobId job, const ActionContext& context)
{
    RunAction action{.label = u"Re-run this job"_s, .whyNot = whyNoRerun(shown.run, latestAttempt, context)};
    const BoundRow* row = shown.findRow(job);
    if (!row || row->fit == BoundRow::Fit::OtherCheck) {
        action.whyNot = row ? u"This is a check that an action attached, not a job."_s : u"The job has not started."_s;
        return action;
    }
    action.question = u"Re-run “%1”, and the jobs that need it, in %2?"_s.arg(row->job.name, runInWords(shown));
    // GitHub takes only ids of the latest attempt, so a copy goes by its own.
    action.send = sending(&Remote::rerunJob, row->job.id, u"GitHub is re-running “%1”."_s.arg(row->job.name));
    return action;
}

RunAction rerunFailedAction(const BoundRun& shown, int latestAttempt, const ActionContext& context)
{
    const QStringList failed =
        namesOfJobs(shown, [](Status status) { return status == Status::Failed || status == Status::Cancelled; });
    const QString jobs = counted(failed.size(), u"failed job"_s);
    const QString whyNot = whyNoRerun(shown.run, latestAttempt, context);
    return {failed.isEmpty() ? u"Re-run failed jobs"_s : u"Re-run "_s + jobs,
            u"Re-run %1, and the jobs that need %2, in %3?"_s.arg(
                listed(failed), failed.size() == 1 ? u"it"_s : u"them"_s, runInWords(shown)),
            whyNot.isEmpty() && failed.isEmpty() ? u"No job has failed."_s : whyNot,
            sending(&Remote::rerunFailedJobs, shown.run.id, u"GitHub is re-running %1."_s.arg(jobs))};
}

RunAction rerunAllAction(const BoundRun& shown, int latestAttempt, const ActionContext& context)
{
    return {u"Re-run all jobs"_s,
            u"Re-run every job of %1? Those that passed run again too, uploads included."_s.arg(runInWords(shown)),
            whyNoRerun(shown.run, latestAttempt, context),
            sending(&Remote::rerunAllJobs, shown.run.id, u"GitHub is re-running run %1."_s.arg(shown.run.number))};
}

RunAction cancelAction(const BoundRun& shown, int latestAttempt, const ActionContext& context)
{
    const QStringList going = namesOfJobs(shown, std::not_fn(hasEnded));
    const QString whyNot = whyNotThisAttempt(shown.run, latestAttempt, context);
    const QString effect = going.isEmpty() ? QString() : u" This stops %1."_s.arg(listed(going));
    return {u"Cancel run"_s, u"Cancel %1?%2"_s.arg(runInWords(shown), effect),
            whyNot.isEmpty() && shown.run.isCompleted() ? u"The run has ended."_s : whyNot,
            sending(&Remote::cancel, shown.run.id, u"GitHub is cancelling run %1."_s.arg(shown.run.number))};
}

RunAction dispatchAction(const Workflow& workflow, const QString& ref, const QMap<QString, QString>& inputs,
                         const ActionContext& context)
{
    // An input that is left out takes its default.
    QMap<QString, QString> given = inputs;
    given.removeIf([](const auto& input) { return input.value().isEmpty(); });
    QStringList assignments;
    for (const auto& [name, value] : given.asKeyValueRange())
        assignments << u"%1 = %2"_s.arg(name, value);
    const QString with = assignments.isEmpty() ? QString() : u" with "_s + assignments.join(u", ");
    const QString general = whyNothingMayChange(context);
    return {
        u"Run workflow"_s, u"Start %1 on %2%3?"_s.arg(workflow.title(), ref, with),
        general.isEmpty() ? whyNoDispatch(workflow, ref, given) : general,
        [file = workflow.key.fileName(), title = workflow.title(), ref, given](Remote& remote, const Access& access) {
            remote.dispatch(file, ref, given, access);
            return u"GitHub is starting %1 on %2."_s.arg(title, ref);
        }};
}

} // namespace signalbox
