#include "github/simulator/Payloads.h"

#include <QRegularExpression>

#include <algorithm>

namespace signalbox {

namespace {

QJsonValue timeIfPast(Time time, Time now)
{
    return time <= now ? QJsonValue(isoTime(time)) : QJsonValue::Null;
}

QString workflowName(const SimCommit* commit, const QString& path)
{
    static const QRegularExpression name(uR"(^name:\s*["']?(.+?)["']?\s*$)"_s, QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = name.match(commit ? QString::fromUtf8(commit->files.value(path)) : QString());
    return match.hasMatch() ? match.captured(1) : path;
}

qint64 runnerId(const SimRow& row)
{
    return row.job.runner.isEmpty() ? 1'000'000'000 + raw(row.copyOf.value_or(row.id)) % 999'983
                                    : qChecksum(row.job.runner.toUtf8()) + 1;
}

QJsonArray stepPayloads(const SimRow& row, Time now)
{
    QJsonArray steps;
    for (const Step& step : row.playedSteps()) {
        const bool ended = *step.completedAt <= now;
        const QString conclusion = step.status == Status::Passed ? u"success"_s
            : step.status == Status::Failed                      ? u"failure"_s
                                                                 : statusName(step.status);
        steps.append(QJsonObject{
            {u"completed_at"_s, timeIfPast(*step.completedAt, now)},
            {u"conclusion"_s, ended ? QJsonValue(conclusion) : QJsonValue::Null},
            {u"name"_s, step.name},
            {u"number"_s, step.number},
            {u"started_at"_s, timeIfPast(*step.startedAt, now)},
            {u"status"_s,
             ended                        ? u"completed"_s
                 : *step.startedAt <= now ? u"in_progress"_s
                                          : u"queued"_s},
        });
    }
    return steps;
}

Time lastChange(const SimAttempt& attempt, Time now)
{
    Time latest = attempt.startedAt;
    for (const SimRow& row : attempt.rows) {
        if (row.completedAt <= now)
            latest = std::max(latest, row.completedAt);
    }
    return latest;
}

} // namespace

QString attemptStatus(const SimAttempt& attempt, Time now)
{
    if (now >= attempt.completedAt())
        return u"completed"_s;
    QStringList statuses;
    for (const SimRow& row : attempt.rows) {
        if (row.createdAt <= now && !row.copyOf)
            statuses << row.statusAt(now);
    }
    if (!statuses.contains(u"in_progress") && statuses.contains(u"waiting"))
        return u"waiting"_s;
    return statuses.count(u"queued"_s) == statuses.size() ? u"queued"_s : u"in_progress"_s;
}

QString runnerNameOf(const SimRow& row)
{
    return row.job.runner.isEmpty() ? u"GitHub Actions %1"_s.arg(runnerId(row)) : row.job.runner;
}

QJsonObject repositoryPayload(const SimCall& call)
{
    const SimRepository& repository = call.repository;
    QJsonObject payload{
        {u"id"_s, repository.id},
        {u"name"_s, repository.name.section(u'/', 1)},
        {u"full_name"_s, repository.name},
        {u"owner"_s, QJsonObject{{u"login"_s, repository.name.section(u'/', 0, 0)}, {u"type"_s, u"Organization"_s}}},
        {u"default_branch"_s, repository.defaultBranch},
        {u"private"_s, repository.isPrivate},
        {u"archived"_s, false},
        {u"html_url"_s, call.webUrl()},
    };
    if (call.request.headers.contains(u"authorization"_s)) {
        payload.insert(
            u"permissions",
            QJsonObject{{u"admin"_s, repository.isAdmin}, {u"push"_s, repository.mayPush}, {u"pull"_s, true}});
    }
    return payload;
}

QJsonObject workflowPayload(const SimCall& call, const QString& path)
{
    return {{u"id"_s, raw(simWorkflowId(path))},
            {u"name"_s, workflowName(call.repository.findCommit({}), path)},
            {u"path"_s, path},
            {u"state"_s, call.repository.workflowStates.value(path, u"active"_s)}};
}

