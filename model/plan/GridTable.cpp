#include "model/plan/GridTable.h"

#include "model/base/SharedEnds.h"
#include "model/base/Text.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace signalbox {
namespace {

QStringList headerLabels(const GridAxis& axis)
{
    constexpr qsizetype comfortable = 12;
    return elideShared(axis.labels, comfortable);
}

/// The rows, or the columns, of a table.
struct Lines {
    std::vector<int> ofCell;
    int count = 0;
    GridTable::Headers headers;

    Lines(const Grid& grid, const std::vector<int>& axes)
    {
        const auto keyOf = [&](const GridCell& cell) {
            std::vector<int> key;
            key.reserve(axes.size());
            for (const int axis : axes)
                key.push_back(cell.position[axis]);
            return key;
        };
        std::map<std::vector<int>, int> numbers;
        for (const GridCell& cell : grid.cells)
            numbers.emplace(keyOf(cell), 0);
        for (auto& [key, number] : numbers)
            number = count++;
        for (const GridCell& cell : grid.cells)
            ofCell.push_back(numbers.at(keyOf(cell)));

        for (std::ptrdiff_t depth = 0; depth < std::ssize(axes); ++depth) {
            const QStringList labels = headerLabels(grid.axes[axes[depth]]);
            // Beside axes that vary, one that does not would only take room.
            if (labels.size() == 1 && count > 1)
                continue;
            std::vector<GridTable::Header>& level = headers.emplace_back();
            const std::vector<int>* previous = nullptr;
            for (const auto& [key, number] : numbers) {
                if (!previous || !std::equal(key.begin(), key.begin() + depth + 1, previous->begin()))
                    level.push_back({number, 0, labels[key[depth]]});
                ++level.back().count;
                previous = &key;
            }
        }
    }
};

} // namespace

GridArrangement GridArrangement::suiting(const Grid& grid)
{
    // In characters: a column is never narrower than its mark, and a card should not be much wider than this.
    constexpr qsizetype narrowest = 5;
    constexpr qsizetype widest = 72;
    int best = -1;
    std::pair<qsizetype, qsizetype> bestMerit;
    for (int index = 0; index < std::ssize(grid.axes); ++index) {
        const QStringList labels = headerLabels(grid.axes[index]);
        const qsizetype column = std::max(narrowest, std::ranges::max(labels, {}, &QString::size).size() + 1);
        // Many short labels make the best columns.
        const std::pair merit(labels.size() > 1 ? 100 * labels.size() / column : 0, qsizetype(index));
        const bool fits = column * labels.size() <= (grid.axes.size() == 1 ? widest * 7 / 8 : widest);
        if (fits && (best < 0 || merit > bestMerit)) {
            best = index;
            bestMerit = merit;
        }
    }
    return choosing(grid, -1, best);
}

GridArrangement GridArrangement::choosing(const Grid& grid, int rowAxis, int columnAxis)
{
    GridArrangement arrangement;
    for (int index = 0; index < std::ssize(grid.axes); ++index) {
        std::vector<int>& side = index == columnAxis ? arrangement.columnAxes : arrangement.rowAxes;
        side.insert(index == rowAxis ? side.begin() : side.end(), index);
    }
    return arrangement;
}

GridTable::GridTable(const Grid& grid, const GridArrangement& arrangement)
{
    Lines rows(grid, arrangement.rowAxes);
    Lines columns(grid, arrangement.columnAxes);
    m_rowCount = rows.count;
    m_columnCount = columns.count;
    m_rowHeaders = std::move(rows.headers);
    m_columnHeaders = std::move(columns.headers);
    for (int cell = 0; cell < std::ssize(grid.cells); ++cell) {
        m_slots.push_back({rows.ofCell[cell], columns.ofCell[cell]});
        m_cells.insert({rows.ofCell[cell], columns.ofCell[cell]}, cell);
    }
}

std::optional<int> GridTable::cellAt(int row, int column) const
{
    const auto found = m_cells.find({row, column});
    return found == m_cells.end() ? std::nullopt : std::optional(*found);
}

QString describeCell(const Grid& grid, const GridCell& cell)
{
    QStringList parts;
    for (std::size_t axis = 0; axis < grid.axes.size(); ++axis)
        parts << grid.axes[axis].name + u' ' + grid.axes[axis].labels[cell.position[axis]];
    return parts.join(u", "_s);
}

QString describeExtras(const GridCell& cell)
{
    QStringList parts;
    for (const auto& [key, value] : cell.extras) {
        if (!value.toLabel().isEmpty())
            parts << key + u": "_s + value.toLabel().simplified();
    }
    return parts.join(u" · "_s);
}

} // namespace signalbox
