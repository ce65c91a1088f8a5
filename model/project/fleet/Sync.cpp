#include "model/project/fleet/Sync.h"

#include "model/base/Task.h"
#include "model/base/Text.h"

#include <algorithm>
#include <deque>

namespace signalbox {
namespace {

const QString coveredFromNote = u"sync/covered-from"_s;
const QString begunNote = u"sync/begun"_s;
const QString syncedAtNote = u"sync/at"_s;

class Syncer {
public:
    Syncer(Project& project, int days, const std::function<void(const SyncProgress&)>& report,
           const std::stop_token& stop)
        : m_project(project)
        , m_report(report)
        , m_access{stop, Access::Mode::Background}
        , m_began(project.now())
        , m_from(m_began - std::chrono::days(days))
    {
    }

    SyncProgress run()
    {
        patiently([&] { m_store = m_project.store(m_access); });
        m_store->setNote(begunNote, isoTime(m_began));
        patiently([&] { listPeriod(); });
        fetchPending();
        if (m_skippedBecause) {
            throw Failure(
                m_skippedBecause->kind,
                u"The jobs of %1 could not be fetched; syncing again will try them. %2"_s.arg(
                    counted(m_progress.runsListed - m_progress.runsStored, u"run"_s), m_skippedBecause->message));
        }
        if (!m_store->note(begunNote))
            throw Failure(Failure::Kind::Storage, u"The stored history was removed while it was being synced."_s);
        const std::optional<Coverage> earlier = storedCoverage(*m_store);
        m_progress.coveredFrom = earlier && earlier->until >= m_from ? std::min(earlier->from, m_from) : m_from;
        m_store->setNote(coveredFromNote, isoTime(*m_progress.coveredFrom));
        m_store->setNote(syncedAtNote, isoTime(m_began));
        announce(SyncProgress::Phase::Done);
        return m_progress;
    }

private:
    /// Unfiltered lists are the reliable ones, but they end at about 40,000 runs and cannot be taken up in the middle.
    /// From there on, or once the quota has twice run out on them, each query by date gives the next 1,000.
    void listPeriod()
    {
        constexpr int mostFilteredResults = 1000;
        if (!m_oldestListed || m_unfilteredListings < 2) {
            ++m_unfilteredListings;
            const auto outcome = attempt([&] { list({}); });
            if (outcome)
                return;
            if (outcome.failure().kind != Failure::Kind::Refused || !m_oldestListed)
                throw Failure(outcome.failure());
        }
        for (Time until = *m_oldestListed; until >= m_from; until = std::min(*m_oldestListed, until - Duration(1))) {
            if (list({.createdFrom = m_from, .createdUntil = until}) < mostFilteredResults)
                return;
        }
    }

    int list(const RunFilter& filter)
    {
        constexpr std::size_t runsPerBatch = 1000;
        int count = 0;
        const auto take = [&](const std::vector<Run>& page) {
            m_store->putRuns(page);
            for (const Run& run : page)
                consider(run);
            count += std::ssize(page);
            announce(SyncProgress::Phase::Listing);
            if (m_pending.size() >= runsPerBatch)
                fetchPending();
            return !page.empty() && page.back().createdAt >= m_from;
        };
        m_project.remote().runs(filter, Remote::largestPage, take, m_access);
        return count;
    }

    void consider(const Run& run)
    {
        m_oldestListed = std::min(run.createdAt, m_oldestListed.value_or(run.createdAt));
        if (run.createdAt < m_from || m_seen.contains(raw(run.id)))
            return;
        m_seen.insert(raw(run.id));
        ++m_progress.runsListed;
        if (m_store->jobsState(run) == RepositoryStore::JobsState::Current)
            ++m_progress.runsStored;
        else
            m_pending.push_back(run);
    }

    void fetchPending()
    {
        for (; !m_pending.empty(); m_pending.pop_front()) {
            const Run& run = m_pending.front();
            if (!m_skippedBecause)
                m_progress.coveredFrom = run.createdAt + Duration(1);
            announce(SyncProgress::Phase::Fetching);
            fetch(run);
        }
    }