QJsonObject runPayload(const SimCall& call, const SimRun& run, int attempt)
{
    const SimAttempt& shown = run.attempts.at(attempt - 1);
    const SimCommit* commit = call.repository.findCommit(run.sha);
    const QString message = commit ? commit->message : run.title;
    const QString status = attemptStatus(shown, call.now);
    const QString below = u"/actions/runs/%1"_s.arg(raw(run.id));
    QJsonArray called;
    for (const ReferencedWorkflow& workflow : run.referencedWorkflows)
        called.append(QJsonObject{{u"path"_s, workflow.path}, {u"sha"_s, workflow.sha}});
    const QJsonObject here{{u"id"_s, call.repository.id}, {u"full_name"_s, call.repository.name}};
    const QJsonObject fork{{u"id"_s, call.repository.id + 1'000'000}, {u"full_name"_s, run.headRepository}};
    return {
        {u"id"_s, raw(run.id)},
        {u"workflow_id"_s, raw(simWorkflowId(run.path))},
        {u"run_number"_s, run.number},
        {u"run_attempt"_s, attempt},
        {u"name"_s, workflowName(commit, run.path)},
        {u"display_title"_s, run.title.isEmpty() ? message.section(u'\n', 0, 0) : run.title},
        {u"path"_s, run.path},
        {u"event"_s, run.event},
        {u"status"_s, status},
        {u"conclusion"_s, status == u"completed" ? QJsonValue(run.conclusionOf(shown)) : QJsonValue::Null},
        {u"head_branch"_s, run.branch},
        {u"head_sha"_s, run.sha},
        {u"head_commit"_s, QJsonObject{{u"id"_s, run.sha}, {u"message"_s, message}}},
        {u"repository"_s, here},
        {u"head_repository"_s, run.headRepository.isEmpty() ? here : fork},
        {u"actor"_s, QJsonObject{{u"login"_s, run.actor}}},
        {u"created_at"_s, isoTime(*run.createdAt)},
        {u"run_started_at"_s, isoTime(shown.startedAt)},
        {u"updated_at"_s, isoTime(lastChange(shown, call.now))},
        {u"pull_requests"_s, QJsonArray()},
        {u"referenced_workflows"_s, called},
        {u"url"_s, call.restUrl(below)},
        {u"jobs_url"_s, call.restUrl(below + u"/jobs"_s)},
        {u"workflow_url"_s, call.restUrl(u"/actions/workflows/%1"_s.arg(raw(simWorkflowId(run.path))))},
        {u"html_url"_s, call.webUrl(below)},
    };
}

QJsonObject jobPayload(const SimCall& call, const SimRun& run, const SimRow& row)
{
    const QString status = row.statusAt(call.now);
    const bool hasRunner = row.gotRunner && row.startedAt <= call.now;
    const QString id = QString::number(raw(row.id));
    const QString group = row.job.runner.isEmpty() ? u"GitHub Actions"_s : u"Default"_s;
    return {
        {u"completed_at"_s, timeIfPast(row.completedAt, call.now)},
        {u"conclusion"_s, status == u"completed" ? QJsonValue(row.conclusion) : QJsonValue::Null},
        {u"created_at"_s, isoTime(row.createdAt)},
        {u"head_branch"_s, run.branch},
        {u"head_sha"_s, run.sha},
        {u"html_url"_s,
         call.webUrl(row.job.isOtherCheck ? u"/runs/"_s + id : u"/actions/runs/%1/job/%2"_s.arg(raw(run.id)).arg(id))},
        {u"id"_s, raw(row.id)},
        {u"labels"_s, row.job.isOtherCheck ? QJsonArray() : QJsonArray::fromStringList(row.job.labels)},
        {u"name"_s, row.listedName()},
        {u"run_attempt"_s, row.attempt},
        {u"run_id"_s, raw(run.id)},
        {u"runner_group_name"_s, hasRunner ? QJsonValue(group) : QJsonValue::Null},
        {u"runner_id"_s, hasRunner ? runnerId(row) : 0},
        {u"runner_name"_s, hasRunner ? runnerNameOf(row) : u""_s},
        // Until a runner takes the job, this is when it was queued.
        {u"started_at"_s, isoTime(row.startedAt <= call.now ? row.startedAt : row.createdAt)},
        {u"status"_s, status},
        {u"steps"_s, hasRunner ? stepPayloads(row, call.now) : QJsonArray()},
    };
}

QJsonObject commitPayload(const SimCall& call, const SimCommit& commit)
{
    const QJsonObject person{{u"name"_s, commit.author}, {u"date"_s, isoTime(commit.time)}};
    return {
        {u"sha"_s, commit.sha},
        {u"html_url"_s, call.webUrl(u"/commit/"_s + commit.sha)},
        {u"author"_s, QJsonObject{{u"login"_s, commit.author}}},
        {u"commit"_s, QJsonObject{{u"message"_s, commit.message}, {u"author"_s, person}, {u"committer"_s, person}}}};
}

} // namespace signalbox
