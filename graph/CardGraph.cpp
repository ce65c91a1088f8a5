#include "graph/CardGraph.h"

#include <QBitArray>

namespace signalbox {
namespace {

// Above this many cards, the inside of each call is more noise than help.
constexpr std::ptrdiff_t mostCardsWhenOpen = 28;

class CardGraphBuilder {
public:
    CardGraphBuilder(const Plan& plan, const Folding& folding, bool opensCalls)
        : m_plan(plan)
        , m_folding(folding)
        , m_opensCalls(opensCalls)
    {
        m_graph.cardOfNode.resize(plan.nodes.size());
        QHash<int, QString> familyKeys;
        for (const GridId id : plan.grids.ids()) {
            const Grid& grid = plan.grids[id];
            if (!grid.family)
                continue;
            if (!familyKeys.contains(*grid.family))
                familyKeys.insert(*grid.family, u'*' + plan.nodes[grid.nodes.front()].path);
            for (const NodeId node : grid.nodes)
                m_memberships.insert(node, {id, familyKeys.value(*grid.family)});
        }
    }

    CardGraph build()
    {
        m_graph.roots = addCards(m_plan.roots, std::nullopt);
        return std::move(m_graph);
    }

private:
    struct Membership {
        GridId grid;
        QString foldKey;
    };

    bool isOpen(const QString& key, bool byDefault) const
    {
        return m_folding.choices.value(key, m_folding.fallback.value_or(byDefault));
    }

    std::vector<CardId> addCards(const std::vector<NodeId>& siblings, std::optional<CardId> parent)
    {
        std::vector<CardId> cards;
        for (const NodeId node : siblings) {
            const auto membership = m_memberships.constFind(node);
            const bool isFolded = membership != m_memberships.constEnd() && !isOpen(membership->foldKey, false);
            if (isFolded && m_plan.grids[membership->grid].nodes.front() != node)
                continue;
            GraphCard card = isFolded ? familyCard(*membership) : jobCard(node);
            if (card.foldKey.isEmpty() && membership != m_memberships.constEnd())
                card.foldKey = membership->foldKey;
            card.parent = parent;
            const CardId id = cards.emplace_back(m_graph.cards.add(card));
            for (const NodeId each : card.nodes)
                claim(each, id);
            if (card.kind == GraphCard::Kind::OpenCall) {
                std::vector<CardId> children = addCards(m_plan.nodes[soleDescendant(m_plan, node)].children, id);
                m_graph.cards[id].children = std::move(children);
            }
        }
        link(cards);
        return cards;
    }

    void claim(NodeId node, CardId card)
    {
        m_graph.cardOfNode[node] = card;
        for (const NodeId child : m_plan.nodes[node].children)
            claim(child, card);
    }

    GraphCard familyCard(const Membership& membership) const
    {
        const Grid& grid = m_plan.grids[membership.grid];
        const PlanNode& first = m_plan.nodes[grid.nodes.front()];
        GraphCard card{GraphCard::Kind::Family, u'*' + first.path, grid.title, first.stage, grid.nodes, {},
                       membership.grid,         membership.foldKey};
        for (const GridCell& cell : grid.cells)
            card.instances.insert(card.instances.end(), cell.instances.begin(), cell.instances.end());
        return card;
    }

    GraphCard jobCard(NodeId id) const
    {
        const PlanNode& node = m_plan.nodes[id];
        const PlanNode& innermost = m_plan.nodes[soleDescendant(m_plan, id)];
        GraphCard card{GraphCard::Kind::Job, node.path, node.title, node.stage, {id}, node.instances, innermost.grid};
        // A job that only inherits its cells shows the call's grid, which also knows what was excluded.
        for (const PlanNode* above = &innermost;
             above != &node && (!card.grid || m_plan.grids[*card.grid].inherited);) {
            above = &m_plan.nodes[*above->parent];
            card.grid = above->grid;
        }
        if (!innermost.isOpenCall())
            return card;
        card.foldKey = node.path;
        card.kind = isOpen(node.path, m_opensCalls) ? GraphCard::Kind::OpenCall : GraphCard::Kind::ClosedCall;
        if (card.kind == GraphCard::Kind::OpenCall)
            card.grid.reset();
        else if (!card.grid)
            findLargestGrid(innermost, card.grid);
        return card;
    }

