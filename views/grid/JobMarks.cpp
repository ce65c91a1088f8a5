#include "views/grid/JobMarks.h"

#include "graph/CardText.h"
#include "model/base/Text.h"
#include "model/plan/GridTable.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Selection.h"

namespace signalbox {

JobMarks::JobMarks(const Shown& shown, const Place& place, Time now)
    : m_plan(shown.plan())
    , m_run(shown.run())
    , m_now(now)
{
    const Shown::Selected selected = shown.selected(place);
    m_node = selected.node;
    m_instance = selected.instance;
    m_pools = shown.pools();
    m_colorsByPool = shown.colorsByPool();
    if (!shown.filter().isEmpty()) {
        for (const InstanceId instance : m_plan->instances.ids())
            m_matches.push_back(shown.matchesFilter(instance));
    }
    for (const Grid& grid : m_plan->grids) {
        const auto cell =
            std::ranges::find_if(grid.cells, [&](const GridCell& each) { return isSelected(each, grid); });
        if (grid.family && cell != grid.cells.end()) {
            m_laneFamily = grid.family;
            m_lanePosition = cell->position;
        }
    }
}

bool JobMarks::holdsSelection(std::span<const InstanceId> instances) const
{
    return m_instance && std::ranges::find(instances, *m_instance) != instances.end();
}

bool JobMarks::isSelected(const GridCell& cell, const Grid& grid) const
{
    return holdsSelection(cell.instances) || (grid.kind == Grid::Kind::Inferred && cell.node == m_node);
}

bool JobMarks::isInLane(const GridCell& cell, const Grid& grid) const
{
    return grid.family && grid.family == m_laneFamily && cell.position == m_lanePosition;
}

bool JobMarks::passesFilter(std::span<const InstanceId> instances) const
{
    return m_matches.empty() || std::ranges::any_of(instances, [&](InstanceId id) { return m_matches[id]; });
}

std::optional<int> JobMarks::poolOf(std::span<const InstanceId> instances) const
{
    const qsizetype position =
        instances.empty() ? -1 : m_pools.indexOf(m_plan->instances[instances.back()].runner.pool());
    return position < 0 ? std::nullopt : std::optional(static_cast<int>(position));
}

bool JobMarks::isUndecided(std::span<const InstanceId> instances) const
{
    const auto mayRun = [&](InstanceId id) { return !m_plan->instances[id].decision.runs; };
    const auto runs = [&](InstanceId id) { return m_plan->instances[id].decision.runs == true; };
    return m_plan->trigger && std::ranges::any_of(instances, mayRun) && std::ranges::none_of(instances, runs);
}

QString JobMarks::describe(const QString& title, std::span<const InstanceId> instances) const
{
    const Instance* sole = instances.size() == 1 ? &m_plan->instances[instances.front()] : nullptr;
    QStringList lines{sole ? sole->name : u"%1, %2"_s.arg(title, counted(std::ssize(instances), u"job"_s))};
    if (m_run)
        lines << describeProgress(progress(instances));
    const BoundRow* row = sole && m_run ? m_run->rowOf(instances.front()) : nullptr;
    const QString pool = poolSummary(*m_plan, {instances.begin(), instances.end()});
    lines << (row && !row->job.runnerName.isEmpty() ? u"%1, on %2"_s.arg(pool, row->job.runnerName) : pool);
    if (sole && !m_run)
        lines << sole->decision.reason;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString JobMarks::describe(const GridCell& cell, const Grid& grid) const
{
    const QString place = describeCell(grid, cell);
    if (cell.mark == GridCell::Mark::Excluded)
        return place + u"\nexcluded"_s;
    QStringList lines{describe(m_plan->nodes[cell.node].title, cell.instances), place, describeExtras(cell),
                      cell.mark == GridCell::Mark::Added ? u"added by include"_s : QString()};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

void JobMarks::choose(Selection& selection, std::span<const InstanceId> instances, bool opens) const
{
    if (instances.empty())
        return;
    // Selecting may replace these marks, so nothing of them is used after.
    const Instance instance = m_plan->instances[mostTelling(run(), instances)];
    const QString path = m_plan->nodes[instance.node].path;
    opens ? selection.open(path, instance.key) : selection.select(path, instance.key);
}

} // namespace signalbox
