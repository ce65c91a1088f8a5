#include "views/graph/ScenePainter.h"

#include "graph/CardText.h"
#include "model/base/Text.h"
#include "views/theme/Paint.h"

#include <QPainter>
#include <QPainterPath>

namespace signalbox {
namespace {

// Below these scales text cannot be read, and is most of what painting costs.
constexpr qreal leastScaleForCards = 0.3;
constexpr qreal leastScaleForDetail = 0.5;

/// A small step is one curve. A large one runs down the gap as a trunk, which its neighbours share.
void swing(QPainterPath& path, QPointF to)
{
    constexpr qreal longestCurve = 160;
    const QPointF from = path.currentPosition();
    const qreal middle = (from.x() + to.x()) / 2;
    const qreal rise = to.y() - from.y();
    if (std::abs(rise) < 1) {
        path.lineTo(to.x(), from.y());
    } else if (std::abs(rise) < longestCurve) {
        path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
    } else {
        const qreal bend = std::copysign(30.0, rise);
        path.quadTo({middle, from.y()}, {middle, from.y() + bend});
        path.lineTo(middle, to.y() - bend);
        path.quadTo({middle, to.y()}, to);
    }
}

QPainterPath pathOf(const EdgeRoute& route)
{
    QPainterPath path(route.points.front());
    for (const QPointF& point : route.points | std::views::drop(1))
        swing(path, point);
    return path;
}

/// Straight lines in place of curves, with the trunks that lie on each other merged: a fan of thousands draws as one.
QList<QLineF> linesOf(const std::vector<const EdgeRoute*>& routes, const QRectF& visible)
{
    QList<QLineF> lines;
    std::map<qreal, std::vector<std::pair<qreal, qreal>>> trunks;
    const auto addLevel = [&](qreal left, qreal right, qreal y) {
        const QLineF line(left, y, right, y);
        if (y >= visible.top() && y <= visible.bottom() && (lines.isEmpty() || lines.last() != line))
            lines << line;
    };
    for (const EdgeRoute* route : routes) {
        for (std::size_t next = 1; next < route->points.size(); ++next) {
            const QPointF from = route->points[next - 1];
            const QPointF to = route->points[next];
            const qreal middle = (from.x() + to.x()) / 2;
            addLevel(from.x(), middle, from.y());
            addLevel(middle, to.x(), to.y());
            if (from.y() != to.y())
                trunks[middle].emplace_back(std::max(std::min(from.y(), to.y()), visible.top()),
                                            std::min(std::max(from.y(), to.y()), visible.bottom()));
        }
    }
    for (auto& [x, spans] : trunks) {
        std::ranges::sort(spans);
        qreal reached = visible.top();
        for (const auto& [top, bottom] : spans) {
            if (bottom > std::max(top, reached))
                lines << QLineF(x, std::max(top, reached), x, bottom);
            reached = std::max(reached, bottom);
        }
    }
    return lines;
}

} // namespace

ScenePainter::ScenePainter(const GraphScene& scene, const JobMarks& marks, const Emphasis& emphasis,
                           const Colors& colors)
    : m_scene(scene)
    , m_marks(marks)
    , m_emphasis(emphasis)
    , m_colors(colors)
{
}

void ScenePainter::paint(QPainter& painter, const QRectF& dirty, const QRectF& visible, qreal scale) const
{
    const CardGraph& graph = m_scene.graph();
    const auto paintCards = [&](bool frames) {
        painter.setRenderHint(QPainter::Antialiasing, scale >= leastScaleForCards);
        for (const CardId card : graph.cards.ids()) {
            if (graph.cards[card].children.empty() != frames && m_scene.layout().frames[card].intersects(dirty))
                paintCard(painter, card, dirty, scale);
        }
        painter.setOpacity(1);
    };
    paintCards(true);
    // How edges are drawn depends on how many are in view, and a patch must match what is around it.
    paintRoutes(painter, visible, scale);
    paintCards(false);
    if (scale >= leastScaleForCards)
        paintHeadings(painter);
}

void ScenePainter::paintHeadings(QPainter& painter) const
{
    for (const ColumnHeading& heading : m_scene.layout().headings)
        paintText(painter, heading.area.adjusted(0, 0, 0, -10), stageName(heading.stage), Font::Heading,
                  m_colors.muted);
}

bool ScenePainter::isLit(const EdgeRoute& route) const
{
    const auto counts = [&](CardId card) {
        return m_emphasis.related.empty() ? m_scene.isCritical(card) : m_emphasis.related[card];
    };
    return std::ranges::any_of(route.from, counts) && std::ranges::any_of(route.to, counts);
}

void ScenePainter::paintRoutes(QPainter& painter, const QRectF& visible, qreal scale) const
{
    // Qt strokes a smooth line wider than a pixel a hundred times slower than a plain one.
    constexpr std::size_t mostSmooth = 80;
    const bool isWhole = visible.contains(m_scene.bounds()) && scale == 1;
    std::array<std::vector<const EdgeRoute*>, 2> plainAndLit;
    for (const EdgeRoute& route : m_scene.layout().routes) {
        if (route.bounds.intersects(visible))
            plainAndLit.at(isLit(route) ? 1 : 0).push_back(&route);
    }
    painter.setBrush(Qt::NoBrush);
    for (const bool lit : {false, true}) {
        const std::vector<const EdgeRoute*>& routes = plainAndLit.at(lit ? 1 : 0);
        const bool isSmooth = routes.size() <= (isWhole ? 4 * mostSmooth : mostSmooth);
        painter.setRenderHint(QPainter::Antialiasing, isSmooth);
        painter.setPen(
            QPen(lit ? m_colors.accent : m_colors.line, !isSmooth ? 0 : std::max(lit ? 2.2 : 1.3, 1 / scale)));
        if (!isSmooth) {
            painter.drawLines(linesOf(routes, visible));
            continue;
        }
        for (const EdgeRoute* route : routes)
            painter.drawPath(pathOf(*route));
    }
}

bool ScenePainter::isFaded(CardId card) const
{
    return !m_marks.passesFilter(m_scene.graph().cards[card].instances);
}

bool ScenePainter::isAt(std::optional<int> spot, CardId card, Spot::Kind kind, int index) const
{
    const Spot* found = spot ? &m_scene.spots()[*spot] : nullptr;
    return found && found->card == card && found->kind == kind && found->index == index;
}

QColor ScenePainter::flatColor(CardId card) const
{
    const GraphCard& shown = m_scene.graph().cards[card];
    if (const auto pool = m_marks.colorsByPool() ? m_marks.poolOf(shown.instances) : std::nullopt)
        return m_colors.category(*pool);
    return m_marks.run() ? m_colors.of(m_marks.run()->statusOf(shown.instances)) : m_colors.of(shown.stage);
}

void ScenePainter::paintCard(QPainter& painter, CardId card, const QRectF& visible, qreal scale) const
{
    const GraphCard& shown = m_scene.graph().cards[card];
    const QRectF& frame = m_scene.layout().frames[card];
    const bool isFrame = !shown.children.empty();
    const bool isSelected = isAt(m_emphasis.selected, card, Spot::Kind::Head);
    const bool hasCells = m_scene.face(card).grid || !m_scene.face(card).chips.empty();
    painter.setOpacity(isFaded(card) ? 0.3 : 1);
    if (scale < leastScaleForCards) {
        painter.fillRect(frame,
                         isSelected     ? m_colors.accent
                             : isFrame  ? m_colors.panel
                             : hasCells ? m_colors.border
                                        : flatColor(card));
        paintFlatCells(painter, card);
        return;
    }

    const Progress progress = m_marks.progress(shown.instances);
    const bool isRelated = !m_emphasis.related.empty() && m_emphasis.related[card];
    const QColor outline = isSelected                      ? m_colors.accent
        : progress.status == Status::Failed && !isFrame    ? m_colors.bad
        : isRelated && !isFrame                            ? theme::blend(m_colors.tint(m_colors.accent), m_colors.line)
        : isAt(m_emphasis.hovered, card, Spot::Kind::Head) ? m_colors.line
                                                           : m_colors.border;
    const bool isTinted = m_marks.colorsByPool() && !isFrame && !hasCells;
    const QColor fill = isTinted ? theme::blend(m_colors.tint(flatColor(card)), m_colors.card)
        : isFrame                ? m_colors.panel
                                 : m_colors.card;
    paintBox(painter, frame, theme::cardRadius + (isFrame ? 3 : 0), fill, outline, isSelected ? 2 : 1);

    const QRectF mark(frame.left() + card::padding, frame.top() + card::titleTop + 4, 14, 14);
    if (m_marks.isUndecided(shown.instances))
        paintText(painter, mark, u"?"_s, Font::Strong, m_colors.warning, Qt::AlignHCenter);
    else if (progress.status == Status::None)
        paintBox(painter, mark.adjusted(2, 2, -2, -2), 3, flatColor(card));
    else
        paintStatus(painter, mark, progress.status, progress.passedOnRerun, m_colors);

    if (scale < leastScaleForDetail) {
        const QRectF title(frame.left() + card::textLeft, frame.top() + card::titleTop,
                           frame.width() - card::textLeft - 6, card::titleHeight);
        paintText(painter, title, m_scene.face(card).title, Font::Subtitle, m_colors.text, Qt::AlignLeft,
                  Qt::ElideMiddle);
        paintFlatCells(painter, card);
        return;
    }
    paintHead(painter, card, progress);
    paintBody(painter, card, visible);
    paintSteps(painter, card);
}

void ScenePainter::paintHead(QPainter& painter, CardId card, const Progress& progress) const
{
    const GraphCard& shown = m_scene.graph().cards[card];
    const CardFace& face = m_scene.face(card);
    const QRectF& frame = m_scene.layout().frames[card];
    const QRectF line(frame.left() + card::textLeft, frame.top() + card::titleTop,
                      frame.width() - card::textLeft - card::padding, card::titleHeight);

    QRectF title = line;
    if (const QRectF button = m_scene.foldButtonOf(card); !button.isNull()) {
        paintSymbol(painter, button.adjusted(4, 4, -4, -4), shown.isFolded() ? Symbol::ChevronDown : Symbol::ChevronUp,
                    m_colors.muted);
        title.setRight(button.left());
    }
    if (progress.duration)
        title.setRight(
            title.right()
            - paintText(painter, title, formatDuration(*progress.duration), Font::Small, m_colors.muted, Qt::AlignRight)
            - 6);
    paintText(painter, title, face.title, Font::Strong, m_colors.text, Qt::AlignLeft, Qt::ElideMiddle);

    QRectF next(line.left(), line.bottom(), line.width(), card::lineHeight);
    QRectF subtitle = next;
    if (!m_scene.layout().isHeaded[card] && shown.stage != Stage::Other && shown.children.empty())
        subtitle.setRight(
            next.right()
            - paintText(painter, next, stageName(shown.stage), Font::Heading, m_colors.of(shown.stage), Qt::AlignRight)
            - 6);
    paintText(painter, subtitle, face.subtitle, Font::Small, m_colors.muted, Qt::AlignLeft, Qt::ElideMiddle);
    for (const QString& note : face.notes) {
        next.translate(0, card::lineHeight);
        paintText(painter, next, note, Font::Small, m_colors.accent);
    }
    if (face.problems.empty())
        return;
    next.translate(0, card::lineHeight);
    const Problem& first = *face.problems.front();
    const QColor color = std::ranges::any_of(face.problems, &Problem::isError) ? m_colors.bad : m_colors.warning;
    const QString more = face.problems.size() > 1 ? u" +%1"_s.arg(face.problems.size() - 1) : QString();
    paintSymbol(painter, {frame.left() + card::padding, next.top() + 2, 14, 14}, Symbol::Warning, color);
    paintText(painter, next, u"line %1%2: %3"_s.arg(QString::number(first.position.line), more, first.message),
              Font::Small, color);
}

void ScenePainter::paintBody(QPainter& painter, CardId card, const QRectF& visible) const
{
    const CardFace& face = m_scene.face(card);
    const QPointF corner = m_scene.layout().frames[card].topLeft();
    for (int chip = 0; chip < std::ssize(face.chips); ++chip) {
        const QRectF box = face.chipRect(chip).translated(corner);
        if (!box.intersects(visible))
            continue;
        CellLook look = lookOf(face.chips[chip], m_marks, m_colors);
        look.isHovered = isAt(m_emphasis.hovered, card, Spot::Kind::Chip, chip);
        paintCell(painter, box, look, m_colors);
    }
    constexpr int standIns = 5;
    for (int chip = 0; face.awaitsCells && chip < standIns; ++chip) {
        const QColor fading(m_colors.line.red(), m_colors.line.green(), m_colors.line.blue(),
                            255 - chip * 255 / standIns);
        paintDashedBox(painter, face.chipRect(chip).translated(corner), 4, fading);
    }
    if (!face.grid)
        return;

    const Grid& grid = m_scene.plan()->grids[*m_scene.graph().cards[card].grid];
    const auto lookOfCell = [&](int cell) {
        CellLook look = lookOf(grid.cells[cell], grid, m_marks, m_colors);
        look.isHovered = isAt(m_emphasis.hovered, card, Spot::Kind::Cell, cell);
        // A list has room beside each mark.
        if (face.grid->table().columnCount() == 1)
            look.caption = m_marks.run() ? describeProgress(look.progress)
                                         : poolSummary(m_marks.plan(), grid.cells[cell].instances);
        return look;
    };
    const QPointF origin = corner + face.gridOrigin;
    const QRectF whole({}, face.grid->size());
    painter.translate(origin);
    face.grid->paintRowHeaders(painter, whole, m_colors);
    face.grid->paintColumnHeaders(painter, whole, m_colors);
    face.grid->paintCells(painter, visible.translated(-origin), lookOfCell, m_colors);
    painter.translate(-origin);
}

void ScenePainter::paintFlatCells(QPainter& painter, CardId card) const
{
    for (const Spot& spot : m_scene.cellsOf(card)) {
        const CellLook look = lookOf(m_scene.instancesAt(spot), m_marks, m_colors);
        const QColor color = look.tint.isValid() ? look.tint
            : m_marks.run()                      ? m_colors.of(look.progress.status)
                                                 : m_colors.line;
        if (!m_scene.instancesAt(spot).empty())
            painter.fillRect(spot.rect,
                             look.isSelected     ? m_colors.accent
                                 : look.isDimmed ? m_colors.tint(color)
                                                 : color);
    }
}

void ScenePainter::paintSteps(QPainter& painter, CardId card) const
{
    constexpr qreal stageWidth = 72;
    const CardFace& face = m_scene.face(card);
    const QRectF& frame = m_scene.layout().frames[card];
    QRectF line(frame.left() + card::padding, frame.top() + face.stepsTop, frame.width() - 2 * card::padding,
                card::titleHeight);
    if (!face.steps.empty())
        painter.fillRect(QRectF(line.left(), line.top() - 6, line.width(), 1), m_colors.border);
    std::optional<Stage> previous;
    for (const auto& [title, stage] : face.steps) {
        if (stage != Stage::Other) {
            painter.fillRect(QRectF(line.left() + stageWidth - 10, line.top() + 1, 3, line.height() - 2),
                             m_colors.of(stage));
            if (stage != previous)
                paintText(painter, line, stageName(stage), Font::Heading, m_colors.of(stage));
        }
        previous = stage;
        paintText(painter, line.adjusted(stageWidth, 0, 0, 0), title, Font::Body,
                  stage == Stage::Other ? m_colors.muted : m_colors.text);
        line.translate(0, card::titleHeight);
    }
}

} // namespace signalbox
