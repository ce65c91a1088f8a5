#include "app/cli/Command.h"
#include "app/cli/History.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"

namespace signalbox {
namespace {

class SyncCommand : public Command {
public:
    const char* summary() const override { return "Store a period's runs and jobs"; }

    void declare(Arguments& arguments) override
    {
        arguments.text("OWNER/REPO", m_repository, "The repository");
        m_period.declare(arguments);
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const ProjectPtr project = openRepository(m_repository, makeServices(options));
        const int days = m_period.days();
        const Time from = project->now() - std::chrono::days(days);
        syncWithProgress(*project, days);
        const RepositoryStore::Counts counts = project->store({}).counts(from);
        if (options.wantsJson()) {
            printJson({{"runs", counts.runs}, {"executions", counts.executions}});
        } else {
            printLine(u"%1 and %2 of %3 are stored for the last %4."_s.arg(
                counted(counts.runs, u"run"_s), counted(counts.executions, u"job"_s), project->fullName(),
                counted(days, u"day"_s)));
        }
        return ExitStatus::Fine;
    }

private:
    QString m_repository;
    PeriodOption m_period;
};

const CommandEntry<SyncCommand> syncEntry("sync");

} // namespace
} // namespace signalbox
