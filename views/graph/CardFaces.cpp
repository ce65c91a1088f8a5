#include "views/graph/CardFaces.h"

#include "graph/CardText.h"
#include "model/base/SharedEnds.h"
#include "model/base/Text.h"
#include "views/theme/Paint.h"

#include <QFontMetricsF>
#include <QSet>

#include <cmath>

namespace signalbox {
namespace {

constexpr qreal narrowestCard = 180;
constexpr qreal widestForText = 330;
/// The lines below a title matter less, and give way sooner.
constexpr qreal widestForLines = 264;
constexpr QSizeF smallestCell(38, 24);
constexpr qreal widestCell = 110;
constexpr qreal bottomPadding = 10;

class FaceMaker {
public:
    FaceMaker(const Plan& plan, const CardGraph& graph)
        : m_plan(plan)
        , m_graph(graph)
    {
        for (const Problem& problem : plan.problems)
            m_problems[{problem.path, problem.jobId}].push_back(&problem);
    }

    CardFace make(const GraphCard& card, const QString& title, QSizeF& size) const
    {
        CardFace face{.title = title, .subtitle = cardSubtitle(m_plan, card)};
        for (const NodeId node : card.nodes)
            collectProblems(node, card.kind != GraphCard::Kind::OpenCall, face);
        size.setWidth(textWidthOf(card, face));
        const QStringList notes = cardNotes(m_plan, card);
        if (!notes.isEmpty() || !face.problems.empty())
            size.setWidth(std::max(
                size.width(), face.problems.empty() ? std::min(widestForLines, widthOfLines(notes)) : widestForText));
        if (card.kind != GraphCard::Kind::OpenCall)
            addCells(card, face, size);
        if (m_graph.cards.size() == 1 && card.kind == GraphCard::Kind::Job)
            addSteps(card, face, size);
        for (const QString& note : notes)
            face.notes += wrapped(note, size.width() - card::textLeft - card::padding);
        stack(face, size);
        return face;
    }

private:
    /// Exact widths cost a shaping of each text, which thousands of cards cannot afford; this errs on the wide side.
    static qreal roughWidth(const QString& text, const QFontMetricsF& metrics)
    {
        qreal width = 0;
        for (const QChar character : text)
            width += metrics.horizontalAdvance(character);
        return width + 2;
    }

    qreal widthOfLines(const QStringList& lines) const
    {
        qreal width = 0;
        for (const QString& line : lines)
            width = std::max(width, roughWidth(line, m_small));
        return card::textLeft + width + card::padding;
    }

    qreal textWidthOf(const GraphCard& card, const CardFace& face) const
    {
        // Room for a time and a stage is always kept, so that a run's progress never moves a card.
        constexpr qreal timeRoom = 54;
        constexpr qreal stageRoom = 56;
        const qreal title = card::textLeft + roughWidth(face.title, m_strong) + timeRoom
            + (card.foldKey.isEmpty() ? 0 : card::foldButton) + card::padding;
        return std::ceil(
            std::clamp(std::max(title, std::min(widthOfLines({face.subtitle}) + stageRoom, widestForLines)),
                       narrowestCard, widestForText));
    }

    /// Two lines at most; the painter elides the second, and the tooltip has it whole.
    QStringList wrapped(const QString& note, qreal width) const
    {
        qsizetype cut = note.size();
        while (cut > 0 && roughWidth(note.first(cut), m_small) > width)
            cut = std::max<qsizetype>(0, note.lastIndexOf(u' ', std::min<qsizetype>(cut - 1, 80)));
        return cut == note.size() || cut == 0 ? QStringList{note} : QStringList{note.first(cut), note.sliced(cut + 1)};
    }

    void collectProblems(NodeId id, bool looksInside, CardFace& face) const
    {
        const PlanNode& node = m_plan.nodes[id];
        if (!node.job || m_problems.isEmpty())
            return;
        for (const Problem* problem : m_problems.value({node.file->key.display(), node.job->id})) {
            if (std::ranges::find(face.problems, problem) == face.problems.end())
                face.problems.push_back(problem);
        }
        for (auto child = node.children.begin(); looksInside && child != node.children.end(); ++child)
            collectProblems(*child, true, face);
    }

    void addCells(const GraphCard& card, CardFace& face, QSizeF& size) const
    {
        constexpr int mostRows = 18;
        constexpr qreal widestHeader = 170;
        QSet<InstanceId> inGrid;
        if (card.grid) {
            const Grid& grid = m_plan.grids[*card.grid];
            GridPainter painter(GridTable(grid, GridArrangement::suiting(grid)), Font::Small, 3, widestHeader);
            painter.setCellSize({std::clamp(std::ceil(painter.headedCellWidth()), smallestCell.width(), widestCell),
                                 smallestCell.height()});
            if (painter.table().rowCount() <= mostRows && painter.corner().width() <= 1.6 * widestHeader) {
                size.setWidth(std::max(size.width(), painter.size().width() + 2 * card::padding));
                face.grid = std::move(painter);
            }
            for (const GridCell& cell : grid.cells) {
                inGrid.unite({cell.instances.begin(), cell.instances.end()});
                if (!face.grid && !cell.instances.empty())
                    face.chips.push_back(cell.instances);
            }
            if (!face.grid)
                face.subtitle = grid.describeAxes() + (face.subtitle.isEmpty() ? QString() : u" · "_s + face.subtitle);
        }
        for (const InstanceId instance : card.instances) {
            if (card.instances.size() > 1 && !inGrid.contains(instance))
                face.chips.push_back({instance});
        }
        const auto isUndecided = [&](InstanceId id) {
            return m_plan.instances[id].level->hasUnknownMatrix() && m_plan.instances[id].decision.runs != false;
        };
        face.awaitsCells = !face.grid && face.chips.empty() && std::ranges::any_of(card.instances, isUndecided);
        const qreal pitch = card::chip.width() + card::chipGap;
        size.setWidth(
            std::max(size.width(),
                     std::ceil(std::sqrt(static_cast<qreal>(face.chips.size()) * 1.8)) * pitch + 2 * card::padding));
        face.chipsPerRow = static_cast<int>((size.width() - 2 * card::padding + card::chipGap) / pitch);
    }

