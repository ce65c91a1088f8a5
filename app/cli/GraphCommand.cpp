#include "app/cli/PlanOutput.h"
#include "app/cli/WorkflowSelection.h"
#include "app/startup/Memory.h"
#include "graph/GraphText.h"
#include "model/plan/WhatIf.h"

namespace signalbox {
namespace {

class GraphCommand : public Command {
public:
    const char* summary() const override
    {
        return "List each workflow's jobs, grids and runners, or what an event would run";
    }
    QStringList extraFormats() const override { return {u"dot"_s, u"mermaid"_s}; }

    void declare(Arguments& arguments) override
    {
        m_selection.declare(arguments);
        arguments.text("--event", m_event.name, "Show what this event would run: push, pull_request, schedule...");
        arguments.text("--ref", m_event.ref, "The event's branch, or refs/tags/NAME");
        arguments.text("--base", m_event.base, "The branch that a pull request targets");
        arguments.text("--default-branch", m_defaultBranch,
                       "The default branch, if GitHub cannot say and it is not main");
        arguments.texts("--label", m_event.labels, "A label of the pull request");
        arguments.texts("--input", m_inputs, "An input of the dispatch, as KEY=VALUE");
        arguments.texts("--changed", m_changed, "A path that the event changes");
        arguments.text("--repository", m_event.repository, "The OWNER/REPO in which the event happens");
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const ProjectPtr project = m_selection.open(options);
        const std::vector<PlanPtr> plans = planAll(*project, m_selection.read(*project));
        for (const PlanPtr& plan : plans) {
            for (const Problem& problem : plan->problems) {
                if (problem.isError())
                    printMessage(problemLine(problem));
            }
        }
        if (std::ranges::all_of(plans, [](const PlanPtr& plan) { return plan->roots.empty(); }))
            return ExitStatus::BadInput;
        print(plans, options);
        keepUntilExit(plans);
        return ExitStatus::Fine;
    }

private:
    /// A schedule runs on no other, so there --ref names it too.
    QString defaultBranch(Project& project) const
    {
        if (!m_defaultBranch.isEmpty())
            return m_defaultBranch;
        if (m_event.name == u"schedule" && !m_event.ref.isEmpty())
            return m_event.refName();
        const Result<Repository> repository = attempt([&] { return project.repository({}); });
        return repository ? repository->defaultBranch : m_event.defaultBranch;
    }

    std::optional<Event> event(Project& project) const
    {
        if (m_event.name.isEmpty()) {
            const bool describesOne = !(m_event.ref + m_event.base + m_event.repository).isEmpty()
                || !(m_event.labels + m_inputs + m_changed).isEmpty();
            if (describesOne)
                throw Failure(Failure::Kind::BadInput, u"The options that describe an event need --event NAME."_s);
            return std::nullopt;
        }
        Event event = m_event;
        event.changedPaths = m_changed;
        event.defaultBranch = defaultBranch(project);
        if (event.repository.isEmpty())
            event.repository = project.fullName();
        for (const QString& input : m_inputs) {
            if (!input.contains(u'='))
                throw Failure(Failure::Kind::BadInput, u"--input takes KEY=VALUE, not \"%1\"."_s.arg(input));
            event.inputs.insert(input.section(u'=', 0, 0), input.section(u'=', 1));
        }
        return event;
    }

    std::vector<PlanPtr> planAll(Project& project, const std::vector<WorkflowPtr>& workflows) const
    {
        const std::optional<Event> happening = event(project);
        if (!happening)
            return project.files().plans(workflows, {.findWarnings = false}, {});

        // A workflow may start through others that were not asked for.
        const bool mayBeChained = workflows.size() == 1 && workflows.front()->trigger(u"workflow_run");
        std::vector<PlanPtr> plans;
        for (const WorkflowOutlook& outlook : whatIf(mayBeChained ? project.files().current({}) : workflows,
                                                     project.files().calleeReader({}), *happening)) {
            if (!mayBeChained || outlook.plan->workflow->key == workflows.front()->key)
                plans.push_back(outlook.plan);
        }
        return plans;
    }

    static void print(const std::vector<PlanPtr>& plans, const CommonOptions& options)
    {
        if (options.wantsJson()) {
            Json all;
            for (const PlanPtr& plan : plans)
                all["workflows"].push_back(planAsJson(*plan));
            printJson(all);
        } else if (options.format == u"dot") {
            printLine(asDot(plans));
        } else if (options.format == u"mermaid") {
            printLine(asMermaid(plans));
        } else {
            for (const PlanPtr& plan : plans) {
                printPlan(*plan);
                if (plan != plans.back())
                    printLine();
            }
        }
    }

    WorkflowSelection m_selection;
    Event m_event;
    QString m_defaultBranch;
    QStringList m_inputs;
    QStringList m_changed;
};

const CommandEntry<GraphCommand> graphEntry("graph");

} // namespace
} // namespace signalbox
