#include "views/pipelines/CompareTab.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "views/pipelines/RunPicker.h"
#include "views/widgets/GroupedTable.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

namespace signalbox {

CompareTab::CompareTab(const Context& context, const Shown& shown, const PipelineLoader& loader)
    : PipelineTab(context, shown)
    , m_loader(loader)
    , m_table(new GroupedTable(u"Changes between the runs"_s, {u"Job"_s, u"That run"_s, u"This run"_s, u"Change"_s}))
    , m_picker(new Button({}, Button::Kind::Picker, [this] { pick(); }))
    , m_about(new Label({}, Font::Body, Tone::Muted))
    , m_poller(context.live)
{
    m_table->stretchFirstColumn({150, 150, 90});
    auto* controls = rowOf({m_picker, m_about, nullptr}, 12);
    controls->addStrut(30);
    compose(controls, m_table);
    selectJobsIn(*m_table);
    connect(m_table, &GroupedTable::opened, this, &CompareTab::openIfGone);
    connect(&loader.runs(), &RunList::changed, this, &CompareTab::refreshIfVisible);
}

void CompareTab::refresh()
{
    const BoundRunPtr& run = m_shown.run();
    m_picker->setVisible(run != nullptr);
    m_picker->setLabel(u"Compare with…"_s);
    m_about->clear();
    if (!run)
        return showNoRun(u"Two runs are compared for jobs that newly fail, were fixed, got slower, came or went."_s);

    const std::optional<RunId> wanted = otherRun();
    if (!wanted && !m_loader.runs().isLoading())
        return m_state->showEmpty(u"No earlier run is at hand"_s,
                                  u"Any run of this workflow can be compared with this one."_s,
                                  {{u"Choose a run…"_s, [this] { pick(); }}});
    if (wanted && wanted != m_loading)
        load(*wanted);
    if (!wanted || !m_other)
        return m_state->showLoading(u"Loading the other run…"_s);
    if (!*m_other)
        return m_state->showFailure(m_other->failure(),
                                    m_context.stepsAfter(m_other->failure(), [this] { m_poller.refresh(); }));

    const BoundRun& other = ***m_other;
    const Entry about = runEntry(other.run, m_context.live.project()->now());
    m_picker->setLabel(u"Compared with run %1"_s.arg(other.run.number));
    m_about->setText(QStringList{statusName(other.run.status()), about.subtitle, about.detail}.join(u" · "_s));
    std::vector<TableGroup> groups = changeGroups(other, *run, std::bind_front(&Shown::matchesFilter, &m_shown));
    if (groups.empty() && !m_shown.filter().isEmpty())
        return showNoMatch();
    if (groups.empty())
        return m_state->showEmpty(u"No difference"_s,
                                  u"Every job that has ended fared the same in both runs, and took about as long."_s);
    m_table->setGroups(std::move(groups));
    m_state->showContent();
}

std::optional<RunId> CompareTab::otherRun() const
{
    const Run& shown = m_shown.run()->run;
    if (m_chosen && m_chosen->first == shown.workflowId && m_chosen->second != shown.id)
        return m_chosen->second;
    const Run* earlier = runBefore(shown, m_loader.runs().runs());
    return earlier ? std::optional(earlier->id) : std::nullopt;
}

void CompareTab::load(RunId run)
{
    m_loading = run;
    m_other.reset();
    m_poller.start(
        [run](Project& project, const Access& access) {
            return project.runs().bind(project.runs().load(run, {}, access), access);
        },
        [this](Result<BoundRunPtr> other) {
            if (other || !m_other || !*m_other)
                m_other = std::move(other);
            refreshIfVisible();
            return *m_other && !(**m_other)->run.isCompleted() ? Poller::Next::Later : Poller::Next::Never;
        });
}

void CompareTab::pick()
{
    const WorkflowId workflow = m_shown.run()->run.workflowId;
    auto* picker = new RunPicker(m_context.live, workflow, otherRun(), false, this);
    connect(picker, &RunPicker::runChosen, this, [this, workflow](RunId run) {
        m_chosen = {workflow, run};
        refreshIfVisible();
    });
    picker->popUpBelow(*m_picker);
}

void CompareTab::openIfGone(const QString& key)
{
    const JobId job{key.toLongLong()};
    if (m_other && *m_other && (**m_other)->findRow(job))
        m_context.selection.showJob(m_context.selection.place().workflow, (**m_other)->run.id, job);
}

} // namespace signalbox
