#include "github/simulator/Payloads.h"
#include "github/simulator/PlannedRun.h"
#include "model/project/files/CommitFiles.h"

#include <QJsonDocument>
#include <QSet>

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

constexpr qsizetype mostFilteredRuns = 1000;

QStringList workflowPaths(const SimRepository& repository)
{
    QStringList paths = repository.workflowStates.keys();
    if (const SimCommit* head = repository.findCommit({})) {
        for (const QString& path : head->files.keys()) {
            if (path.section(u'/', 0, -2) == workflowsFolder && isWorkflowFileName(path))
                paths << path;
        }
    }
    for (const SimRun& run : repository.runs)
        paths << run.path;
    paths.removeDuplicates();
    paths.sort();
    return paths;
}

QString workflowNamed(const SimCall& call)
{
    for (const QString& path : workflowPaths(call.repository)) {
        if (call.captures[0] == path.section(u'/', -1) || call.captures[0].toLongLong() == raw(simWorkflowId(path)))
            return path;
    }
    throw SimRefusal{};
}

SimReply listWorkflows(const SimCall& call)
{
    const QStringList paths = workflowPaths(call.repository);
    return call.page(
        paths.size(), [&](qsizetype at) { return workflowPayload(call, paths[at]); }, u"workflows"_s);
}

/// The first and last second that a date or a time stands for.
std::pair<Time, Time> secondsOf(const QString& text)
{
    if (text == u"*")
        return {Time::min(), Time::max()};
    const bool isDate = !text.contains(u'T');
    const std::optional<Time> begin = parseTime(isDate ? text + u"T00:00:00Z"_s : text);
    if (!begin)
        throw SimRefusal{422, u"Validation Failed"_s};
    return {*begin, isDate ? *begin + 24h - 1s : *begin};
}

/// The inclusive range that a `created` filter allows.
std::pair<Time, Time> createdRange(const QString& filter)
{
    if (filter.contains(u".."))
        return {secondsOf(filter.section(u".."_s, 0, 0)).first, secondsOf(filter.section(u".."_s, 1)).second};
    const bool orEqual = filter.mid(1, 1) == u"=";
    if (filter.startsWith(u'>'))
        return {orEqual ? secondsOf(filter.mid(2)).first : secondsOf(filter.mid(1)).second + 1s, Time::max()};
    if (filter.startsWith(u'<'))
        return {Time::min(), orEqual ? secondsOf(filter.mid(2)).second : secondsOf(filter.mid(1)).first - 1s};
    return secondsOf(filter.isEmpty() ? u"*"_s : filter);
}

bool hasStatus(const SimRun& run, const QString& wanted, Time now)
{
    const SimAttempt& attempt = run.attempts.at(run.attemptsAt(now) - 1);
    const QString status = attemptStatus(attempt, now);
    return wanted == status || (status == u"completed" && wanted == run.conclusionOf(attempt));
}

SimReply listRuns(const SimCall& call)
{
    const QString path = call.captures.isEmpty() ? QString() : workflowNamed(call);
    const QString branch = call.parameter(u"branch"_s);
    const QString event = call.parameter(u"event"_s);
    const QString sha = call.parameter(u"head_sha"_s);
    const QString actor = call.parameter(u"actor"_s);
    const QString status = call.parameter(u"status"_s);
    const QString created = call.parameter(u"created"_s);
    const bool isFiltered = !(branch + event + sha + actor + status + created).isEmpty();
    const auto [earliest, latest] = createdRange(created);
    const auto fits = [](const QString& wanted, const QString& value) { return wanted.isEmpty() || wanted == value; };

    std::vector<const SimRun*> runs;
    for (const SimRun& run : call.repository.runs) {
        if (*run.createdAt >= earliest && *run.createdAt <= std::min(latest, call.now) && fits(path, run.path)
            && fits(branch, run.branch) && fits(event, run.event) && fits(sha, run.sha) && fits(actor, run.actor)
            && (status.isEmpty() || hasStatus(run, status, call.now)) && !(isFiltered && call.faults.staleIndex))
            runs.push_back(&run);
    }
    std::ranges::sort(runs, std::greater(), [](const SimRun* run) { return std::pair(*run->createdAt, run->id); });
    return call.page(
        std::ssize(runs), [&](qsizetype at) { return runPayload(call, *runs[at], runs[at]->attemptsAt(call.now)); },
        u"workflow_runs"_s, isFiltered ? mostFilteredRuns : std::ssize(runs));
}

