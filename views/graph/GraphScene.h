#pragma once

#include "graph/GraphLayout.h"
#include "model/run/BoundRun.h"
#include "views/grid/GridPainter.h"

namespace signalbox {

/// The measures of a card, in pixels at 100%.
namespace card {
constexpr qreal padding = 12;
constexpr qreal titleTop = 7;
constexpr qreal titleHeight = 22;
constexpr qreal lineHeight = 18;
/// Where text begins, after the status mark.
constexpr qreal textLeft = 33;
constexpr qreal foldButton = 22;
constexpr QSizeF chip(22, 20);
constexpr qreal chipGap = 3;
} // namespace card

/// What is written and drawn on a card. Places are relative to its top left corner.
struct CardFace {
    QString title;
    QString subtitle;
    QStringList notes;
    /// What is wrong in the job's part of its file.
    std::vector<const Problem*> problems;
    /// The bottom of the title and its lines of text.
    qreal headHeight = 0;

    std::optional<GridPainter> grid;
    QPointF gridOrigin;
    /// Jobs without a place in that grid, or the cells of one too large for a card, as small marks in rows.
    std::vector<std::vector<InstanceId>> chips;
    QPointF chipOrigin;
    int chipsPerRow = 1;
    /// Its matrix is decided at run time: empty chips stand in for the cells.
    bool awaitsCells = false;
    /// Where a pipeline is a single job, its steps are what there is to see.
    std::vector<std::pair<QString, Stage>> steps;
    qreal stepsTop = 0;

    QRectF chipRect(int chip) const;
};

/// Something that can be pointed at and selected.
struct Spot {
    enum class Kind { Head, Cell, Chip };

    CardId card{};
    Kind kind = Kind::Head;
    /// Of the cell in its grid, or of the chip.
    int index = 0;
    QRectF rect;
};

/// A plan measured and laid out: all that painting needs. Immutable, and made off the window's thread.
class GraphScene {
public:
    GraphScene(PlanPtr plan, BoundRunPtr run, const Folding& folding);

    const PlanPtr& plan() const { return m_plan; }
    const BoundRunPtr& run() const { return m_run; }
    const CardGraph& graph() const { return m_graph; }
    const GraphLayout& layout() const { return m_layout; }
    const CardFace& face(CardId card) const { return m_faces[card]; }
    QRectF bounds() const { return {{}, m_layout.size}; }
    bool isCritical(CardId card) const { return m_critical[card]; }

    /// Each card's head, then its cells and chips.
    const std::vector<Spot>& spots() const { return m_spots; }
    /// Those after the card's head.
    std::span<const Spot> cellsOf(CardId card) const;
    /// The innermost one there: a card's whole face counts as its head. Positions in `spots`.
    std::optional<int> spotAt(QPointF point) const;
    std::optional<int> spotOf(const JobMarks& marks) const;
    std::optional<int> firstFailure() const;
    /// The nearest in a direction, which is a unit vector.
    std::optional<int> spotBeside(int spot, QPointF direction) const;
    std::span<const InstanceId> instancesAt(const Spot& spot) const;
    QRectF foldButtonOf(CardId card) const;

private:
    void collectSpots();

    PlanPtr m_plan;
    BoundRunPtr m_run;
    CardGraph m_graph;
    IdVector<CardId, CardFace> m_faces;
    GraphLayout m_layout;
    IdVector<CardId, bool> m_critical;
    std::vector<Spot> m_spots;
    /// Per card, its head's position in the spots; and one more for the end.
    std::vector<int> m_firstSpots;
};
using GraphScenePtr = std::shared_ptr<const GraphScene>;

} // namespace signalbox
