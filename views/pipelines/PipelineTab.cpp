#include "views/pipelines/PipelineTab.h"

#include "model/base/Text.h"
#include "views/widgets/GroupedTable.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QAction>

namespace signalbox {

PipelineTab::PipelineTab(const Context& context, const Shown& shown)
    : m_context(context)
    , m_shown(shown)
{
    connect(&shown, &Shown::changed, this, &PipelineTab::refreshIfVisible);
    connect(&shown, &Shown::filterChanged, this, &PipelineTab::refreshIfVisible);
}

void PipelineTab::compose(QLayout* controls, QWidget* content)
{
    m_state = new StateView(content);
    controls->setContentsMargins(theme::gap, 0, theme::gap, 0);
    auto* column = columnOf({}, theme::gap, {theme::pageMargin - theme::gap, 12, theme::gap, 0});
    column->addLayout(controls);
    column->addWidget(m_state, 1);
    setLayout(column);
    setFocusProxy(content);
}

void PipelineTab::refreshIfVisible()
{
    if (isVisible() && m_shown.plan())
        refresh();
}

void PipelineTab::showEvent(QShowEvent*)
{
    refreshIfVisible();
}

void PipelineTab::selectJobsIn(GroupedTable& table)
{
    const auto select = [this](const QString& key, bool opens) {
        const JobId job{key.toLongLong()};
        if (!m_shown.run() || !m_shown.run()->findRow(job))
            return;
        m_context.selection.go([&](Place& place) {
            const bool logOpen = place.logOpen || opens;
            if (place.job != job)
                place.clearJob();
            place.job = job;
            place.logOpen = logOpen;
        });
    };
    connect(&table, &GroupedTable::chosen, this, [select](const QString& key) { select(key, false); });
    connect(&table, &GroupedTable::opened, this, [select](const QString& key) { select(key, true); });
    connect(&table, &GroupedTable::menuRequested, &m_context.actions, &Actions::popUpForJob);
    connect(&m_context.selection, &Selection::changed, &table, [&table](const Place& place) {
        table.setCurrentKey(place.job ? QString::number(raw(*place.job)) : QString());
    });
}

void PipelineTab::showNoRun(const QString& purpose)
{
    if (m_context.selection.place().run)
        return m_state->showLoading(u"Waiting for the run…"_s);
    const QAction* pick = m_context.actions.find(u"pick.run"_s);
    std::vector<NextStep> steps;
    if (pick->isEnabled())
        steps.push_back({pick->iconText(), [this] { m_context.actions.trigger(u"pick.run"_s); }});
    else
        steps.push_back({u"Show the graph"_s, [this] { m_context.selection.showTab(Tab::Graph); }});
    m_state->showEmpty(u"No run is shown"_s, (purpose + u' ' + pick->statusTip()).trimmed(), steps);
}

void PipelineTab::showNoMatch()
{
    m_state->showEmpty(u"No job matches the filter"_s,
                       u"“%1” is in no job's name, runner or matrix values."_s.arg(m_shown.filter()),
                       {{u"Clear the filter"_s, [this] { m_context.actions.trigger(u"find.clear"_s); }}});
}

} // namespace signalbox
