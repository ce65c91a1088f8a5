#pragma once

#include "views/grid/GridPainter.h"
#include "views/shell/Context.h"
#include "views/widgets/PaintedItems.h"

#include <QAbstractScrollArea>

namespace signalbox {

/// One grid, large, with its headers kept in view.
class GridView : public QAbstractScrollArea, public PaintedItems {
    Q_OBJECT

public:
    enum class Coloring { Status, Duration, QueueTime, Runner };

    /// Lets an editor take over the cells.
    struct Editing {
        /// Replaces selection as what a click or Enter does.
        std::function<void(const Grid&, const GridCell&)> activate;
        /// Last changes to a cell's look.
        std::function<void(const Grid&, const GridCell&, CellLook&)> adjust;
    };

    explicit GridView(const Context& context, QWidget* parent = nullptr);

    /// The grid is one of the marks' plan. The scroll position stays.
    void setGrid(JobMarks marks, GridId grid, const GridArrangement& arrangement);
    void setColoring(Coloring coloring);
    void setEditing(std::optional<Editing> editing);
    void revealCurrent();

    /// As high as the whole grid, so that what stands below can follow it closely.
    QSize sizeHint() const override;

    int itemCount() const override;
    QString itemName(int item) const override;
    QRect itemRect(int item) const override;
    int currentItem() const override { return m_current.value_or(-1); }
    void activateItem(int item) override;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    const Grid& grid() const { return m_marks.plan().grids[*m_grid]; }
    QPoint scrolled() const;
    std::optional<int> cellAt(QPointF inViewport) const;
    std::optional<Duration> measureOf(const Progress& progress) const;
    CellLook look(int cell) const;
    void fitCells();
    void moveTo(int cell);
    void step(int rows, int columns);

    const Context m_context;
    JobMarks m_marks;
    std::optional<GridId> m_grid;
    GridPainter m_painter;
    Coloring m_coloring = Coloring::Status;
    /// The largest duration or queue time, which gets the strongest colour.
    Duration m_longest{};
    std::optional<Editing> m_editing;
    std::optional<int> m_current;
    std::optional<int> m_hovered;
};

} // namespace signalbox