SimRun& runNamed(const SimCall& call)
{
    SimRun* run = call.repository.findRun(RunId(call.captures[0].toLongLong()));
    if (!run || run->attemptsAt(call.now) == 0)
        throw SimRefusal{};
    return *run;
}

/// The one in the path, or else the latest.
int attemptNamed(const SimCall& call, const SimRun& run)
{
    const int latest = run.attemptsAt(call.now);
    const int attempt = call.captures.value(1).isEmpty() ? latest : call.captures[1].toInt();
    if (attempt < 1 || attempt > latest)
        throw SimRefusal{};
    return attempt;
}

SimReply getRun(const SimCall& call)
{
    const SimRun& run = runNamed(call);
    return call.reply(runPayload(call, run, attemptNamed(call, run)));
}

std::vector<const SimRow*> listedRows(const SimRun& run, int firstAttempt, int lastAttempt, Time now)
{
    std::vector<const SimRow*> rows;
    for (int attempt = firstAttempt; attempt <= lastAttempt; ++attempt) {
        for (const SimRow& row : run.attempts.at(attempt - 1).rows) {
            if (row.isListed && row.createdAt <= now)
                rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, {}, &SimRow::createdAt);
    return rows;
}

std::vector<const SimRow*> latestRows(const SimRun& run, Time now)
{
    return listedRows(run, std::max(run.attemptsAt(now), 1), run.attemptsAt(now), now);
}

SimReply listJobs(const SimCall& call)
{
    const SimRun& run = runNamed(call);
    const int attempt = attemptNamed(call, run);
    const bool wantsAll = call.captures[1].isEmpty() && call.parameter(u"filter"_s) == u"all";
    const auto rows = listedRows(run, wantsAll ? 1 : attempt, attempt, call.now);
    return call.page(
        std::ssize(rows), [&](qsizetype at) { return jobPayload(call, run, *rows[at]); }, u"jobs"_s);
}

std::pair<SimRun*, const SimRow*> jobNamed(const SimCall& call)
{
    return findSimJob(call.repository, JobId(call.captures[0].toLongLong()), call.now);
}

SimReply getJob(const SimCall& call)
{
    const auto [run, row] = jobNamed(call);
    return call.reply(jobPayload(call, *run, *row));
}

SimReply redirectToLog(const SimCall& call)
{
    const SimRow* row = jobNamed(call).second;
    if (call.faults.logsExpired)
        throw SimRefusal{410, u"Server Error"_s};
    const QString location = call.storageUrl
        + u"/logs/%1/%2?se=%3&sig=signed-for-a-minute"_s.arg(call.repository.id)
              .arg(raw(row->id))
              .arg((call.now + 1min).time_since_epoch().count());
    return {.status = 302, .headers = {{u"Location"_s, location}}};
}

SimReply listAnnotations(const SimCall& call)
{
    const SimRow* row = jobNamed(call).second;
    QJsonArray annotations;
    for (const SimAnnotation& annotation : row->job.annotations) {
        if (row->completedAt <= call.now && !row->copyOf) {
            annotations.append(QJsonObject{{u"path"_s, annotation.path},
                                           {u"start_line"_s, annotation.line},
                                           {u"end_line"_s, annotation.line},
                                           {u"annotation_level"_s, annotation.level},
                                           {u"title"_s, u""_s},
                                           {u"message"_s, annotation.message}});
        }
    }
    return call.page(annotations);
}

SimReply listArtifacts(const SimCall& call)
{
    QJsonArray artifacts;
    for (const SimRow* row : latestRows(runNamed(call), call.now)) {
        if (row->conclusion != u"success" || row->completedAt > call.now)
            continue;
        qint64 id = raw(row->copyOf.value_or(row->id)) * 100;
        for (const SimArtifact& artifact : row->job.artifacts) {
            artifacts.append(QJsonObject{{u"id"_s, id++},
                                         {u"name"_s, artifact.name},
                                         {u"size_in_bytes"_s, artifact.bytes},
                                         {u"expired"_s, false},
                                         {u"created_at"_s, isoTime(row->completedAt)},
                                         {u"expires_at"_s, isoTime(row->completedAt + std::chrono::days(90))}});
        }
    }
    return call.page(artifacts, u"artifacts"_s);
}

SimReply listPendingDeployments(const SimCall& call)
{
    QStringList environments;
    for (const SimRow* row : latestRows(runNamed(call), call.now)) {
        if (row->statusAt(call.now) == u"waiting")
            environments << row->job.environment;
    }
    environments.removeDuplicates();
    const QJsonObject team{{u"type"_s, u"Team"_s}, {u"reviewer"_s, QJsonObject{{u"name"_s, u"release-managers"_s}}}};
    QJsonArray deployments;
    for (const QString& environment : std::as_const(environments)) {
        deployments.append(
            QJsonObject{{u"environment"_s, QJsonObject{{u"id"_s, deployments.size() + 1}, {u"name"_s, environment}}},
                        {u"wait_timer"_s, 0},
                        {u"wait_timer_started_at"_s, QJsonValue::Null},
                        {u"current_user_can_approve"_s, call.repository.mayPush},
                        {u"reviewers"_s, QJsonArray{team}}});
    }
    return call.reply(deployments);
}

SimReply listRunners(const SimCall& call)
{
    if (!call.repository.isAdmin)
        throw SimRefusal{403, u"Must have admin rights to Repository."_s};
    QSet<QString> busy;
    for (const SimRun& run : call.repository.runs) {
        for (const SimRow& row : run.attempts.back().rows) {
            if (row.startedAt <= call.now && call.now < row.completedAt)
                busy.insert(row.job.runner);
        }
    }
    QJsonArray runners;
    for (const SimRunner& runner : call.repository.runners) {
        QJsonArray labels;
        for (const QString& label : runner.labels)
            labels.append(QJsonObject{{u"name"_s, label}});
        runners.append(QJsonObject{{u"id"_s, runners.size() + 1},
                                   {u"name"_s, runner.name},
                                   {u"os"_s, u"unknown"_s},
                                   {u"status"_s, runner.online ? u"online"_s : u"offline"_s},
                                   {u"busy"_s, busy.contains(runner.name)},
                                   {u"labels"_s, labels}});
    }
    return call.page(runners, u"runners"_s);
}

SimRun& ended(SimRun& run, Time now)
{
    if (now < run.attempts.back().completedAt())
        throw SimRefusal{403, u"This workflow is already running"_s};
    return run;
}

SimReply rerunAll(const SimCall& call)
{
    ended(runNamed(call), call.now).rerun(call.now, [](const SimRow&) { return true; });
    return call.reply(QJsonObject(), 201);
}

SimReply rerunFailedJobs(const SimCall& call)
{
    SimRun& run = ended(runNamed(call), call.now);
    if (run.conclusionOf(run.attempts.back()) == u"success")
        throw SimRefusal{403, u"This workflow run cannot be retried"_s};
    run.rerunFailed(call.now);
    return call.reply(QJsonObject(), 201);
}

SimReply rerunJob(const SimCall& call)
{
    const auto [run, row] = jobNamed(call);
    if (row->attempt != std::ssize(run->attempts))
        throw SimRefusal{403, u"Only jobs from the current attempt can be re-run"_s};
    ended(*run, call.now).rerun(call.now, [id = row->id](const SimRow& other) { return other.id == id; });
    return call.reply(QJsonObject(), 201);
}

SimReply cancelRun(const SimCall& call)
{
    SimRun& run = runNamed(call);
    if (call.now >= run.attempts.back().completedAt())
        throw SimRefusal{409, u"Cannot cancel a workflow run that is completed."_s};
    run.cancel(call.now);
    return call.reply(QJsonObject(), 202);
}

void checkInputs(const Trigger& trigger, const QMap<QString, QString>& inputs)
{
    QStringList undeclared = inputs.keys();
    for (const InputDefinition& input : trigger.inputs) {
        const bool isGiven = undeclared.removeOne(input.name);
        if (!isGiven && input.required && !input.defaultValue)
            throw SimRefusal{422, u"Required input '%1' not provided"_s.arg(input.name)};
        if (isGiven && !input.options.isEmpty() && !input.options.contains(inputs[input.name]))
            throw SimRefusal{422, u"The value for input '%1' is not in the list of allowed values"_s.arg(input.name)};
    }
    if (!undeclared.isEmpty())
        throw SimRefusal{422, u"Unexpected inputs provided: "_s + undeclared.join(u", ")};
}

SimReply dispatchWorkflow(const SimCall& call)
{
    const QJsonObject body = QJsonDocument::fromJson(call.request.body).object();
    const QString ref = body[u"ref"].toString();
    if (ref.isEmpty() || !call.repository.findCommit(ref))
        throw SimRefusal{422, u"No ref found for: "_s + ref};
    Event event{.name = u"workflow_dispatch"_s,
                .ref = call.repository.tags.contains(ref) ? u"refs/tags/"_s + ref : ref};
    const QJsonObject inputs = body[u"inputs"].toObject();
    for (auto input = inputs.begin(); input != inputs.end(); ++input)
        event.inputs.insert(input.key(), input->toVariant().toString());

    const QString path = workflowNamed(call);
    PlannedRun planned = planRun(call.repository, path, event, call.world);
    const Trigger* trigger = planned.plan->workflow->trigger(event.name);
    if (!trigger || call.repository.workflowStates.contains(path))
        throw SimRefusal{422, u"Workflow does not have 'workflow_dispatch' trigger, or is disabled"_s};
    checkInputs(*trigger, event.inputs);
    planned.run.createdAt = call.now;
    call.repository.addRun(std::move(planned.run));
    return {.status = 204};
}

} // namespace

