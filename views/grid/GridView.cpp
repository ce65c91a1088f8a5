#include "views/grid/GridView.h"

#include "graph/CardText.h"
#include "model/base/Text.h"
#include "views/widgets/Input.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace signalbox {

GridView::GridView(const Context& context, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_context(context)
{
    setAccessibleName(u"Grid of jobs"_s);
    setFrameShape(QFrame::NoFrame);
    viewport()->setMouseTracking(true);
}

void GridView::setGrid(JobMarks marks, GridId grid, const GridArrangement& arrangement)
{
    constexpr qreal widestHeader = 300;
    m_marks = std::move(marks);
    m_grid = grid;
    const std::vector<GridCell>& cells = this->grid().cells;
    m_painter =
        GridPainter(GridTable(this->grid(), arrangement), Font::Strong, cells.size() > 60 ? 4 : 6, widestHeader);
    m_hovered.reset();

    const auto selected =
        std::ranges::find_if(cells, [&](const GridCell& cell) { return m_marks.isSelected(cell, this->grid()); });
    const bool keepsPlace = m_current && *m_current < itemCount() && (m_editing || cells[*m_current].instances.empty());
    if (!keepsPlace)
        m_current = selected == cells.end() ? std::nullopt : std::optional(static_cast<int>(selected - cells.begin()));
    setColoring(m_coloring);
    fitCells();
    updateGeometry();
}

void GridView::setColoring(Coloring coloring)
{
    m_coloring = coloring;
    m_longest = Duration(1);
    for (int cell = 0; cell < itemCount(); ++cell)
        m_longest = std::max(m_longest, measureOf(m_marks.progress(grid().cells[cell].instances)).value_or(Duration()));
    viewport()->update();
}

void GridView::setEditing(std::optional<Editing> editing)
{
    m_editing = std::move(editing);
    viewport()->update();
}

void GridView::fitCells()
{
    constexpr qreal narrowest = 44;
    constexpr qreal widest = 210;
    constexpr qreal widestInList = 760;
    constexpr qreal narrowestDetailed = 110;
    if (!m_grid)
        return;
    const GridTable& table = m_painter.table();
    // The scroll bar's room is always kept, or its coming and going would resize the cells without end.
    const qreal room = m_painter.cellWidthToFill(width() - verticalScrollBar()->sizeHint().width() - 2);
    const qreal least = std::clamp(m_painter.headedCellWidth(), narrowest, widest);
    const qreal across = std::clamp(room, least, table.columnCount() == 1 ? widestInList : widest);
    const bool isDetailed = across >= narrowestDetailed && table.rowCount() <= (table.columnCount() == 1 ? 40 : 12);
    const bool hasExtras = std::ranges::any_of(grid().cells, [](const GridCell& cell) { return !cell.extras.empty(); });
    m_painter.setCellSize({across, !isDetailed ? 28.0 : hasExtras ? 72.0 : 56.0});

    const QSize spare = m_painter.size().toSize() - viewport()->size();
    for (const auto& [bar, range, page] : {std::tuple(horizontalScrollBar(), spare.width(), viewport()->width()),
                                           std::tuple(verticalScrollBar(), spare.height(), viewport()->height())}) {
        bar->setRange(0, std::max(0, range));
        bar->setPageStep(page);
        bar->setSingleStep(32);
    }
}

QSize GridView::sizeHint() const
{
    return m_grid ? QSize(400, qCeil(m_painter.size().height()) + horizontalScrollBar()->sizeHint().height())
                  : QSize(400, 100);
}

QPoint GridView::scrolled() const
{
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

std::optional<int> GridView::cellAt(QPointF inViewport) const
{
    const bool onHeader = inViewport.x() < m_painter.corner().width() || inViewport.y() < m_painter.corner().height();
    return m_grid && !onHeader ? m_painter.cellAt(inViewport + scrolled()) : std::nullopt;
}

std::optional<Duration> GridView::measureOf(const Progress& progress) const
{
    return m_coloring == Coloring::QueueTime ? progress.queueTime : progress.duration;
}

CellLook GridView::look(int index) const
{
    const Colors& colors = theme::colors();
    const GridCell& cell = grid().cells[index];
    CellLook look = lookOf(cell, grid(), m_marks, colors);
    look.isSelected = index == m_current;
    look.isHovered = index == m_hovered;
    const std::optional<Duration> measure = measureOf(look.progress);
    const QString pool = poolSummary(m_marks.plan(), cell.instances);
    const QString count = cell.instances.size() > 1 ? counted(std::ssize(cell.instances), u"job"_s) : QString();

    if (m_marks.run() && m_coloring != Coloring::Runner) {
        look.caption = measure ? formatDuration(*measure) : statusName(look.progress.status);
        look.detail = count.isEmpty() ? pool : count + u" · "_s + pool;
    } else {
        look.caption = pool.isEmpty() && !cell.instances.empty() ? m_marks.plan().nodes[cell.node].title : pool;
        look.detail = count;
        // A cut name in each of hundreds of cells says nothing.
        if (m_painter.cellSize().height() < 40
            && textWidth(look.caption, Font::Small) + 40 > m_painter.cellSize().width())
            look.caption.clear();
    }
    look.extras = describeExtras(cell);
    if (m_coloring == Coloring::Runner) {
        look.tint = m_marks.poolOf(cell.instances) ? colors.category(*m_marks.poolOf(cell.instances)) : colors.muted;
    } else if (m_coloring != Coloring::Status) {
        look.tint = measure ? colors.warning : colors.muted;
        look.strength =
            measure ? 0.2 + 2 * static_cast<qreal>(measure->count()) / static_cast<qreal>(m_longest.count()) : 0.5;
    }
    if (m_editing)
        m_editing->adjust(grid(), cell, look);
    return look;
}

void GridView::paintEvent(QPaintEvent*)
{
    const Colors& colors = theme::colors();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colors.canvas);
    if (!m_grid)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const QSizeF corner = m_painter.corner();
    const QRectF body = QRectF(viewport()->rect()).adjusted(corner.width(), corner.height(), 0, 0);
    const QRectF visible = body.translated(scrolled());
    const auto within = [&](const QRectF& clip, QPoint shift) {
        painter.resetTransform();
        painter.setClipRect(clip);
        painter.translate(-shift);
    };
    within(body, scrolled());
    m_painter.paintCells(
        painter, visible, [this](int cell) { return look(cell); }, colors);
    within({0, body.top(), corner.width(), body.height()}, {0, scrolled().y()});
    m_painter.paintRowHeaders(painter, visible, colors);
    within({body.left(), 0, body.width(), corner.height()}, {scrolled().x(), 0});
    m_painter.paintColumnHeaders(painter, visible, colors);
}

void GridView::resizeEvent(QResizeEvent*)
{
    const QSizeF before = m_painter.size();
    fitCells();
    if (m_painter.size().height() != before.height())
        updateGeometry();
    revealCurrent();
}

void GridView::revealCurrent()
{
    if (!m_current)
        return;
    const QRect cell = m_painter.cellRect(*m_current).toAlignedRect();
    const QSize corner = m_painter.corner().toSize();
    const auto reveal = [](QScrollBar* bar, int latest, int earliest) {
        bar->setValue(std::min(std::max(bar->value(), earliest), latest));
    };
    reveal(horizontalScrollBar(), cell.left() - corner.width(), cell.right() + 1 - viewport()->width());
    reveal(verticalScrollBar(), cell.top() - corner.height(), cell.bottom() + 1 - viewport()->height());
}

int GridView::itemCount() const
{
    return m_grid ? static_cast<int>(grid().cells.size()) : 0;
}

QString GridView::itemName(int item) const
{
    return m_marks.describe(grid().cells[item], grid());
}

QRect GridView::itemRect(int item) const
{
    return m_painter.cellRect(item).toAlignedRect().translated(-scrolled());
}

void GridView::activateItem(int item)
{
    // What is done may replace the plan, so the marks are kept alive.
    const JobMarks marks = m_marks;
    m_current = item;
    viewport()->update();
    if (m_editing)
        m_editing->activate(grid(), grid().cells[item]);
    else
        marks.choose(m_context.selection, grid().cells[item].instances, true);
}

void GridView::moveTo(int cell)
{
    const JobMarks marks = m_marks;
    m_current = cell;
    revealCurrent();
    viewport()->update();
    announceCurrentItem();
    marks.choose(m_context.selection, grid().cells[cell].instances, false);
}

void GridView::step(int rows, int columns)
{
    if (!m_current) {
        moveTo(0);
        return;
    }
    // The nearest cell in that direction, so that the holes of a sparse grid hide none.
    const GridTable& table = m_painter.table();
    const GridTable::Slot from = table.slotOf(*m_current);
    std::optional<std::tuple<bool, int, int, int>> best;
    for (int cell = 0; cell < itemCount(); ++cell) {
        const int down = table.slotOf(cell).row - from.row;
        const int across = table.slotOf(cell).column - from.column;
        const int aside = std::abs(rows == 0 ? down : across);
        const std::tuple merit(aside > 0, down * rows + across * columns, aside, cell);
        if (std::get<1>(merit) > 0 && (!best || merit < *best))
            best = merit;
    }
    if (best)
        moveTo(std::get<3>(*best));
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_grid && (key == Qt::Key_Up || key == Qt::Key_Down))
        step(key == Qt::Key_Up ? -1 : 1, 0);
    else if (m_grid && (key == Qt::Key_Left || key == Qt::Key_Right))
        step(0, key == Qt::Key_Left ? -1 : 1);
    else if (m_current && (isEnter(*event) || key == Qt::Key_Space))
        activateItem(*m_current);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void GridView::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<int> cell = cellAt(event->position()); cell && event->button() == Qt::LeftButton)
        activateItem(*cell);
    else
        event->ignore();
}

void GridView::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<int> cell = cellAt(event->position());
    if (std::exchange(m_hovered, cell) != cell) {
        viewport()->setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
        viewport()->update();
    }
}

void GridView::contextMenuEvent(QContextMenuEvent* event)
{
    const std::optional<int> cell = event->reason() == QContextMenuEvent::Mouse ? cellAt(event->pos()) : m_current;
    if (cell && !grid().cells[*cell].instances.empty()) {
        moveTo(*cell);
        m_context.actions.popUpForJob(event->globalPos());
    }
}

bool GridView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave && std::exchange(m_hovered, std::nullopt))
        viewport()->update();
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<int> cell = cellAt(help->pos());
    showTooltip(*event, cell ? itemName(*cell) : QString(), viewport(), cell ? itemRect(*cell) : QRect());
    return true;
}

} // namespace signalbox