    void findLargestGrid(const PlanNode& node, std::optional<GridId>& largest) const
    {
        if (node.grid && (!largest || m_plan.grids[*node.grid].cells.size() > m_plan.grids[*largest].cells.size()))
            largest = node.grid;
        for (const NodeId child : node.children)
            findLargestGrid(m_plan.nodes[child], largest);
    }

    /// Sets `needs` and `depth`.
    void link(const std::vector<CardId>& cards)
    {
        QHash<CardId, int> positions;
        for (const CardId card : cards)
            positions.insert(card, static_cast<int>(positions.size()));
        std::vector<std::vector<int>> needs(cards.size());
        std::vector<std::vector<int>> dependants(cards.size());
        std::vector<int> order;
        for (int position = 0; position < std::ssize(cards); ++position) {
            for (const NodeId node : m_graph.cards[cards[position]].nodes) {
                for (const NodeId need : m_plan.nodes[node].needs)
                    needs[position].push_back(positions.value(m_graph.cardOfNode[need]));
            }
            std::ranges::sort(needs[position]);
            needs[position].erase(std::ranges::unique(needs[position]).begin(), needs[position].end());
            for (const int need : needs[position])
                dependants[need].push_back(position);
            if (needs[position].empty())
                order.push_back(position);
        }

        std::vector<std::size_t> met(cards.size());
        std::vector<QBitArray> ancestors(cards.size());
        for (std::size_t next = 0; next < order.size(); ++next) {
            const int position = order[next];
            QBitArray implied(std::ssize(cards));
            for (const int need : needs[position])
                implied |= ancestors[need];
            GraphCard& card = m_graph.cards[cards[position]];
            for (const int need : needs[position]) {
                card.depth = std::max(card.depth, m_graph.cards[cards[need]].depth + 1);
                if (!implied.testBit(need))
                    card.needs.push_back(cards[need]);
                implied.setBit(need);
            }
            ancestors[position] = implied;
            for (const int dependant : dependants[position]) {
                if (++met[dependant] == needs[dependant].size())
                    order.push_back(dependant);
            }
        }
    }

    const Plan& m_plan;
    const Folding& m_folding;
    bool m_opensCalls;
    CardGraph m_graph;
    QHash<NodeId, Membership> m_memberships;
};

} // namespace

NodeId soleDescendant(const Plan& plan, NodeId node)
{
    while (plan.nodes[node].children.size() == 1)
        node = plan.nodes[node].children.front();
    return node;
}

IdVector<CardId, bool> CardGraph::relativesOf(CardId card) const
{
    IdVector<CardId, std::vector<CardId>> dependants(cards.size());
    for (const CardId id : cards.ids()) {
        for (const CardId need : cards[id].needs)
            dependants[need].push_back(id);
    }
    IdVector<CardId, bool> related(cards.size());
    std::vector<CardId> holders;
    for (std::optional<CardId> holder = card; holder; holder = cards[*holder].parent)
        holders.push_back(*holder);
    for (const bool upstream : {true, false}) {
        for (std::vector<CardId> open = holders; !open.empty();) {
            const CardId current = open.back();
            open.pop_back();
            for (const CardId next : upstream ? cards[current].needs : dependants[current]) {
                if (!related[next])
                    open.push_back(next);
                related[next] = true;
            }
        }
    }
    related[card] = true;
    // All inside a related call is related; the calls around the card are marked after, so that theirs is not.
    for (const CardId id : cards.ids())
        related[id] = related[id] || (cards[id].parent && related[*cards[id].parent]);
    for (const CardId holder : holders)
        related[holder] = true;
    return related;
}

CardGraph makeCardGraph(const Plan& plan, const Folding& folding)
{
    if (std::ranges::none_of(plan.nodes, &PlanNode::isOpenCall))
        return CardGraphBuilder(plan, folding, true).build();
    // The user's choices must not tip the default, or opening one call could close all others.
    const Folding untouched;
    const CardGraph allOpen = CardGraphBuilder(plan, untouched, true).build();
    const auto cardCount =
        std::ranges::count_if(allOpen.cards, [](const GraphCard& card) { return card.children.empty(); });
    return CardGraphBuilder(plan, folding, cardCount <= mostCardsWhenOpen).build();
}

} // namespace signalbox
