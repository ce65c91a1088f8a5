#include "model/run/Run.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace signalbox {

bool Job::isOtherCheck() const
{
    return steps.empty() && labels.isEmpty() && runnerName.isEmpty() && url.contains(u"/runs/")
        && !url.contains(u"/actions/runs/");
}

std::optional<Duration> Job::duration(Time now) const
{
    const Status state = status();
    if (state == Status::Running && startedAt)
        return std::max(now - *startedAt, Duration::zero());
    const bool ran = state == Status::Passed || !runnerName.isEmpty() || !steps.empty();
    if (!hasEnded(state) || state == Status::Skipped || !ran || !startedAt || !completedAt || *completedAt < *startedAt)
        return std::nullopt;
    return *completedAt - *startedAt;
}

std::optional<Duration> Job::queueTime(Time now) const
{
    const Status state = status();
    if (!createdAt || isCarriedOver() || state == Status::Skipped || state == Status::Waiting || isOtherCheck())
        return std::nullopt;
    // Without a runner `startedAt` is only when the job was queued: it waited until it ended, or still does.
    const bool began = !runnerName.isEmpty() || !steps.empty() || state == Status::Passed || state == Status::Running;
    const std::optional<Time> end = began ? startedAt : hasEnded(state) ? completedAt : now;
    return end ? std::optional(std::max(*end - *createdAt, Duration::zero())) : std::nullopt;
}

void markCarriedOver(std::vector<Job>& jobs, const Run& latestAttempt)
{
    std::vector<Job*> byAttempt;
    QSet<int> attempts;
    for (Job& job : jobs) {
        job.copyOf.reset();
        attempts.insert(job.attempt);
        if (job.startedAt && job.completedAt)
            byAttempt.push_back(&job);
    }
    std::ranges::stable_sort(byAttempt, {}, &Job::attempt);

    // Names repeat within an attempt, so the runner tells twins apart.
    std::map<std::tuple<QString, Time, Time, QString>, const Job*> originals;
    for (Job* job : byAttempt) {
        const Job* first =
            originals.try_emplace({job->name, *job->startedAt, *job->completedAt, job->runnerName}, job).first->second;
        const bool predatesItsAttempt =
            job->attempt == latestAttempt.attempt && *job->startedAt < latestAttempt.startedAt;
        if (first->attempt < job->attempt)
            job->copyOf = first->id;
        else if (job->attempt > 1 && !attempts.contains(job->attempt - 1) && predatesItsAttempt)
            job->copyOf = job->id;
    }
}

} // namespace signalbox
