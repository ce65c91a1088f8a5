#include "views/pipelines/Shown.h"

#include "views/shell/Selection.h"

#include <set>

namespace signalbox {

void Shown::showPlan(PlanPtr plan, std::optional<Event> event)
{
    replace(std::move(plan), nullptr, std::move(event));
}

void Shown::showRun(BoundRunPtr run)
{
    PlanPtr plan = run->plan;
    replace(std::move(plan), std::move(run), {});
}

void Shown::replace(PlanPtr plan, BoundRunPtr run, std::optional<Event> event)
{
    if (plan == m_plan && run == m_run)
        return;
    // Receivers may still point into the old ones until they have heard of the new.
    const PlanPtr oldPlan = std::exchange(m_plan, std::move(plan));
    const BoundRunPtr oldRun = std::exchange(m_run, std::move(run));
    m_event = std::move(event);

    std::set<QString> pools;
    if (m_plan) {
        for (const Instance& instance : m_plan->instances)
            pools.insert(instance.runner.pool());
    }
    pools.erase(QString());
    m_pools = QStringList(pools.begin(), pools.end());
    Q_EMIT changed();
}

void Shown::setFilter(const QString& filter)
{
    if (std::exchange(m_filter, filter) == filter)
        return;
    m_filterWords = filter.split(u' ', Qt::SkipEmptyParts);
    Q_EMIT filterChanged();
}

void Shown::setColorsByPool(bool colorsByPool)
{
    if (std::exchange(m_colorsByPool, colorsByPool) != colorsByPool)
        Q_EMIT colorsByPoolChanged();
}

Shown::Selected Shown::selected(const Place& place) const
{
    Selected found;
    if (!m_plan)
        return found;
    if (!place.instance.isEmpty())
        found.instance = m_plan->findInstance(place.instance);
    if (!place.node.isEmpty())
        found.node = m_plan->findNode(place.node);
    if (m_run && place.job && !found.instance) {
        found.row = m_run->findRow(*place.job);
        if (found.row && found.row->instances.size() == 1)
            found.instance = found.row->instances.front();
        else if (found.row && found.row->node)
            found.node = found.row->node;
    }
    if (found.instance && !found.node)
        found.node = m_plan->instances[*found.instance].node;
    if (found.node && !found.instance) {
        const PlanNode& node = m_plan->nodes[*found.node];
        if (!node.isOpenCall() && node.instances.size() == 1)
            found.instance = node.instances.front();
    }
    if (m_run && found.instance && !found.row)
        found.row = m_run->rowOf(*found.instance);
    return found;
}

QString Shown::nameOf(const Selected& job) const
{
    if (job.row && job.row->fit != BoundRow::Fit::Unexpanded)
        return job.row->job.name;
    const PlanNode& node = m_plan->nodes[*job.node];
    return job.instance && node.decidedBy.isEmpty() ? m_plan->instances[*job.instance].name : node.title;
}

bool Shown::matchesFilter(InstanceId id) const
{
    if (m_filterWords.isEmpty())
        return true;
    const Instance& instance = m_plan->instances[id];
    QStringList texts = instance.runner.labels;
    texts << instance.name << m_plan->nodes[instance.node].path << instance.runner.group << instance.matrix.toLabel();
    if (const BoundRow* row = m_run ? m_run->rowOf(id) : nullptr)
        texts << row->job.name << row->job.runnerName << row->job.labels << statusName(row->job.status());
    const QString all = texts.join(u'\n');
    return std::ranges::all_of(m_filterWords,
                               [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

} // namespace signalbox
