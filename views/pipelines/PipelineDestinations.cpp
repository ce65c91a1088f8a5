#include "views/pipelines/PipelineDestinations.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"

namespace signalbox {

namespace {

Destination workflowDestination(Selection& selection, const WorkflowEntry& workflow)
{
    return {{.title = workflow.title,
             .subtitle = workflow.path,
             .status = workflow.latestRun ? workflow.latestRun->status() : Status::None,
             .detail = u"workflow"_s},
            [&selection, path = workflow.path] { selection.showWorkflow(path); }};
}

Destination runDestination(Selection& selection, const Run& run, Time now)
{
    Entry entry = runEntry(run, now);
    entry.subtitle = QStringList{run.name, entry.subtitle, run.sha.left(7), entry.detail}.join(u" · "_s);
    entry.detail = u"run"_s;
    return {entry, [&selection, path = run.path, id = run.id] { selection.showRun(path, id); }};
}

Destination jobDestination(Selection& selection, const QString& workflow, const Plan& plan, InstanceId id,
                           const QString& subtitle, Status status)
{
    const Instance& instance = plan.instances[id];
    return {{.title = instance.name, .subtitle = subtitle, .status = status, .detail = u"job"_s},
            [&selection, workflow, node = plan.nodes[instance.node].path, key = instance.key] {
                selection.openIn(workflow, node, key);
            }};
}

} // namespace

std::vector<Destination> pipelineDestinations(const Context& context, const Shown& shown, const PipelineLoader& loader)
{
    Selection& selection = context.selection;
    const Time now = context.live.project()->now();
    const QString& shownPath = selection.place().workflow;
    std::vector<Destination> all;
    for (const WorkflowEntry& workflow : context.live.workflows())
        all.push_back(workflowDestination(selection, workflow));
    if (const PlanPtr& plan = shown.plan()) {
        for (const InstanceId id : plan->instances.ids())
            all.push_back(jobDestination(selection, shownPath, *plan, id, plan->instances[id].runner.pool(),
                                         shown.run() ? shown.run()->statusOf(id) : Status::None));
    }
    for (const Run& run : loader.runs().runs())
        all.push_back(runDestination(selection, run, now));
    for (const WorkflowEntry& workflow : context.live.workflows()) {
        if (workflow.path != shownPath && workflow.latestRun)
            all.push_back(runDestination(selection, *workflow.latestRun, now));
        if (workflow.path == shownPath || !workflow.plan)
            continue;
        const QString subtitle = u"in "_s + workflow.title;
        for (const InstanceId id : workflow.plan->instances.ids())
            all.push_back(jobDestination(selection, workflow.path, *workflow.plan, id, subtitle, Status::None));
    }
    return all;
}

} // namespace signalbox