    void addSteps(const GraphCard& card, CardFace& face, QSizeF& size) const
    {
        constexpr qreal widthWithSteps = 420;
        const JobDefinition* job = m_plan.nodes[soleDescendant(m_plan, card.nodes.front())].job;
        if (!job || job->steps.empty())
            return;
        for (const StepDefinition& step : job->steps)
            face.steps.emplace_back(
                step.title.endsWith(step.uses) ? step.title.section(u'@', 0, step.uses.isEmpty() ? -1 : 0) : step.title,
                stageOf(step));
        size.setWidth(std::max(size.width(), widthWithSteps));
    }

    static void stack(CardFace& face, QSizeF& size)
    {
        const qsizetype lines = 1 + face.notes.size() + (face.problems.empty() ? 0 : 1);
        qreal y = face.headHeight = card::titleTop + card::titleHeight + static_cast<qreal>(lines) * card::lineHeight;
        if (face.grid) {
            face.gridOrigin = {card::padding, y + (face.grid->corner().height() > 0 ? 2 : 6)};
            y = face.gridOrigin.y() + face.grid->size().height() + 2;
        }
        if (!face.chips.empty()) {
            face.chipOrigin = {card::padding, y + 6};
            y = face.chipRect(static_cast<int>(face.chips.size()) - 1).bottom() + 2;
        }
        if (face.awaitsCells) {
            face.chipOrigin = {card::textLeft, y + 4};
            y = face.chipOrigin.y() + card::chip.height() + 2;
        }
        if (!face.steps.empty()) {
            face.stepsTop = y + 14;
            y = face.stepsTop + static_cast<qreal>(face.steps.size()) * card::titleHeight;
        }
        size.setHeight(2 * std::ceil((y + bottomPadding - 2) / 2));
    }

    const Plan& m_plan;
    const CardGraph& m_graph;
    const QFontMetricsF m_strong{theme::font(Font::Strong)};
    const QFontMetricsF m_small{theme::font(Font::Small)};
    QHash<std::pair<QString, QString>, std::vector<const Problem*>> m_problems;
};

/// Long titles lose what they share with the others of their column and stage.
IdVector<CardId, QString> shortTitles(const CardGraph& graph)
{
    constexpr qsizetype comfortable = 32;
    // With fewer, what they share is not yet familiar.
    constexpr qsizetype fewestPeers = 4;
    std::map<std::tuple<std::optional<CardId>, int, Stage>, std::vector<CardId>> peers;
    for (const CardId id : graph.cards.ids())
        peers[{graph.cards[id].parent, graph.cards[id].depth, graph.cards[id].stage}].push_back(id);
    IdVector<CardId, QString> titles(graph.cards.size());
    for (const auto& [key, cards] : peers) {
        QStringList texts;
        for (const CardId id : cards)
            texts << graph.cards[id].title;
        if (texts.size() >= fewestPeers)
            texts = elideShared(texts, comfortable);
        for (qsizetype position = 0; position < texts.size(); ++position)
            titles[cards[position]] = texts[position];
    }
    return titles;
}

} // namespace

QRectF CardFace::chipRect(int chip) const
{
    const auto [row, column] = std::div(chip, chipsPerRow);
    return {chipOrigin
                + QPointF(column * (card::chip.width() + card::chipGap), row * (card::chip.height() + card::chipGap)),
            card::chip};
}

IdVector<CardId, CardFace> makeCardFaces(const Plan& plan, const CardGraph& graph, IdVector<CardId, QSizeF>& sizes)
{
    const FaceMaker maker(plan, graph);
    const IdVector<CardId, QString> titles = shortTitles(graph);
    IdVector<CardId, CardFace> faces;
    sizes.resize(graph.cards.size());
    for (const CardId id : graph.cards.ids())
        faces.add(maker.make(graph.cards[id], titles[id], sizes[id]));
    return faces;
}

void stretchFace(CardFace& face, qreal width)
{
    if (face.grid) {
        const QSizeF cell = face.grid->cellSize();
        const qreal filling = std::max(face.grid->cellWidthToFill(width - 2 * card::padding), cell.width());
        face.grid->setCellSize(
            {face.grid->table().columnCount() == 1 ? filling : std::min(filling, widestCell), cell.height()});
    }
}

} // namespace signalbox
