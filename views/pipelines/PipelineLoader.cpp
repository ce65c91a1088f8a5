#include "views/pipelines/PipelineLoader.h"

#include "model/items/PipelineEntries.h"
#include "model/project/live/RunWatcher.h"

#include <QScopedValueRollback>

namespace signalbox {
namespace {

std::vector<WorkflowPtr> filesOf(const LiveProject& live)
{
    std::vector<WorkflowPtr> files;
    for (const WorkflowEntry& entry : live.workflows()) {
        if (entry.plan)
            files.push_back(entry.plan->workflow);
    }
    return files;
}

} // namespace

PipelineLoader::PipelineLoader(const Context& context, Shown& shown)
    : m_context(context)
    , m_shown(shown)
    , m_runs(context.live)
{
    connect(&context.selection, &Selection::changed, this, &PipelineLoader::update);
    connect(&context.live.watcher(), &RunWatcher::changed, this, &PipelineLoader::update);
    connect(&m_runs, &RunList::changed, this, &PipelineLoader::update);
    connect(&context.live, &LiveProject::workflowsChanged, this, [this] {
        if (m_event && filesOf(m_context.live) != m_eventFiles)
            planEvent();
        update();
    });
    connect(&context.live, &LiveProject::refreshRequested, this, [this] {
        m_lookedUpJob.reset();
        update();
    });
}

const WorkflowEntry* PipelineLoader::entry() const
{
    const QString& workflow = m_context.selection.place().workflow;
    return workflow.isEmpty() ? nullptr : m_context.live.findWorkflow(workflow);
}

bool PipelineLoader::awaitsRun() const
{
    const Place& place = m_context.selection.place();
    return (place.run || place.job) && !m_shown.run() && !runFailure();
}

std::optional<Failure> PipelineLoader::runFailure() const
{
    const Place& place = m_context.selection.place();
    if (place.job && place.job == m_lookedUpJob && m_lookUpFailure)
        return m_lookUpFailure;
    return place.run ? m_context.live.watcher().failure() : std::nullopt;
}

void PipelineLoader::setEvent(std::optional<Event> event)
{
    if (event)
        m_context.selection.showFile(m_context.selection.place().workflow);
    m_event = std::move(event);
    planEvent();
    update();
}

// Each step may change the selection or the watcher, which calls this again: then it starts over when it is through.
void PipelineLoader::update()
{
    m_isStale = true;
    if (m_isUpdating)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    while (std::exchange(m_isStale, false)) {
        if (m_event && m_context.selection.place().run) {
            m_event.reset();
            planEvent();
        }
        chooseWorkflow();
        chooseRun();
        show();
        completeJob();
        Q_EMIT changed();
    }
}

void PipelineLoader::chooseWorkflow()
{
    const Place& place = m_context.selection.place();
    const BoundRunPtr& watched = m_context.live.watcher().run();
    QString path = place.workflow;
    if (watched && watched->run.id == place.run && !entry())
        path = watched->run.path;
    else if (entry())
        path = entry()->path;
    else if (path.isEmpty() && !place.run && !place.job)
        path = firstWorkflowToShow(m_context.live.workflows());
    m_context.live.needPlan(path);
    m_context.selection.amend([&](Place& amended) { amended.workflow = path; });
}

void PipelineLoader::chooseRun()
{
    const WorkflowEntry* workflow = entry();
    m_runs.setFilter(workflow && workflow->listed ? std::optional(RunFilter{.workflow = workflow->listed->id})
                                                  : std::nullopt);

    const Place& place = m_context.selection.place();
    const bool mayMoveOn = place.run && place.run == m_presumedLatest && place.node.isEmpty();
    if (!workflow || place.fileOnly || place.job || m_event || (place.run && !mayMoveOn)) {
        m_presumedLatest.reset();
        return;
    }
    std::optional<Run> latest = workflow->latestRun;
    if (!m_runs.runs().empty() && (!latest || latest->createdAt < m_runs.runs().front().createdAt))
        latest = m_runs.runs().front();
    if (!latest)
        return;
    m_presumedLatest = m_runs.isLoading() ? std::optional(latest->id) : std::nullopt;
    m_context.selection.amend([&](Place& amended) { amended.run = latest->id; });
}

void PipelineLoader::show()
{
    const Place& place = m_context.selection.place();
    RunWatcher& watcher = m_context.live.watcher();
    if (place.run)
        watcher.watch(*place.run, place.attempt);
    else if (watcher.runId())
        watcher.clear();

    const auto outlook = std::ranges::find(m_outlooks, place.workflow,
                                           [](const WorkflowOutlook& each) { return each.plan->workflow->key.path; });
    if (watcher.run())
        m_shown.showRun(watcher.run());
    else if (outlook != m_outlooks.end())
        m_shown.showPlan(outlook->plan, m_event);
    else
        m_shown.showPlan(entry() ? entry()->plan : nullptr);
}

void PipelineLoader::completeJob()
{
    const Place& place = m_context.selection.place();
    const Shown::Selected found = m_shown.selected(place);
    if (place.job && !found.node && (!place.run || m_shown.run()))
        return lookUpJob(*place.job);
    if (!found.node || (place.run && !m_shown.run()))
        return;
    m_context.selection.amend([&](Place& amended) {
        amended.node = m_shown.plan()->nodes[*found.node].path;
        if (found.instance && amended.instance.isEmpty())
            amended.instance = m_shown.plan()->instances[*found.instance].key;
        amended.job = found.row ? std::optional(found.row->job.id) : std::nullopt;
    });
}

// The job alone was named, or it belongs to another attempt than the one shown.
void PipelineLoader::lookUpJob(JobId job)
{
    if (std::exchange(m_lookedUpJob, job) == job)
        return;
    m_lookUpFailure.reset();
    m_lookUp.start([project = m_context.live.project(),
                    job](const TaskContext& task) { return project->runs().job(job, {task.stop}); },
                   [this, job](const Result<Job>& found) {
                       if (!found)
                           m_lookUpFailure = found.failure();
                       else if (const Place before = m_context.selection.place(); before.job == job) {
                           m_context.selection.amend([&](Place& place) {
                               if (place.run != found->runId)
                                   place.workflow.clear();
                               else
                                   place.attempt = found->attempt;
                               place.run = found->runId;
                               place.fileOnly = false;
                           });
                           if (m_context.selection.place() != before)
                               m_lookedUpJob.reset();
                       }
                       update();
                   });
}

void PipelineLoader::planEvent()
{
    if (!m_event) {
        m_planning.cancel();
        m_outlooks.clear();
        return;
    }
    m_eventFiles = filesOf(m_context.live);
    m_planning.start(
        [project = m_context.live.project(), files = m_eventFiles, event = *m_event](const TaskContext& task) {
            return whatIf(files, project->files().calleeReader({task.stop}), event);
        },
        [this](Result<std::vector<WorkflowOutlook>> outlooks) {
            if (outlooks)
                m_outlooks = std::move(*outlooks);
            else
                m_context.desktop.say(outlooks.failure().message);
            update();
        });
}

} // namespace signalbox
