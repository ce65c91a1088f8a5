#include "model/project/live/LiveSync.h"

#include "model/base/Text.h"

namespace signalbox {
namespace {

const QString syncedDaysKey = u"sync/days"_s;

} // namespace

LiveSync::LiveSync(ProjectPtr project)
    : m_project(std::move(project))
    // The demo's history is part of what it shows, so it has not loaded before that has come.
    , m_task(m_project->services().isDemo ? Task::Span::Brief : Task::Span::Standing)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::minutes(5));
    connect(&m_timer, &QTimer::timeout, this, &LiveSync::run);
    m_recalling.start(
        [project = m_project](const TaskContext& context) {
            if (project->services().isDemo)
                return defaultHistoryDays;
            return project->store({context.stop, Access::Mode::Stored})
                .value(syncedDaysKey)
                .value_or(QString())
                .toInt();
        },
        [this](Result<int> days) {
            if (days && *days > 0)
                start(*days);
        });
}

void LiveSync::start(int days)
{
    if (!m_project->hasRepository() || m_project->services().offline)
        return;
    if (std::exchange(m_days, days) == days) {
        if (m_failure)
            refresh();
        return;
    }
    m_recalling.cancel();
    m_wholePeriodAt.reset();
    remember();
    run();
}

void LiveSync::stop()
{
    m_days.reset();
    m_timer.stop();
    m_task.cancel();
    m_recalling.cancel();
    remember();
    Q_EMIT changed();
    Q_EMIT historyChanged();
}

void LiveSync::refresh()
{
    if (m_days && !isRunning())
        run();
}

void LiveSync::remember()
{
    const int days = m_days.value_or(0);
    if (std::exchange(m_rememberedDays, days) == days)
        return;
    // This fails until GitHub has named the repository's id, so it is tried again as the sync goes on.
    m_choices.write([days](const RepositoryStore& store) { store.setValue(syncedDaysKey, QString::number(days)); },
                    [this](const Result<std::monostate>& result) {
                        if (!result)
                            m_rememberedDays.reset();
                    });
}

void LiveSync::run()
{
    using namespace std::chrono;
    const Time began = m_project->now();
    const bool wholePeriod = !m_wholePeriodAt || began - *m_wholePeriodAt > hours(6);
    m_failure.reset();
    m_announcedRuns = 0;
    m_announcedAt = steady_clock::now();
    m_task.start(
        [this, project = m_project, days = wholePeriod ? *m_days : 1, wholePeriod](const TaskContext& context) {
            steady_clock::time_point reportedAt;
            const auto report = [&](const SyncProgress& progress) {
                const bool isWait = progress.phase == SyncProgress::Phase::WaitingForQuota;
                if (isWait || steady_clock::now() - reportedAt > milliseconds(200)) {
                    reportedAt = steady_clock::now();
                    context.post([this, progress, wholePeriod] { receive(progress, wholePeriod); });
                }
            };
            return syncHistory(*project, days, report, context.stop);
        },
        [this, began, wholePeriod](Result<SyncProgress> result) {
            m_timer.start();
            if (result) {
                m_wholePeriodAt = wholePeriod ? began : m_wholePeriodAt;
                return receive(*result, wholePeriod);
            }
            m_failure = result.failure();
            Q_EMIT changed();
            Q_EMIT historyChanged();
        });
    Q_EMIT changed();
}

void LiveSync::receive(const SyncProgress& progress, bool wholePeriod)
{
    using namespace std::chrono;
    remember();
    if (wholePeriod)
        m_progress = progress;
    Q_EMIT changed();

    const bool pauses =
        progress.phase == SyncProgress::Phase::Done || progress.phase == SyncProgress::Phase::WaitingForQuota;
    const bool coverageGrew = wholePeriod && progress.phase == SyncProgress::Phase::Done;
    const bool isDue = pauses || steady_clock::now() - m_announcedAt > seconds(15);
    if (coverageGrew || (progress.runsFetched > m_announcedRuns && isDue)) {
        m_announcedRuns = progress.runsFetched;
        m_announcedAt = steady_clock::now();
        Q_EMIT historyChanged();
    }
}

} // namespace signalbox
