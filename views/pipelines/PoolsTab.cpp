#include "views/pipelines/PoolsTab.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "views/widgets/GroupedTable.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

namespace signalbox {

PoolsTab::PoolsTab(const Context& context, const Shown& shown)
    : PipelineTab(context, shown)
    , m_table(new GroupedTable(u"Pools and their jobs"_s, {u"Pool and job"_s, u"Stage"_s, u"Ran on"_s, u"Time"_s}))
    , m_summary(new Label({}, Font::Body, Tone::Muted))
{
    m_table->stretchFirstColumn({80, 180, 84});
    compose(rowOf({m_summary, nullptr, new Button(context.actions.find(u"pane.pools"_s))}), m_table);

    Selection* selection = &context.selection;
    connect(m_table, &GroupedTable::chosen, this,
            [=, this](const QString& key) { selection->select(nodeOf(key), key); });
    connect(m_table, &GroupedTable::opened, this, [=, this](const QString& key) { selection->open(nodeOf(key), key); });
    connect(m_table, &GroupedTable::menuRequested, &context.actions, &Actions::popUpForJob);
    connect(selection, &Selection::changed, this,
            [this](const Place& place) { m_table->setCurrentKey(place.instance); });
}

void PoolsTab::refresh()
{
    const Plan& plan = *m_shown.plan();
    m_summary->setText(counted(m_shown.pools().size(), u"pool"_s) + u" for "_s
                       + counted(std::ssize(plan.instances), u"job"_s));
    std::vector<TableGroup> groups =
        poolGroups(plan, m_shown.run().get(), m_shown.pools(), std::bind_front(&Shown::matchesFilter, &m_shown),
                   m_context.live.project()->now());
    if (groups.empty())
        return showNoMatch();
    for (const int column : {2, 3})
        m_table->setColumnHidden(column, !m_shown.run());
    m_table->setGroups(std::move(groups));
    m_state->showContent();
}

QString PoolsTab::nodeOf(const QString& instanceKey) const
{
    const std::optional<NodeId> node = m_shown.selected({.instance = instanceKey}).node;
    return node ? m_shown.plan()->nodes[*node].path : QString();
}

} // namespace signalbox
