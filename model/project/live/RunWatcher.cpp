#include "model/project/live/RunWatcher.h"

#include "model/project/live/LiveProject.h"

#include <algorithm>

namespace signalbox {
namespace {

const BoundRow* firstFailure(const BoundRun& run)
{
    const auto failed = std::ranges::find_if(run.rows, [](const BoundRow& row) {
        return row.job.status() == Status::Failed && !row.job.isCarriedOver() && row.fit != BoundRow::Fit::OtherCheck;
    });
    return failed == run.rows.end() ? nullptr : &*failed;
}

/// Artifacts and approvals come and go only as jobs end or begin to wait.
auto milestones(const BoundRun& run)
{
    const auto isPast = [](const BoundRow& row) { return hasEnded(row.job.status()); };
    const auto waits = [](const BoundRow& row) { return row.job.status() == Status::Waiting; };
    return std::tuple(run.run.attempt, run.run.statusText, std::ranges::count_if(run.rows, isPast),
                      std::ranges::count_if(run.rows, waits));
}

/// Keeps the old value, and gives false, where the new one cannot be had.
template <typename T, typename Fetch>
bool update(T& value, Fetch fetch)
{
    Result<T> fetched = attempt(fetch);
    if (fetched)
        value = std::move(*fetched);
    return bool(fetched);
}

} // namespace

RunWatcher::RunWatcher(LiveProject& live, QObject* parent)
    : QObject(parent)
    , m_live(live)
    , m_poller(live)
    , m_detailsPoller(live)
{
    connect(&live, &LiveProject::workflowsChanged, this, &RunWatcher::noticeRerun);
    connect(&live, &LiveProject::historyChanged, this, &RunWatcher::loadDetails);
}

void RunWatcher::watch(RunId run, std::optional<int> attempt)
{
    if (m_id == run && m_attempt == attempt)
        return;
    m_id = run;
    m_attempt = attempt;
    m_snapshot = {};
    m_details = {};
    m_failure.reset();
    m_detailsPoller.stop();

    struct Latest {
        std::mutex mutex;
        Snapshot snapshot;
    };
    m_poller.start(
        [run, attempt, latest = std::make_shared<Latest>()](Project& project, const Access& access) {
            Snapshot next{std::make_shared<RunWithJobs>(project.runs().load(run, attempt, access))};
            next.plan = project.runs().plan(*next.source, access);
            next.isFresh = !access.isStored();
            // Jobs without their cards would only flash by before the file arrives.
            if (next.plan.failure && access.isStored() && !project.services().offline)
                throw Failure(*next.plan.failure);
            const std::lock_guard lock(latest->mutex);
            const Snapshot& last = latest->snapshot;
            const bool isSame = last.bound && last.plan.plan == next.plan.plan && *last.source == *next.source;
            next.seenAt = isSame ? last.seenAt : project.now();
            next.bound = isSame
                ? last.bound
                : std::make_shared<BoundRun>(bindRun(*next.plan.plan, next.source->run, next.source->jobs));
            return latest->snapshot = next;
        },
        [this](Result<Snapshot> result) { return receive(std::move(result)); });
    Q_EMIT changed();
    Q_EMIT detailsChanged();
}

void RunWatcher::clear()
{
    if (!std::exchange(m_id, std::nullopt))
        return;
    m_poller.stop();
    m_detailsPoller.stop();
    m_snapshot = {};
    m_details = {};
    m_failure.reset();
    Q_EMIT changed();
    Q_EMIT detailsChanged();
}

Poller::Next RunWatcher::receive(Result<Snapshot> result)
{
    if (!result) {
        m_failure = result.failure();
        const bool isFinal = m_failure->kind == Failure::Kind::NotFound || m_failure->kind == Failure::Kind::BadInput;
        Q_EMIT changed();
        return isFinal ? Poller::Next::Never : Poller::Next::Soon;
    }
    const Snapshot now = *result;
    const Snapshot before = std::exchange(m_snapshot, now);
    const bool hadFailed = std::exchange(m_failure, std::nullopt).has_value();
    if (!before.bound || milestones(*before.bound) != milestones(*now.bound))
        loadDetails();
    if (before.bound != now.bound || before.isFresh != now.isFresh || hadFailed)
        Q_EMIT changed();
    if (before.isFresh)
        announce(*before.bound, *now.bound);

    const RunActivity activity = activityOf(*now.source, now.seenAt, m_live.project()->now());
    if (activity == RunActivity::Busy)
        return Poller::Next::Soon;
    const bool fileMayCome = now.plan.failure && now.plan.failure->kind != Failure::Kind::NotFound;
    return activity == RunActivity::Idle || fileMayCome ? Poller::Next::Later : Poller::Next::Never;
}

void RunWatcher::announce(const BoundRun& before, const BoundRun& after)
{
    const bool sameAttempt = before.run.attempt == after.run.attempt;
    if (const BoundRow* failed = firstFailure(after); failed && !(sameAttempt && firstFailure(before)))
        Q_EMIT firstFailed(after.run, failed->job);
    if (after.run.isCompleted() && !(sameAttempt && before.run.isCompleted()))
        Q_EMIT ended(after.run);
}

void RunWatcher::loadDetails()
{
    if (!m_snapshot.bound)
        return;
    const Run run = m_snapshot.bound->run;
    const bool waits = run.status() == Status::Waiting || std::get<3>(milestones(*m_snapshot.bound)) > 0;
    m_detailsPoller.start(
        [run, waits, known = m_details](Project& project, const Access& given) {
            // Without a token, each of these takes a sixtieth of the hour's requests.
            const std::optional<Quota> quota = project.remote().state().quota;
            const bool isScarce = quota && quota->remaining < 100 && !run.isCompleted() && !waits;
            const Access access = isScarce ? given.stored() : given;
            Details details = known;
            update(details.artifacts, [&] { return project.remote().artifacts(run.id, access); });
            details.deployments.clear();
            if (waits)
                update(details.deployments, [&] { return project.remote().pendingDeployments(run.id, access); });
            const Access forHistory = details.historyWasFetched ? access.stored() : access.background();
            if (update(details.history, [&] { return project.runs().history(run.workflowId, forHistory); }))
                details.historyWasFetched |= !forHistory.isStored();
            return details;
        },
        [this](Result<Details> result) {
            m_details = std::move(*result);
            Q_EMIT detailsChanged();
            return Poller::Next::Never;
        });
}

/// Polling has stopped for a run that ended, but the workflow list still hears of a re-run begun elsewhere.
void RunWatcher::noticeRerun()
{
    if (!m_snapshot.isFresh || !m_snapshot.bound->run.isCompleted() || isLoading())
        return;
    for (const WorkflowEntry& entry : m_live.workflows()) {
        if (entry.latestRun && entry.latestRun->id == m_id && entry.latestRun->attempt > latestAttempt())
            m_poller.refresh();
    }
}

} // namespace signalbox
