#include "model/base/Text.h"
#include "model/plan/Grids.h"
#include "model/plan/SiblingAxes.h"

#include <array>
#include <map>
#include <set>
#include <span>

namespace signalbox {
namespace {

constexpr std::size_t fewestInFamily = 4;

class FamilyFinder {
public:
    FamilyFinder(const Plan& plan, int& nextFamily)
        : m_plan(plan)
        , m_nextFamily(nextFamily)
    {
    }

    std::vector<Grid> find(const std::vector<NodeId>& siblings)
    {
        const Workflow& file = *m_plan.nodes[siblings.front()].file;
        QHash<NodeId, int> depths;
        for (const int position : file.jobOrder) {
            int depth = 0;
            for (const NodeId need : m_plan.nodes[siblings[position]].needs)
                depth = std::max(depth, depths.value(need) + 1);
            depths.insert(siblings[position], depth);
        }
        // Jobs at one depth cannot wait for each other, so folding them never ties the graph in a knot.
        std::map<std::pair<int, Stage>, std::vector<NodeId>> peers;
        for (const NodeId id : std::span(siblings).first(file.jobs.size()))
            peers[{depths.value(id), m_plan.nodes[id].stage}].push_back(id);
        for (const auto& [key, jobs] : peers)
            fold(jobs, 0);
        return std::move(m_grids);
    }

private:
    /// Tries the jobs as one family, and failing that as ever smaller ones.
    void fold(const std::vector<NodeId>& jobs, std::size_t splits)
    {
        using KeyOf = QString (*)(const JobDefinition&);
        static constexpr std::array<KeyOf, 4> splitters{
            [](const JobDefinition& job) { return job.id.sliced(job.id.lastIndexOf(u'-') + 1); },
            [](const JobDefinition& job) { return job.id.left(job.id.indexOf(u'-')); },
            shapeOf,
            [](const JobDefinition& job) { return job.needs.join(u' '); },
        };
        if (jobs.size() < fewestInFamily || tryFamily(jobs))
            return;
        for (; splits < splitters.size(); ++splits) {
            std::map<QString, std::vector<NodeId>> groups;
            for (const NodeId job : jobs)
                groups[splitters[splits](*m_plan.nodes[job].job)].push_back(job);
            // A split helps only if it keeps most jobs in company.
            std::size_t inCompany = 0;
            for (const auto& [key, group] : groups)
                inCompany += group.size() >= fewestInFamily ? group.size() : 0;
            if (groups.size() < 2 || inCompany * 2 < jobs.size())
                continue;
            for (const auto& [key, group] : groups)
                fold(group, splits + 1);
            return;
        }
    }

    bool tryFamily(const std::vector<NodeId>& jobs)
    {
        std::optional<Grid> grid = followingLanes(jobs);
        if (!grid)
            grid = findSiblingGrid(m_plan, jobs);
        if (!grid)
            return false;
        if (!grid->family)
            grid->family = m_nextFamily++;
        for (std::size_t cell = 0; cell < jobs.size(); ++cell)
            m_places.insert(jobs[cell], {m_grids.size(), cell});
        m_grids.push_back(std::move(*grid));
        return true;
    }

    /// Jobs that each wait for a cell of their own in one family take that cell's position.
    std::optional<Grid> followingLanes(const std::vector<NodeId>& jobs) const
    {
        Grid grid = unplacedGrid(m_plan, jobs);
        std::set<std::vector<int>> taken;
        for (GridCell& cell : grid.cells) {
            for (const NodeId need : m_plan.nodes[cell.node].needs) {
                const auto place = m_places.find(need);
                if (place == m_places.end())
                    continue;
                const Grid& upstream = m_grids[place->first];
                const std::vector<int>& position = upstream.cells[place->second].position;
                if ((grid.family && grid.family != upstream.family)
                    || (!cell.position.empty() && cell.position != position))
                    return std::nullopt;
                if (!grid.family)
                    grid.axes = upstream.axes;
                grid.family = upstream.family;
                cell.position = position;
            }
            if (cell.position.empty() || !taken.insert(cell.position).second)
                return std::nullopt;
        }
        return grid;
    }

    const Plan& m_plan;
    int& m_nextFamily;
    std::vector<Grid> m_grids;
    /// Each folded job's grid and cell.
    QHash<NodeId, std::pair<std::size_t, std::size_t>> m_places;
};

} // namespace

std::vector<Grid> inferGrids(const Plan& plan, const std::vector<NodeId>& siblings, int& nextFamily)
{
    if (siblings.size() < fewestInFamily || !plan.nodes[siblings.front()].file)
        return {};
    return FamilyFinder(plan, nextFamily).find(siblings);
}

} // namespace signalbox
