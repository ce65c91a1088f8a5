#include "model/plan/GridChoices.h"

#include "model/base/Text.h"

namespace signalbox {
namespace {

QString titleWithCallers(const Plan& plan, NodeId id)
{
    const PlanNode& node = plan.nodes[id];
    return node.parent ? titleWithCallers(plan, *node.parent) + u" / "_s + node.title : node.title;
}

bool liesWithin(const Plan& plan, std::optional<NodeId> node, NodeId call)
{
    while (node && node != call)
        node = plan.nodes[*node].parent;
    return node.has_value();
}

} // namespace

std::vector<GridChoice> gridChoices(const Plan& plan)
{
    std::vector<GridChoice> choices;
    for (const GridId id : plan.grids.ids()) {
        const Grid& grid = plan.grids[id];
        const PlanNode& first = plan.nodes[grid.nodes.front()];
        if (grid.kind == Grid::Kind::Inferred)
            choices.push_back(
                {u'*' + first.path,
                 first.parent ? titleWithCallers(plan, *first.parent) + u" / "_s + grid.title : grid.title,
                 grid.nodes.front(), id});
        else if (!grid.inherited)
            choices.push_back({first.path, titleWithCallers(plan, grid.nodes.front()), grid.nodes.front(), id});
    }
    for (const NodeId id : plan.nodes.ids()) {
        const PlanNode& node = plan.nodes[id];
        if (!node.decidedBy.isEmpty() && (!node.grid || plan.grids[*node.grid].inherited))
            choices.push_back({node.path, titleWithCallers(plan, id), id});
    }
    // Instances are in the order of the file, with each call's jobs in its place.
    std::ranges::stable_sort(choices, {},
                             [&](const GridChoice& choice) { return plan.nodes[choice.node].instances.front(); });
    return choices;
}

std::optional<std::size_t> choiceShowing(const std::vector<GridChoice>& choices, const Plan& plan, NodeId node)
{
    const auto first = [&](const auto& fits) {
        const auto found = std::ranges::find_if(choices, fits);
        return found == choices.end() ? std::nullopt : std::optional<std::size_t>(found - choices.begin());
    };
    for (std::optional<NodeId> above = node; above; above = plan.nodes[*above].parent) {
        const auto isOwn = [&](const GridChoice& choice) { return choice.key == plan.nodes[*above].path; };
        const auto isFamily = [&](const GridChoice& choice) {
            return choice.grid && std::ranges::count(plan.grids[*choice.grid].nodes, *above) > 0;
        };
        if (const auto found = first(isOwn) ? first(isOwn) : first(isFamily))
            return found;
    }
    return first([&](const GridChoice& choice) { return liesWithin(plan, choice.node, node); });
}

QString gridProvenance(const Plan& plan, const Grid& grid)
{
    const PlanNode& node = plan.nodes[grid.nodes.front()];
    switch (grid.kind) {
    case Grid::Kind::Inferred:
        return u"Inferred from %1 that are written out one by one."_s.arg(counted(std::ssize(grid.nodes), u"job"_s));
    case Grid::Kind::Passed:
        return u"Passed to %1 as JSON%2."_s.arg(node.file->key.fileName(),
                                                grid.presumed ? u", and presumed: a step on the way may change it"_s
                                                              : QString());
    case Grid::Kind::Observed:
        return u"Rebuilt from the names of this run's jobs."_s;
    case Grid::Kind::Declared:
        break;
    }
    return grid.presumed ? u"Presumed: an include or exclude entry depends on the event."_s : QString();
}

} // namespace signalbox
