#pragma once

#include "model/plan/Grid.h"

#include <QHash>

namespace signalbox {

/// Which of a grid's axes run down and which across, outermost first.
struct GridArrangement {
    std::vector<int> rowAxes;
    std::vector<int> columnAxes;

    /// The axis that makes the narrowest table goes across; the others nest down the side.
    static GridArrangement suiting(const Grid& grid);
    /// `rowAxis` leads the rows and `columnAxis` is the columns; the others nest in the rows. Either may be -1.
    static GridArrangement choosing(const Grid& grid, int rowAxis, int columnAxis);
};

/// A grid's cells in rows and columns. Only rows and columns that hold a cell exist.
class GridTable {
public:
    /// A label over consecutive rows or columns.
    struct Header {
        int first = 0;
        int count = 0;
        /// Without the part that all of its axis's labels share, if they are long.
        QString text;
    };
    /// One list per nested axis.
    using Headers = std::vector<std::vector<Header>>;

    struct Slot {
        int row = 0;
        int column = 0;
    };

    GridTable() = default;
    GridTable(const Grid& grid, const GridArrangement& arrangement);

    int rowCount() const { return m_rowCount; }
    int columnCount() const { return m_columnCount; }
    const Headers& rowHeaders() const { return m_rowHeaders; }
    const Headers& columnHeaders() const { return m_columnHeaders; }

    /// Cells go by their position in Grid::cells.
    std::optional<int> cellAt(int row, int column) const;
    Slot slotOf(int cell) const { return m_slots[cell]; }

private:
    int m_rowCount = 0;
    int m_columnCount = 0;
    Headers m_rowHeaders;
    Headers m_columnHeaders;
    std::vector<Slot> m_slots;
    QHash<std::pair<int, int>, int> m_cells;
};

/// "python 3.12, device cpu".
QString describeCell(const Grid& grid, const GridCell& cell);

/// "arch: 9.0 · shards: 4".
QString describeExtras(const GridCell& cell);

} // namespace signalbox
