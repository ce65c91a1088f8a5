#include "views/pipelines/PipelineCommands.h"

#include "model/base/Text.h"
#include "model/project/live/RunWatcher.h"
#include "model/run/RunTimes.h"
#include "views/pipelines/PipelineDestinations.h"
#include "views/whatif/DispatchDialog.h"

namespace signalbox {

PipelineCommands::PipelineCommands(const Context& context, const Shown& shown, const PipelineLoader& loader,
                                   QWidget* screen)
    : m_context(context)
    , m_shown(shown)
    , m_loader(loader)
    , m_screen(screen)
{
    addWorkflowCommands();
    addRunCommand(
        u"run.rerunJob"_s, u"Re-run this job…"_s, [this](const BoundRun& run, int latest, const ActionContext& facts) {
            const BoundRow* row = selected().row;
            return row ? rerunJobAction(run, latest, row->job.id, facts) : RunAction{.whyNot = whyNotListed()};
        });
    addRunCommand(u"run.rerunFailed"_s, u"Re-run failed…"_s, rerunFailedAction);
    addRunCommand(u"run.rerunAll"_s, u"Re-run all…"_s, rerunAllAction);
    addRunCommand(u"run.cancel"_s, u"Cancel run…"_s, cancelAction);
    addJobCommands();
    context.finder.add(this, [this] { return pipelineDestinations(m_context, m_shown, m_loader); });
}

QString PipelineCommands::mainAction() const
{
    if (const BoundRunPtr& bound = m_shown.run(); bound && bound->run.status() != Status::Passed) {
        if (!bound->run.isCompleted())
            return u"run.cancel"_s;
        return RunTally(*bound).counts.contains(Status::Failed) ? u"run.rerunFailed"_s : u"run.rerunAll"_s;
    }
    if (whyNoDispatch().isEmpty())
        return u"start.dispatch"_s;
    return m_shown.run() ? u"run.rerunAll"_s : QString();
}

void PipelineCommands::addWorkflowCommands()
{
    Actions& actions = m_context.actions;
    const auto path = [this] { return m_context.selection.place().workflow; };
    actions.add(this,
                {.id = u"pick.file"_s,
                 .text = u"Show the file without a run"_s,
                 .menu = Menu::Run,
                 .run = [this, path] { m_context.selection.showFile(path()); },
                 .whyNot =
                     [this] {
                         return unless(m_loader.entry() && m_loader.entry()->hasFile,
                                       u"This workflow has no file here."_s);
                     }});
    actions.add(
        this,
        {.id = u"start.dispatch"_s,
         .text = u"Run workflow…"_s,
         .menu = Menu::Run,
         .run = [this] { (new DispatchDialog(m_context.live, m_loader.entry()->plan->workflow, m_screen))->open(); },
         .whyNot = [this] { return whyNoDispatch(); }});
    actions.add(this,
                {.id = u"workflow.copy"_s,
                 .text = u"Copy the workflow's path"_s,
                 .menu = Menu::Edit,
                 .run = [this, path] { m_context.desktop.copy(path(), u"Path"_s); },
                 .whyNot = [path] { return unless(!path().isEmpty(), u"No workflow is selected."_s); }});
    actions.add(this,
                {.id = u"workflow.web"_s,
                 .text = u"Open the run on GitHub"_s,
                 .menu = Menu::Run,
                 .run = [this] { m_context.desktop.openLink(m_shown.run()->run.url); },
                 .whyNot = [this] { return unless(bool(m_shown.run()), u"No run is shown."_s); }});
}

void PipelineCommands::addRunCommand(const QString& id, const QString& text, const RunActionMaker& make)
{
    const auto present = [this, make] {
        LiveProject& live = m_context.live;
        return m_shown.run() ? make(*m_shown.run(), live.watcher().latestAttempt(), live.actionContext())
                             : RunAction{.whyNot = u"No run is shown."_s};
    };
    const auto ask = [this, present] {
        const RunAction action = present();
        confirm(m_screen, {.title = action.label + u'?', .text = action.question, .yes = action.label},
                [&live = m_context.live, action] { live.perform(action); });
    };
    m_context.actions.add(this, {.id = id, .text = text, .menu = Menu::Run, .run = ask, .whyNot = [present] {
                                     return present().whyNot;
                                 }});
}

void PipelineCommands::addJobCommands()
{
    Actions& actions = m_context.actions;
    Selection& selection = m_context.selection;
    const auto notListed = [this] { return whyNotListed(); };
    const auto noJob = [this] { return unless(selected().node.has_value(), u"No job is selected."_s); };
    actions.add(this,
                {.id = u"job.log"_s,
                 .text = u"Show the job's log"_s,
                 .menu = Menu::View,
                 .shortcut = Qt::CTRL | Qt::Key_L,
                 .run =
                     [&selection] {
                         selection.go([](Place& place) {
                             place.logOpen = !place.logOpen || place.screen != Screen::Pipelines;
                             place.screen = Screen::Pipelines;
                         });
                     },
                 .whyNot = notListed,
                 .isOn = [&selection] { return selection.place().logOpen && selection.place().job; }});
    actions.add(this,
                {.id = u"job.source"_s,
                 .text = u"Go to the job's definition"_s,
                 .menu = Menu::Go,
                 .shortcut = Qt::CTRL | Qt::Key_U,
                 .run = [&selection] { selection.showSource({}, 0); },
                 .whyNot =
                     [this, noJob] {
                         const auto node = selected().node;
                         return node ? unless(m_shown.plan()->nodes[*node].job, u"This job is not in the file."_s)
                                     : noJob();
                     }});
    actions.add(this,
                {.id = u"job.runner"_s,
                 .text = u"Go to the job's runner"_s,
                 .menu = Menu::Go,
                 .run =
                     [this, &selection] {
                         const Job job = selected().row->job;
                         selection.showRunners(poolName(job.labels), job.runnerName);
                     },
                 .whyNot =
                     [this] {
                         const BoundRow* row = selected().row;
                         return row ? unless(!row->job.runnerName.isEmpty(), u"No runner has taken this job."_s)
                                    : whyNotListed();
                     }});
    actions.add(this,
                {.id = u"job.web"_s,
                 .text = u"Open the job on GitHub"_s,
                 .menu = Menu::Go,
                 .run = [this] { m_context.desktop.openLink(selected().row->job.url); },
                 .whyNot = notListed});
    actions.add(this,
                {.id = u"job.copy"_s,
                 .text = u"Copy the job's name"_s,
                 .menu = Menu::Edit,
                 .run = [this] { m_context.desktop.copy(m_shown.nameOf(selected()), u"Name"_s); },
                 .whyNot = noJob});
}

QString PipelineCommands::whyNoDispatch() const
{
    const WorkflowEntry* entry = m_loader.entry();
    if (!m_context.live.project()->hasRepository())
        return u"These files belong to no repository on GitHub."_s;
    return unless(entry && entry->plan && entry->plan->workflow->trigger(u"workflow_dispatch"),
                  u"This workflow has no workflow_dispatch trigger."_s);
}

QString PipelineCommands::whyNotListed() const
{
    if (!m_shown.run())
        return u"No run is shown."_s;
    const Shown::Selected job = selected();
    return unless(job.row, job.instance ? u"GitHub has not listed this job."_s : u"No single job is selected."_s);
}

} // namespace signalbox
