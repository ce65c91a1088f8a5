#pragma once

#include "model/plan/GridTable.h"
#include "views/grid/JobMarks.h"
#include "views/theme/Theme.h"

#include <QRectF>

#include <functional>

class QPainter;

namespace signalbox {

/// How one cell is drawn. Texts appear as far as the cell has room.
struct CellLook {
    Progress progress;
    GridCell::Mark mark = GridCell::Mark::Plain;
    /// Replaces the status's colour.
    QColor tint;
    /// How strong the fill is, where 1 is usual.
    qreal strength = 1;
    bool isSelected = false;
    bool isInLane = false;
    bool isHovered = false;
    bool isDimmed = false;
    bool isUndecided = false;
    /// An unsaved edit adds it.
    bool isNew = false;
    QString caption;
    QString detail;
    QString extras;
};

/// The look of jobs by their status or pool, without texts.
CellLook lookOf(std::span<const InstanceId> instances, const JobMarks& marks, const Colors& colors);
CellLook lookOf(const GridCell& cell, const Grid& grid, const JobMarks& marks, const Colors& colors);

void paintDashedBox(QPainter& painter, const QRectF& box, qreal radius, const QColor& color);
void paintCell(QPainter& painter, const QRectF& box, const CellLook& look, const Colors& colors);

/// A grid's table at one size, with its headers' corner at the origin. It paints for cards and for the Grid tab.
class GridPainter {
public:
    using LookOfCell = std::function<CellLook(int cell)>;

    GridPainter() = default;
    /// Cells are as wide as their column's header needs. No row header takes more than `widestHeader`.
    GridPainter(GridTable table, Font headerFont, qreal gap, qreal widestHeader);

    const GridTable& table() const { return m_table; }
    /// The width that lets column headers be read whole.
    qreal headedCellWidth() const { return m_headedWidth; }
    /// The width at which the table is `total` wide.
    qreal cellWidthToFill(qreal total) const;
    void setCellSize(QSizeF size) { m_cell = size; }
    QSizeF cellSize() const { return m_cell; }

    /// What the headers take at the left and top.
    QSizeF corner() const { return m_corner; }
    QSizeF size() const;
    QRectF cellRect(int cell) const;
    std::optional<int> cellAt(QPointF point) const;

    /// Each paints only what meets `visible`.
    void paintCells(QPainter& painter, const QRectF& visible, const LookOfCell& lookOfCell, const Colors& colors) const;
    void paintRowHeaders(QPainter& painter, const QRectF& visible, const Colors& colors) const;
    void paintColumnHeaders(QPainter& painter, const QRectF& visible, const Colors& colors) const;

private:
    QRectF slotRect(int row, int column) const;

    GridTable m_table;
    Font m_headerFont = Font::Small;
    qreal m_gap = 0;
    qreal m_headedWidth = 0;
    QSizeF m_cell;
    QSizeF m_corner;
    std::vector<qreal> m_rowHeaderWidths;
};

} // namespace signalbox
