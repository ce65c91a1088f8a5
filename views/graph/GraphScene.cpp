#include "views/graph/GraphScene.h"

#include "views/graph/CardFaces.h"

namespace signalbox {

GraphScene::GraphScene(PlanPtr plan, BoundRunPtr run, const Folding& folding)
    : m_plan(std::move(plan))
    , m_run(std::move(run))
    , m_graph(makeCardGraph(*m_plan, folding))
    , m_critical(m_graph.cards.size())
{
    IdVector<CardId, QSizeF> sizes;
    m_faces = makeCardFaces(*m_plan, m_graph, sizes);
    m_layout = layOutCards(m_graph, sizes);
    for (const CardId card : m_graph.cards.ids())
        stretchFace(m_faces[card], m_layout.frames[card].width());
    collectSpots();

    for (const RowId row : m_run ? m_run->criticalPath : std::vector<RowId>()) {
        const NodeId node = m_plan->instances[m_run->rows[row].instances.front()].node;
        for (std::optional<CardId> card = m_graph.cardOfNode[node]; card; card = m_graph.cards[*card].parent)
            m_critical[*card] = true;
    }
}

void GraphScene::collectSpots()
{
    for (const CardId card : m_graph.cards.ids()) {
        const QRectF& frame = m_layout.frames[card];
        const CardFace& face = m_faces[card];
        m_firstSpots.push_back(static_cast<int>(m_spots.size()));
        m_spots.push_back({card, Spot::Kind::Head, 0, {frame.topLeft(), QSizeF(frame.width(), face.headHeight)}});
        const int cells = face.grid ? static_cast<int>(m_plan->grids[*m_graph.cards[card].grid].cells.size()) : 0;
        for (int cell = 0; cell < cells; ++cell)
            m_spots.push_back({card, Spot::Kind::Cell, cell,
                               face.grid->cellRect(cell).translated(frame.topLeft() + face.gridOrigin)});
        for (int chip = 0; chip < std::ssize(face.chips); ++chip)
            m_spots.push_back({card, Spot::Kind::Chip, chip, face.chipRect(chip).translated(frame.topLeft())});
    }
    m_firstSpots.push_back(static_cast<int>(m_spots.size()));
}

std::span<const Spot> GraphScene::cellsOf(CardId card) const
{
    return {m_spots.begin() + m_firstSpots[raw(card)] + 1, m_spots.begin() + m_firstSpots[raw(card) + 1]};
}

std::optional<int> GraphScene::spotAt(QPointF point) const
{
    // Children come after their parents, and cells after their head.
    for (const CardId card : m_graph.cards.ids() | std::views::reverse) {
        if (!m_layout.frames[card].contains(point))
            continue;
        int spot = m_firstSpots[raw(card) + 1] - 1;
        while (spot > m_firstSpots[raw(card)] && !m_spots[spot].rect.contains(point))
            --spot;
        return spot;
    }
    return std::nullopt;
}

std::optional<int> GraphScene::spotOf(const JobMarks& marks) const
{
    if (!marks.selectedNode())
        return std::nullopt;
    const CardId card = m_graph.cardOfNode[*marks.selectedNode()];
    const std::optional<GridId> grid = m_graph.cards[card].grid;
    int index = m_firstSpots[raw(card) + 1] - 1;
    for (; index > m_firstSpots[raw(card)]; --index) {
        const Spot& spot = m_spots[index];
        const bool isSelected = spot.kind == Spot::Kind::Cell
            ? marks.isSelected(m_plan->grids[*grid].cells[spot.index], m_plan->grids[*grid])
            : marks.holdsSelection(instancesAt(spot));
        if (isSelected)
            break;
    }
    return index;
}

std::optional<int> GraphScene::firstFailure() const
{
    const auto found = std::ranges::find_if(m_spots, [this](const Spot& spot) {
        const bool isInnermost =
            spot.kind != Spot::Kind::Head || (m_graph.cards[spot.card].children.empty() && cellsOf(spot.card).empty());
        return m_run && isInnermost && m_run->statusOf(instancesAt(spot)) == Status::Failed;
    });
    return found == m_spots.end() ? std::nullopt : std::optional(static_cast<int>(found - m_spots.begin()));
}

std::optional<int> GraphScene::spotBeside(int spot, QPointF direction) const
{
    const QRectF& from = m_spots[spot].rect;
    const bool isHorizontal = direction.x() != 0;
    const auto along = [&](const QRectF& rect) {
        return isHorizontal ? std::pair(rect.left(), rect.right()) : std::pair(rect.top(), rect.bottom());
    };
    const auto across = [&](const QRectF& rect) {
        return isHorizontal ? std::pair(rect.top(), rect.bottom()) : std::pair(rect.left(), rect.right());
    };

    std::optional<int> best;
    qreal bestCost = 0;
    for (int index = 0; index < std::ssize(m_spots); ++index) {
        const Spot& other = m_spots[index];
        const qreal distance = direction.x() + direction.y() > 0 ? along(other.rect).first - along(from).second
                                                                 : along(from).first - along(other.rect).second;
        // A family's head stands for no one job, so its cells are the places to go.
        const bool isSelectable = other.kind == Spot::Kind::Head
            ? m_graph.cards[other.card].kind != GraphCard::Kind::Family
            : !instancesAt(other).empty();
        // The head of a card with a single job is that job too: stopping on it would lead back to its cell.
        const bool isSameJob = other.card == m_spots[spot].card && m_graph.cards[other.card].instances.size() == 1;
        if (distance < 0 || !isSelectable || isSameJob)
            continue;
        const qreal aside = std::max(
            {0.0, across(other.rect).first - across(from).second, across(from).first - across(other.rect).second});
        const qreal cost = distance + (aside > 0 ? 100 + 3 * aside : 0)
            + std::abs(across(other.rect).first - across(from).first) / 100;
        if (!best || cost < bestCost) {
            best = index;
            bestCost = cost;
        }
    }
    return best;
}

std::span<const InstanceId> GraphScene::instancesAt(const Spot& spot) const
{
    const GraphCard& card = m_graph.cards[spot.card];
    if (spot.kind == Spot::Kind::Cell)
        return m_plan->grids[*card.grid].cells[spot.index].instances;
    return spot.kind == Spot::Kind::Chip ? m_faces[spot.card].chips[spot.index] : card.instances;
}

QRectF GraphScene::foldButtonOf(CardId card) const
{
    if (m_graph.cards[card].foldKey.isEmpty())
        return {};
    const QRectF& frame = m_layout.frames[card];
    return {frame.right() - card::foldButton - 6, frame.top() + card::titleTop, card::foldButton, card::titleHeight};
}

} // namespace signalbox
