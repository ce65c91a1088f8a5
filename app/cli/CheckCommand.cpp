#include "app/cli/Output.h"
#include "app/cli/WorkflowSelection.h"
#include "app/startup/Memory.h"

namespace signalbox {
namespace {

class CheckCommand : public Command {
public:
    const char* summary() const override { return "Report what GitHub would refuse, and what silently goes wrong"; }
    void declare(Arguments& arguments) override { m_selection.declare(arguments); }

    ExitStatus run(const CommonOptions& options) override
    {
        const ProjectPtr project = m_selection.open(options);
        const std::vector<WorkflowPtr> workflows = m_selection.read(*project);
        const std::vector<Problem> problems = project->files().problems(workflows, {});
        keepUntilExit(workflows);

        if (options.wantsJson()) {
            printJson({{"problems", problemsAsJson(problems)}});
        } else {
            for (const Problem& problem : problems)
                printLine(problemLine(problem));
            const auto errors = std::ranges::count_if(problems, &Problem::isError);
            printMessage(u"%1 and %2 in %3."_s.arg(counted(errors, u"error"_s),
                                                   counted(std::ssize(problems) - errors, u"warning"_s),
                                                   counted(std::ssize(workflows), u"workflow"_s)));
        }
        return problems.empty() ? ExitStatus::Fine : ExitStatus::BadNews;
    }

private:
    static Json problemsAsJson(const std::vector<Problem>& problems)
    {
        Json list = Json::array();
        for (const Problem& problem : problems) {
            list.push_back({{"path", problem.path},
                            {"line", problem.position.line},
                            {"column", problem.position.column},
                            {"severity", problem.isError() ? "error" : "warning"},
                            {"rule", problem.rule},
                            {"message", problem.message}});
        }
        return list;
    }

    WorkflowSelection m_selection;
};

const CommandEntry<CheckCommand> checkEntry("check");

} // namespace
} // namespace signalbox