std::vector<SimEndpoint> actionsEndpoints()
{
    const QString get = u"GET"_s;
    const QString post = u"POST"_s;
    return {
        {get, u"/actions/runs/(\\d+)(?:/attempts/(\\d+))?/jobs"_s, listJobs},
        {get, u"/actions/runs/(\\d+)(?:/attempts/(\\d+))?"_s, getRun},
        {get, u"/actions/runs"_s, listRuns},
        {get, u"/actions/runs/(\\d+)/artifacts"_s, listArtifacts},
        {get, u"/actions/runs/(\\d+)/pending_deployments"_s, listPendingDeployments},
        {get, u"/actions/workflows"_s, listWorkflows},
        {get, u"/actions/workflows/([^/]+)"_s,
         [](const SimCall& call) { return call.reply(workflowPayload(call, workflowNamed(call))); }},
        {get, u"/actions/workflows/([^/]+)/runs"_s, listRuns},
        {get, u"/actions/jobs/(\\d+)"_s, getJob},
        {get, u"/actions/jobs/(\\d+)/logs"_s, redirectToLog},
        {get, u"/check-runs/(\\d+)/annotations"_s, listAnnotations},
        {get, u"/actions/runners"_s, listRunners},
        {post, u"/actions/runs/(\\d+)/rerun"_s, rerunAll},
        {post, u"/actions/runs/(\\d+)/rerun-failed-jobs"_s, rerunFailedJobs},
        {post, u"/actions/jobs/(\\d+)/rerun"_s, rerunJob},
        {post, u"/actions/runs/(\\d+)/cancel"_s, cancelRun},
        {post, u"/actions/workflows/([^/]+)/dispatches"_s, dispatchWorkflow},
    };
}

} // namespace signalbox
