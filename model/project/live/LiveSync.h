#pragma once

#include "model/base/Task.h"
#include "model/project/fleet/Sync.h"
#include "model/project/live/ChoiceWriter.h"

#include <QTimer>

namespace signalbox {

/// LiveProject's sync: the whole period first and a few times a day, for late re-runs, and the last day in between.
class LiveSync : public QObject {
    Q_OBJECT

public:
    explicit LiveSync(ProjectPtr project);

    /// The choice is stored, so that the next start of the program takes it up.
    void start(int days);
    void stop();
    /// Syncs now, if it was started and is resting.
    void refresh();

    bool isRunning() const { return m_task.isRunning(); }
    const std::optional<SyncProgress>& progress() const { return m_progress; }
    const std::optional<Failure>& failure() const { return m_failure; }

Q_SIGNALS:
    void changed();
    void historyChanged();

private:
    void remember();
    void run();
    void receive(const SyncProgress& progress, bool wholePeriod);

    const ProjectPtr m_project;
    std::optional<int> m_days;
    std::optional<Time> m_wholePeriodAt;
    std::optional<SyncProgress> m_progress;
    std::optional<Failure> m_failure;
    int m_announcedRuns = 0;
    std::chrono::steady_clock::time_point m_announcedAt;
    QTimer m_timer;
    /// What is stored of `m_days`, where 0 is none.
    std::optional<int> m_rememberedDays;
    ChoiceWriter m_choices{m_project};
    Task m_recalling;
    Task m_task;
};

} // namespace signalbox
