#include "views/pipelines/PipelineHeader.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "model/project/live/RunWatcher.h"
#include "model/run/RunTimes.h"
#include "views/pipelines/RunPicker.h"
#include "views/widgets/Input.h"

#include <QMenu>

namespace signalbox {

PipelineHeader::PipelineHeader(const Context& context, const Shown& shown, const PipelineLoader& loader)
    : m_context(context)
    , m_shown(shown)
    , m_loader(loader)
    , m_branch(new Pill)
    , m_run(new Button({}, Button::Kind::Picker, [this] { m_context.actions.trigger(u"pick.run"_s); }))
    , m_attempt(new Button({}, Button::Kind::Picker, [this] { pickAttempt(); }))
    , m_generated(new Pill)
{
    m_branch->setMaximumWidth(220);
    m_run->setObjectName(u"runPicker"_s);
    m_run->setToolTip(u"Choose a run  Ctrl+R"_s);
    m_attempt->setObjectName(u"attemptPicker"_s);
    for (QWidget* pill : std::initializer_list<QWidget*>{m_branch, m_run, m_attempt, m_generated})
        addPill(pill);
    context.actions.add(this,
                        {.id = u"pick.run"_s,
                         .text = u"Choose a run…"_s,
                         .menu = Menu::Run,
                         .shortcut = Qt::CTRL | Qt::Key_R,
                         .run = [this] { pickRun(); },
                         .whyNot = [this] { return whyNoRuns(); }});
    connect(&loader, &PipelineLoader::changed, this, &PipelineHeader::refresh);
    connect(&context.live.watcher(), &RunWatcher::detailsChanged, this, &PipelineHeader::refresh);
    refresh();
}

void PipelineHeader::refresh()
{
    const WorkflowEntry* entry = m_loader.entry();
    const BoundRunPtr& bound = m_shown.run();
    const Workflow* file = m_shown.plan() ? m_shown.plan()->workflow.get() : nullptr;
    setTitle(entry ? entry->title : file ? file->title() : bound ? bound->run.name : u"Pipelines"_s);
    setStatus(bound ? bound->run.status() : Status::None);
    setSubtitle(summary());

    if (m_loader.whatIfEvent())
        m_branch->set(u"what if: "_s + m_loader.whatIfEvent()->name, Tone::Flaky);
    else
        m_branch->set(bound ? bound->run.branch : QString(), Tone::Accent);
    m_run->setLabel(bound ? u"run %1"_s.arg(bound->run.number) : m_loader.awaitsRun() ? u"run …"_s : u"no run"_s);
    m_run->setVisible(whyNoRuns().isEmpty());

    const int attempts = bound ? m_context.live.watcher().latestAttempt() : 1;
    m_attempt->setVisible(attempts > 1);
    if (bound)
        m_attempt->setLabel(u"attempt %1 of %2"_s.arg(bound->run.attempt).arg(attempts));
    m_generated->set(file && file->isGenerated ? u"generated"_s : QString(), Tone::Muted);
    m_generated->setToolTip(
        plainTooltip(file && !file->generator.isEmpty() ? u"Written by "_s + file->generator : QString()));
}

QString PipelineHeader::summary() const
{
    const Time now = m_context.live.project()->now();
    if (const BoundRunPtr& run = m_shown.run()) {
        const auto left = estimateTimeLeft(*run, *m_context.live.watcher().history(), now);
        const QString time = left ? left->describe()
            : run->run.isCompleted()
            ? u"took %1 · %2"_s.arg(formatDuration(elapsed(*run, now)), formatAgo(run->run.startedAt, now))
            : u"started "_s + formatAgo(run->run.startedAt, now);
        return RunTally(*run).describe() + u" · "_s + time;
    }
    if (m_loader.awaitsRun())
        return u"Loading the run…"_s;
    const PlanPtr& plan = m_shown.plan();
    if (!plan)
        return m_context.selection.place().workflow;
    if (!plan->trigger)
        return describePlan(*plan);
    if (plan->trigger->runs == false)
        return u"Would not start: "_s + plan->trigger->reason;
    return (plan->trigger->runs ? u"Would start: "_s : u"If it starts: "_s) + describeDecisions(*plan);
}

QString PipelineHeader::whyNoRuns() const
{
    if (!m_context.live.project()->hasRepository())
        return u"These files belong to no repository on GitHub, so they have no runs."_s;
    return unless(m_shown.run() || (m_loader.entry() && m_loader.entry()->listed),
                  u"GitHub has not listed this workflow."_s);
}

void PipelineHeader::pickRun()
{
    m_context.selection.showScreen(Screen::Pipelines);
    const WorkflowEntry* entry = m_loader.entry();
    const Place& place = m_context.selection.place();
    const WorkflowId workflow = m_shown.run() ? m_shown.run()->run.workflowId : entry->listed->id;
    auto* picker = new RunPicker(m_context.live, workflow, place.run, entry && entry->hasFile, this);
    connect(picker, &RunPicker::runChosen, this,
            [this, path = place.workflow](RunId run) { m_context.selection.showRun(path, run); });
    connect(picker, &RunPicker::fileChosen, this,
            [this, path = place.workflow] { m_context.selection.showFile(path); });
    picker->popUpBelow(*m_run);
}

void PipelineHeader::pickAttempt()
{
    if (!m_shown.run())
        return;
    const Run& run = m_shown.run()->run;
    const int latest = m_context.live.watcher().latestAttempt();
    QMenu* menu = transientMenu(this);
    for (int attempt = latest; attempt >= 1; --attempt) {
        const auto wanted = attempt == latest ? std::nullopt : std::optional(attempt);
        QAction* action = menu->addAction((wanted ? u"Attempt %1"_s : u"Attempt %1, the latest"_s).arg(attempt), this,
                                          [this, wanted, id = run.id, path = m_context.selection.place().workflow] {
                                              m_context.selection.showRun(path, id, wanted);
                                          });
        action->setCheckable(true);
        action->setChecked(attempt == run.attempt);
    }
    menu->popup(m_attempt->mapToGlobal(QPoint(0, m_attempt->height() + 6)));
}

} // namespace signalbox
