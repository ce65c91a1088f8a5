#include "model/project/runs/JobLogs.h"

#include "model/base/Text.h"
#include "model/log/Rules.h"

#include <algorithm>

namespace signalbox {
namespace {

std::vector<KnownStep> stepsThatRan(const Job& job)
{
    std::vector<KnownStep> known;
    for (const Step& step : job.steps) {
        if (!step.startedAt || step.status == Status::Skipped)
            continue;
        const auto duration = step.completedAt ? std::optional(*step.completedAt - *step.startedAt) : std::nullopt;
        known.push_back({step.name, *step.startedAt, duration, step.status == Status::Failed});
    }
    return known;
}

bool hasCause(const Job& job)
{
    return job.status() == Status::Failed || job.status() == Status::Cancelled;
}

} // namespace

LogPtr openJobLog(Project& project, const Job& job, const Access& access, const DownloadProgress& progress)
{
    return std::make_shared<const Log>(project.runs().logFile(job, access, progress), stepsThatRan(job), access.stop);
}

std::vector<Annotation> annotationsIfAny(Project& project, const Job& job, const Access& access)
{
    const auto annotations = attempt([&] { return project.runs().annotations(job, access); });
    throwIfStopped(access.stop);
    return annotations ? *annotations : std::vector<Annotation>();
}

std::optional<Cause> causeOfJob(Project& project, const Job& job, const Log* log, const Access& access)
{
    if (!hasCause(job))
        return std::nullopt;
    const Rules& rules = Rules::standard();
    std::optional<Cause> fromLog =
        log ? findCause(log->file, log->outline, JobOutcome::Failed, rules, access.stop) : std::nullopt;
    if (fromLog && !isVague(*fromLog))
        return fromLog;
    QStringList messages;
    for (const Annotation& annotation : annotationsIfAny(project, job, access)) {
        if (annotation.level == "failure"_L1)
            messages << annotation.message;
    }
    return likelierCause(std::move(fromLog), causeInMessages(messages, rules));
}

std::optional<Cause> causeOfJob(Project& project, const Job& job, const Access& access)
{
    if (!hasCause(job))
        return std::nullopt;
    const Result<LogPtr> log = attempt([&] { return openJobLog(project, job, access); });
    if (log)
        return causeOfJob(project, job, log->get(), access);
    std::optional<Cause> cause = causeOfJob(project, job, nullptr, access);
    if (!cause && log.failure().kind != Failure::Kind::NotFound && log.failure().kind != Failure::Kind::Gone)
        throw log.failure();
    return cause;
}

std::vector<FailureGroup> groupByCause(Project& project, const std::vector<Job>& failed, const Access& access)
{
    std::vector<FailureGroup> groups;
    for (const Job& job : failed) {
        const auto found = attempt([&] { return causeOfJob(project, job, access); });
        throwIfStopped(access.stop);
        const std::optional<Cause> cause = found ? *found : std::nullopt;
        const auto group = std::ranges::find_if(groups, [&](const FailureGroup& other) {
            return cause && other.cause ? cause->signature == other.cause->signature : !cause && !other.cause;
        });
        if (group == groups.end())
            groups.push_back({cause, {job}});
        else
            group->jobs.push_back(job);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const FailureGroup& group) { return group.jobs.size(); });
    return groups;
}

JobMatches searchJobLog(Project& project, const Job& job, const LogSearch& search, const Access& access)
{
    QString sample;
    Result<qint64> count = attempt([&]() -> qint64 {
        const LogFile file(project.runs().logFile(job, access));
        const std::vector<SearchHit> hits = search.findLines(file, access.stop);
        if (!hits.empty())
            sample = LogLine(file.lineAt(hits.front().place.offset)).excerpt();
        return std::ssize(hits);
    });
    throwIfStopped(access.stop);
    return {job, std::move(count), sample};
}

LastPassComparison compareWithLastPass(Project& project, WorkflowId workflow, const Job& job, const Log& log,
                                       const Access& access)
{
    const std::optional<PastJob> pass = project.runs().history(workflow, access)->lastPass(job);
    if (!pass || pass->id == job.originalId())
        throw Failure(Failure::Kind::NotFound, u"No other pass of this job is known among the stored runs."_s);
    const LogFile passing(project.runs().logFile(project.runs().job(pass->id, access), access));
    return {compareLogs(log.file, passing, access.stop), *pass};
}

} // namespace signalbox
