#include "github/simulator/SimRun.h"

#include "model/base/Failure.h"

#include <QSet>

#include <algorithm>
#include <numeric>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

JobId rowId(RunId run, int attempt, std::size_t position)
{
    return JobId(raw(run) * jobIdsPerRun + attempt * 10'000 + static_cast<qint64>(position));
}

bool letsOthersRun(const SimRow& row)
{
    return row.conclusion == u"success" || (row.job.mayFail && row.conclusion == u"failure");
}

/// Places a job after those it needs, which are among the attempt's rows already.
SimRow scheduled(const SimJob& job, const SimAttempt& attempt)
{
    SimRow row{.job = job, .conclusion = job.conclusion, .createdAt = attempt.startedAt};
    for (const int position : job.needs) {
        const SimRow& needed = attempt.rows.at(position);
        row.createdAt = std::max(row.createdAt, needed.completedAt);
        if (!letsOthersRun(needed) && !job.runsAlways)
            row.conclusion = u"skipped"_s;
    }
    row.startedAt = row.completedAt = row.createdAt;
    row.gotRunner = row.conclusion != u"skipped" && !job.isOtherCheck;
    if (row.gotRunner) {
        row.startedAt += job.queued + (job.environment.isEmpty() ? 0s : job.approvalTakes);
        row.completedAt = row.startedAt + job.takes;
    }
    return row;
}

void appendAttempt(SimRun& run, SimAttempt attempt)
{
    const int number = static_cast<int>(run.attempts.size()) + 1;
    QSet<QString> foldedNames;
    for (std::size_t position = 0; position < attempt.rows.size(); ++position) {
        SimRow& row = attempt.rows[position];
        row.attempt = number;
        row.id = rowId(run.id, number, position);
        if (row.conclusion == u"skipped" && !row.job.unexpandedName.isEmpty()) {
            row.isListed = !foldedNames.contains(row.job.unexpandedName);
            foldedNames.insert(row.job.unexpandedName);
        }
    }
    run.attempts.push_back(std::move(attempt));
}

} // namespace

const QString& SimRow::listedName() const
{
    return conclusion == u"skipped" && !job.unexpandedName.isEmpty() ? job.unexpandedName : job.name;
}

QString SimRow::statusAt(Time now) const
{
    if (now >= completedAt)
        return u"completed"_s;
    if (gotRunner && now >= startedAt)
        return u"in_progress"_s;
    return !job.environment.isEmpty() && now < createdAt + job.approvalTakes ? u"waiting"_s : u"queued"_s;
}

std::vector<Step> SimRow::playedSteps() const
{
    if (!gotRunner)
        return {};
    const Status outcome = statusFrom(u"completed", conclusion);
    const qsizetype last =
        outcome == Status::Passed ? job.steps.size() - 1 : job.failingStep.value_or(job.steps.size() - 1);
    const int weights = std::accumulate(job.steps.begin(), job.steps.begin() + (last + 1), 0,
                                        [](int sum, const SimStep& step) { return sum + step.weight; });
    const Duration overhead = std::min(3s, (completedAt - startedAt) / 4);
    const Duration working = completedAt - startedAt - 2 * overhead;

    std::vector<Step> steps{{1, u"Set up job"_s, Status::Passed, startedAt, startedAt + overhead}};
    int done = 0;
    for (qsizetype position = 0; position < job.steps.size(); ++position) {
        done += position <= last ? job.steps[position].weight : 0;
        const Status status = position < last ? Status::Passed : position == last ? outcome : Status::Skipped;
        steps.push_back({steps.back().number + 1, job.steps[position].name, status, steps.back().completedAt,
                         startedAt + overhead + working * done / std::max(weights, 1)});
    }
    // GitHub keeps numbers free for post steps.
    steps.push_back(
        {2 * steps.back().number, u"Complete job"_s, Status::Passed, steps.back().completedAt, completedAt});
    return steps;
}

Time SimAttempt::completedAt() const
{
    Time end = startedAt;
    for (const SimRow& row : rows)
        end = std::max(end, row.completedAt);
    return end;
}

JobId SimRun::jobId(QStringView name) const
{
    for (const SimRow& row : attempts.back().rows) {
        if (row.job.name == name)
            return row.id;
    }
    throw Failure(Failure::Kind::NotFound, u"%1 has no job named %2."_s.arg(path, name));
}

int SimRun::attemptsAt(Time now) const
{
    return static_cast<int>(
        std::ranges::count_if(attempts, [now](const SimAttempt& attempt) { return attempt.startedAt <= now; }));
}

QString SimRun::conclusionOf(const SimAttempt& attempt) const
{
    if (!conclusion.isEmpty())
        return conclusion;
    if (attempt.wasCancelled)
        return u"cancelled"_s;
    Status all = Status::Skipped;
    for (const SimRow& row : attempt.rows) {
        if (!row.job.isOtherCheck)
            all = combined(all, letsOthersRun(row) ? Status::Passed : statusFrom(u"completed", row.conclusion));
    }
    return all == Status::Failed ? u"failure"_s : all == Status::Passed ? u"success"_s : statusName(all);
}

void SimRun::start()
{
    SimAttempt attempt{.startedAt = *createdAt};
    for (const SimJob& job : jobs)
        attempt.rows.push_back(scheduled(job, attempt));
    attempts.clear();
    appendAttempt(*this, std::move(attempt));
}

void SimRun::rerun(Time at, const std::function<bool(const SimRow&)>& isChosen,
                   const std::function<void(SimJob&)>& adjust)
{
    SimAttempt attempt{.startedAt = at};
    for (SimRow row : attempts.back().rows) {
        const bool followsRerun =
            std::ranges::any_of(row.job.needs, [&](int position) { return !attempt.rows.at(position).copyOf; });
        if (isChosen(row) || followsRerun) {
            if (row.conclusion != u"skipped" && row.job.conclusion != row.job.conclusionOnRerun) {
                row.job.conclusion = row.job.conclusionOnRerun;
                row.job.annotations.clear();
                row.job.log.reset();
            }
            if (adjust)
                adjust(row.job);
            row = scheduled(row.job, attempt);
        } else {
            row.copyOf = row.copyOf.value_or(row.id);
            row.createdAt = at;
        }
        attempt.rows.push_back(std::move(row));
    }
    appendAttempt(*this, std::move(attempt));
}

void SimRun::rerunFailed(Time at, const std::function<void(SimJob&)>& adjust)
{
    rerun(
        at, [](const SimRow& row) { return row.conclusion != u"success" && row.conclusion != u"skipped"; }, adjust);
}

void SimRun::cancel(Time at)
{
    SimAttempt& attempt = attempts.back();
    attempt.wasCancelled = true;
    for (SimRow& row : attempt.rows) {
        if (row.completedAt <= at)
            continue;
        row.gotRunner = row.gotRunner && row.startedAt <= at;
        row.createdAt = std::min(row.createdAt, at);
        row.startedAt = row.gotRunner ? row.startedAt : row.createdAt;
        row.completedAt = at;
        row.conclusion = u"cancelled"_s;
        row.isListed = true;
    }
}

} // namespace signalbox
