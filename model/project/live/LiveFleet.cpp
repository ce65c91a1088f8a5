#include "model/project/live/LiveFleet.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"

namespace signalbox {
namespace {

std::optional<Coverage> commonCoverage(const std::vector<ProjectPtr>& projects, const Access& access)
{
    Coverage common{Time::min(), Time::max()};
    for (const ProjectPtr& project : projects) {
        const auto own = attempt([&] { return storedCoverage(project->store(access)); });
        if (!own || !*own)
            return std::nullopt;
        common = {std::max(common.from, (*own)->from), std::min(common.until, (*own)->until)};
    }
    return common;
}

} // namespace

LiveFleet::LiveFleet(LiveProject& live, QObject* parent)
    : QObject(parent)
    , m_live(live)
    , m_choices(live.project())
    , m_registration(live)
{
    connect(&live, &LiveProject::historyChanged, this, &LiveFleet::judge);
    connect(&live, &LiveProject::syncChanged, this, &LiveFleet::coverageChanged);
    connect(&live, &LiveProject::connectionChanged, this, &LiveFleet::syncIfWanted);
    connect(&live, &LiveProject::refreshRequested, this, &LiveFleet::retry);
    judge();
}

void LiveFleet::setDays(int days)
{
    if (std::exchange(m_days, days) == days)
        return;
    m_syncWasDecided = false;
    syncIfWanted();
    judge();
}

void LiveFleet::setSharing(const QStringList& fullNames)
{
    m_choices.write([fullNames](const RepositoryStore& store) { setSharingRepositories(store, fullNames); },
                    [this](const Result<std::monostate>& result) {
                        if (!result) {
                            m_failure = result.failure();
                            Q_EMIT changed();
                            return;
                        }
                        if (m_sharingSyncedAt != Time::max())
                            m_sharingSyncedAt.reset();
                        m_syncingSharing.cancel();
                        m_sharingNews.clear();
                        judge();
                    });
}

void LiveFleet::retry()
{
    if (!m_findingCauses.isRunning())
        findCauses();
    if (std::exchange(m_sharingFailed, false) && m_sharingSyncedAt != Time::max()) {
        m_sharingSyncedAt.reset();
        syncSharing();
    }
}

void LiveFleet::setLookedAt(bool lookedAt)
{
    if (std::exchange(m_isLookedAt, lookedAt) == lookedAt || !m_live.project()->hasRepository())
        return;
    if (!lookedAt)
        return m_registration.stop();
    syncIfWanted();
    findCauses();
    m_registration.start(
        [](Project& project, const Access& access) {
            // Who was online earlier says nothing of now.
            return access.isStored() ? std::vector<RegisteredRunner>() : project.remote().runners(access);
        },
        [this](Result<std::vector<RegisteredRunner>> runners) {
            const bool knewAny = !std::exchange(m_registered, {}).isEmpty();
            for (const RegisteredRunner& runner : runners ? *runners : std::vector<RegisteredRunner>())
                m_registered.insert(runner.name, runner);
            if (knewAny || !m_registered.isEmpty())
                Q_EMIT changed();
            return Poller::Next::Later;
        });
}

void LiveFleet::syncIfWanted()
{
    if (m_isLookedAt && !m_syncWasDecided && m_live.connection().hasToken == true)
        startSync();
}

void LiveFleet::startSync()
{
    m_syncWasDecided = true;
    m_sharingSyncedAt.reset();
    m_live.startSync(m_days);
    syncSharing();
}

void LiveFleet::stopSync()
{
    m_syncWasDecided = true;
    m_sharingSyncedAt = Time::max();
    m_syncingSharing.cancel();
    m_sharingNews.clear();
    m_live.stopSync();
}

bool LiveFleet::isSyncing() const
{
    return m_live.isSyncing() || m_syncingSharing.isRunning();
}

bool LiveFleet::isCovered() const
{
    return m_judged.coverage && m_judged.coverage->from <= m_judged.fleet->history.from;
}

QString LiveFleet::coverageInWords() const
{
    const std::optional<SyncProgress>& progress = m_live.syncProgress();
    if (m_live.isSyncing() && progress && progress->phase != SyncProgress::Phase::Done) {
        const QString reach = progress->coveredFrom
            ? u" History is complete back to %1."_s.arg(momentInWords(*progress->coveredFrom))
            : QString();
        return progress->describe() + u'.' + reach;
    }
    QStringList sentences{describeCoverage(m_judged.coverage, m_live.project()->now()), m_sharingNews};
    if (m_live.syncFailure())
        sentences << u"The sync stopped: "_s + m_live.syncFailure()->message;
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

void LiveFleet::judge()
{
    if (!m_live.project()->hasRepository())
        return;
    m_judging.start(
        [project = m_live.project(), days = m_days](const TaskContext& context) {
            const Access access{context.stop};
            Judged judged{.sharing = sharingRepositories(*project, access)};
            judged.projects = withSiblings(project, judged.sharing);
            judged.coverage = commonCoverage(judged.projects, access.stored());
            judged.fleet = loadFleet(judged.projects, days, context.stop);
            judged.suspects = SuspectList(*judged.fleet);
            return judged;
        },
        [this](Result<Judged> judged) {
            m_failure = judged ? std::nullopt : std::optional(judged.failure());
            if (judged) {
                m_judged = std::move(*judged);
                findCauses();
                syncSharing();
            }
            Q_EMIT changed();
            Q_EMIT coverageChanged();
        });
}

void LiveFleet::syncSharing()
{
    const Time now = m_live.project()->now();
    const bool isDue = !m_sharingSyncedAt || *m_sharingSyncedAt < now - std::chrono::hours(1);
    if (!m_syncWasDecided || !isDue || m_judged.sharing.isEmpty() || m_live.project()->services().offline)
        return;
    m_sharingSyncedAt = now;
    m_syncingSharing.start(
        [this, projects = m_judged.projects, days = m_days](const TaskContext& context) {
            QStringList failures;
            for (const ProjectPtr& project : std::span(projects).subspan(1)) {
                const auto report = [&](const SyncProgress& progress) {
                    context.post([this, news = u"%1: %2."_s.arg(project->fullName(), progress.describe())] {
                        m_sharingNews = news;
                        Q_EMIT coverageChanged();
                    });
                };
                if (const auto outcome = attempt([&] { syncHistory(*project, days, report, context.stop); }); !outcome)
                    failures << outcome.failure().message;
            }
            return failures.join(u' ');
        },
        [this](const Result<QString>& failures) {
            m_sharingNews = *failures;
            m_sharingFailed = !failures->isEmpty();
            judge();
        });
    Q_EMIT coverageChanged();
}

void LiveFleet::findCauses()
{
    if (!m_isLookedAt || !m_judged.fleet || m_judged.fleet->suspects.empty())
        return;
    m_findingCauses.start(
        [projects = m_judged.projects, fleet = m_judged.fleet](const TaskContext& context) {
            return findCommonCauses(projects, *fleet, {context.stop, Access::Mode::Background});
        },
        [this](Result<CommonCauses> causes) {
            if (causes && std::exchange(m_causes, *causes) != *causes)
                Q_EMIT changed();
        });
}

} // namespace signalbox
