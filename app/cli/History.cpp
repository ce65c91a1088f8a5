#include "app/cli/History.h"

#include "app/cli/Output.h"
#include "model/base/Text.h"
#include "model/project/fleet/Sync.h"

#include <QElapsedTimer>

namespace signalbox {

void PeriodOption::declare(Arguments& arguments)
{
    arguments.number("--days", m_days, "How far back to go (default: 30)", mostHistoryDays);
}

int PeriodOption::days() const
{
    return static_cast<int>(m_days.value_or(defaultHistoryDays));
}

void syncWithProgress(Project& project, int days)
{
    if (project.services().offline)
        return;
    QElapsedTimer quiet;
    quiet.start();
    const auto report = [&](const SyncProgress& progress) {
        if (progress.phase == SyncProgress::Phase::WaitingForQuota || quiet.hasExpired(2000)) {
            quiet.restart();
            printMessage(project.fullName() + u": "_s + progress.describe());
        }
    };
    syncHistory(project, days, report, {});
}

} // namespace signalbox
