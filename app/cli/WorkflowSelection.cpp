#include "app/cli/WorkflowSelection.h"

#include "app/startup/OpenProject.h"

namespace signalbox {

void WorkflowSelection::declare(Arguments& arguments)
{
    arguments.text("TARGET", m_target, "A checkout, a workflow file, OWNER/REPO or a URL");
    arguments.text("--workflow", m_workflow, "Only this workflow: a file name or a path");
}

ProjectPtr WorkflowSelection::open(const CommonOptions& options) const
{
    return openProject(m_target.isEmpty() ? u"."_s : m_target, options);
}

std::vector<WorkflowPtr> WorkflowSelection::read(Project& project) const
{
    const QString wanted = m_workflow.isEmpty() ? project.target().workflow : m_workflow;
    if (!wanted.isEmpty())
        return {project.files().find(wanted, {})};
    std::vector<WorkflowPtr> workflows = project.files().current({});
    if (workflows.empty())
        throw Failure(Failure::Kind::BadInput, u"%1 has no workflow files."_s.arg(project.target().address()));
    return workflows;
}

QString problemLine(const Problem& problem)
{
    return u"%1:%2:%3: %4: %5 [%6]"_s.arg(
        problem.path, QString::number(problem.position.line), QString::number(problem.position.column),
        problem.isError() ? u"error"_s : u"warning"_s, problem.message.simplified(), problem.rule);
}

} // namespace signalbox