    /// One run that GitHub cannot list does not hold up the rest; several in a row mean that it is away.
    void fetch(const Run& run)
    {
        constexpr int mostFailuresInARow = 3;
        const auto outcome = attempt([&] { patiently([&] { m_project.runs().withJobs(run, m_access); }); });
        if (outcome) {
            m_failuresInARow = 0;
            ++m_progress.runsStored;
            ++m_progress.runsFetched;
            return;
        }
        const Failure& failure = outcome.failure();
        if (failure.kind == Failure::Kind::NotFound) {
            --m_progress.runsListed;
            return;
        }
        const bool concernsThisRun = failure.kind == Failure::Kind::Refused || failure.kind == Failure::Kind::Gone;
        if (!concernsThisRun
            && (failure.kind != Failure::Kind::Unreachable || ++m_failuresInARow == mostFailuresInARow))
            throw Failure(failure);
        m_skippedBecause = failure;
    }

    void patiently(const std::function<void()>& work)
    {
        constexpr int mostFruitlessWaits = 6;
        for (int waits = 0, done = steps();; ++waits) {
            const auto outcome = attempt(work);
            if (outcome)
                return;
            if (std::exchange(done, steps()) != steps())
                waits = 0;
            if (outcome.failure().kind != Failure::Kind::RateLimited || waits == mostFruitlessWaits)
                throw Failure(outcome.failure());
            waitForQuota();
        }
    }

    int steps() const { return m_progress.runsListed + m_progress.runsFetched; }

    void waitForQuota()
    {
        m_progress.resumesAt = m_project.remote().state().backgroundResumesAt;
        announce(SyncProgress::Phase::WaitingForQuota);
        // Signing in or another reply may lift the limit early.
        while (m_project.remote().state().backgroundResumesAt)
            sleepFor(std::chrono::milliseconds(500), m_access.stop);
        m_progress.resumesAt.reset();
    }

    void announce(SyncProgress::Phase phase)
    {
        m_progress.phase = phase;
        m_report(m_progress);
    }

    Project& m_project;
    const std::function<void(const SyncProgress&)>& m_report;
    const Access m_access;
    const Time m_began;
    const Time m_from;
    std::optional<RepositoryStore> m_store;
    SyncProgress m_progress;
    QSet<qint64> m_seen;
    std::deque<Run> m_pending;
    int m_unfilteredListings = 0;
    std::optional<Time> m_oldestListed;
    std::optional<Failure> m_skippedBecause;
    int m_failuresInARow = 0;
};

} // namespace

QString SyncProgress::describe() const
{
    const QString share = u"%1 of %2"_s.arg(formatCount(runsStored), counted(runsListed, u"run"_s));
    switch (phase) {
    case Phase::Listing:
        return u"Listing runs: %1 so far"_s.arg(formatCount(runsListed));
    case Phase::Fetching:
        return u"Fetching jobs: "_s + share;
    case Phase::WaitingForQuota:
        return u"Waiting for the API quota%1: %2"_s.arg(
            resumesAt ? localDateTime(*resumesAt).toString(u"' until' HH:mm") : QString(), share);
    case Phase::Done:
        break;
    }
    return u"Synced "_s + counted(runsStored, u"run"_s);
}

std::optional<Coverage> storedCoverage(const RepositoryStore& store)
{
    const std::optional<Time> from = parseTime(store.note(coveredFromNote).value_or(QString()));
    const std::optional<Time> until = parseTime(store.note(syncedAtNote).value_or(QString()));
    return from && until ? std::optional(Coverage{*from, *until}) : std::nullopt;
}

QString describeCoverage(const std::optional<Coverage>& coverage, Time now)
{
    if (!coverage)
        return u"No sync has finished, so the history has gaps."_s;
    const auto days = std::chrono::round<std::chrono::days>(coverage->until - coverage->from);
    return u"History is complete for %1, as of %2."_s.arg(counted(days.count(), u"day"_s),
                                                          formatAgo(coverage->until, now));
}

SyncProgress syncHistory(Project& project, int days, const std::function<void(const SyncProgress&)>& report,
                         const std::stop_token& stop)
{
    if (project.services().offline)
        throw Failure(Failure::Kind::Offline, u"History cannot be synced while offline."_s);
    return Syncer(project, days, report, stop).run();
}

} // namespace signalbox
