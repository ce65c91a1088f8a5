#include "views/grid/GridPainter.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"

#include <QPainter>

#include <cmath>

namespace signalbox {
namespace {

constexpr qreal headerLine = 20;
constexpr qreal headerSpacing = 10;
constexpr qreal cellPadding = 10;
constexpr qreal cellLine = 19;
constexpr qreal markSize = 14;

void paintExcludedCell(QPainter& painter, const QRectF& box, qreal radius, const CellLook& look, const Colors& colors)
{
    paintDashedBox(painter, box, radius, look.isSelected || look.isHovered ? colors.accent : colors.line);
    const QString word = u"excluded"_s;
    const bool fits = box.width() > textWidth(word, Font::Small) + cellPadding;
    const qreal shift = box.height() > 2.5 * cellLine && !look.detail.isEmpty() ? cellLine / 2 : 0;
    paintText(painter, box.translated(0, -shift), fits ? word : u"–"_s, Font::Small, colors.muted, Qt::AlignHCenter);
    if (shift > 0)
        paintText(painter, box.translated(0, shift), look.detail, Font::Small, colors.muted, Qt::AlignHCenter);
}

void paintCellMark(QPainter& painter, const QRectF& box, const CellLook& look, const Colors& colors)
{
    if (look.isUndecided || look.progress.ambiguous) {
        paintText(painter, box, u"?"_s, Font::Strong,
                  look.isUndecided ? colors.warning : colors.of(look.progress.status), Qt::AlignHCenter);
    } else if (look.progress.status == Status::None) {
        paintBox(painter, QRectF(box.center() - QPointF(3, 3), QSizeF(6, 6)), 3,
                 look.tint.isValid() ? look.tint : colors.muted);
    } else {
        paintStatus(painter, box, look.progress.status, look.progress.passedOnRerun, colors);
    }
}

void paintCellContent(QPainter& painter, const QRectF& box, const CellLook& look, const Colors& colors)
{
    constexpr qreal narrowestWithText = 72;
    if (box.width() < narrowestWithText || (look.caption.isEmpty() && !look.isNew)) {
        paintCellMark(painter, QRectF(box.center() - QPointF(markSize, markSize) / 2, QSizeF(markSize, markSize)), look,
                      colors);
        return;
    }
    const int lines = std::clamp(static_cast<int>((box.height() - 8) / cellLine), 1, 3);
    QRectF line(box.left() + cellPadding, box.center().y() - lines * cellLine / 2, box.width() - 2 * cellPadding,
                cellLine);
    if (look.isNew) {
        paintPill(painter, {line.topLeft(), pillSize(u"new"_s)}, u"new"_s, Tone::Good, colors);
    } else {
        paintCellMark(painter, {line.left(), line.center().y() - markSize / 2, markSize, markSize}, look, colors);
        paintText(painter, line.adjusted(markSize + 7, 0, 4, 0), look.caption, lines > 1 ? Font::Body : Font::Small,
                  colors.text);
    }
    int left = lines - 1;
    for (const auto& [text, color] : {std::pair(look.detail, colors.muted), std::pair(look.extras, colors.accent)}) {
        if (!text.isEmpty() && left-- > 0) {
            line.translate(0, cellLine);
            paintText(painter, line, text, Font::Small, color);
        }
    }
}

/// The first and one past the last of `count` lines, each `pitch` long, that meet [from, to].
std::pair<int, int> linesWithin(qreal from, qreal to, qreal pitch, int count)
{
    const auto clamped = [&](qreal line) { return static_cast<int>(std::clamp<qreal>(line, 0, count)); };
    return {clamped(std::floor(from / pitch)), clamped(std::ceil(to / pitch))};
}

} // namespace

CellLook lookOf(std::span<const InstanceId> instances, const JobMarks& marks, const Colors& colors)
{
    CellLook look{.progress = marks.progress(instances),
                  .isSelected = marks.holdsSelection(instances),
                  .isDimmed = !marks.passesFilter(instances),
                  .isUndecided = marks.isUndecided(instances)};
    if (const auto pool = marks.colorsByPool() ? marks.poolOf(instances) : std::nullopt)
        look.tint = colors.category(*pool);
    else if (look.progress.status == Status::None && !instances.empty())
        look.tint = colors.accent;
    return look;
}

CellLook lookOf(const GridCell& cell, const Grid& grid, const JobMarks& marks, const Colors& colors)
{
    CellLook look = lookOf(cell.instances, marks, colors);
    look.mark = cell.mark;
    look.isSelected = marks.isSelected(cell, grid);
    look.isInLane = marks.isInLane(cell, grid);
    return look;
}

void paintDashedBox(QPainter& painter, const QRectF& box, qreal radius, const QColor& color)
{
    painter.setPen(QPen(color, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

void paintCell(QPainter& painter, const QRectF& box, const CellLook& look, const Colors& colors)
{
    const qreal radius = box.height() > 40 ? theme::cardRadius : 4;
    const qreal opacity = painter.opacity();
    painter.setOpacity(look.isDimmed ? opacity * 0.3 : opacity);
    if (look.mark == GridCell::Mark::Excluded) {
        paintExcludedCell(painter, box, radius, look, colors);
    } else {
        QColor fill = colors.tint(
            look.tint.isValid() ? look.tint : colors.of(toneOf(look.progress.status, look.progress.passedOnRerun)));
        fill.setAlphaF(static_cast<float>(fill.alphaF() * look.strength));
        const QColor outline = look.isSelected || look.isInLane ? colors.accent
            : look.isNew                                        ? colors.good
            : look.isHovered                                    ? colors.line
                                                                : Qt::transparent;
        paintBox(painter, box, radius, fill, outline, look.isSelected ? 2 : 1);
        paintCellContent(painter, box, look, colors);
        if (look.mark == GridCell::Mark::Added)
            paintSymbol(painter, {box.right() - 12, box.top() + 2, 10, 10}, Symbol::Plus, colors.accent);
    }
    painter.setOpacity(opacity);
}

GridPainter::GridPainter(GridTable table, Font headerFont, qreal gap, qreal widestHeader)
    : m_table(std::move(table))
    , m_headerFont(headerFont)
    , m_gap(gap)
    , m_corner(0, static_cast<qreal>(m_table.columnHeaders().size()) * (headerLine + gap / 2))
{
    for (const auto& level : m_table.rowHeaders()) {
        qreal width = 0;
        for (const GridTable::Header& header : level)
            width = std::max<qreal>(width, textWidth(header.text, headerFont));
        m_rowHeaderWidths.push_back(std::min(width, widestHeader) + headerSpacing);
        m_corner.rwidth() += m_rowHeaderWidths.back();
    }
    for (const GridTable::Header& header : m_table.columnHeaders() | std::views::join)
        m_headedWidth = std::max<qreal>(m_headedWidth, (textWidth(header.text, headerFont) + 4.0) / header.count);
}

qreal GridPainter::cellWidthToFill(qreal total) const
{
    return std::floor((total - m_corner.width() + m_gap) / m_table.columnCount() - m_gap);
}

QRectF GridPainter::slotRect(int row, int column) const
{
    return {{m_corner.width() + column * (m_cell.width() + m_gap), m_corner.height() + row * (m_cell.height() + m_gap)},
            m_cell};
}

QSizeF GridPainter::size() const
{
    const QPointF end = slotRect(m_table.rowCount() - 1, m_table.columnCount() - 1).bottomRight();
    return {end.x(), end.y()};
}

QRectF GridPainter::cellRect(int cell) const
{
    return slotRect(m_table.slotOf(cell).row, m_table.slotOf(cell).column);
}

std::optional<int> GridPainter::cellAt(QPointF point) const
{
    const auto row = static_cast<int>(std::floor((point.y() - m_corner.height()) / (m_cell.height() + m_gap)));
    const auto column = static_cast<int>(std::floor((point.x() - m_corner.width()) / (m_cell.width() + m_gap)));
    return m_table.cellAt(row, column);
}

void GridPainter::paintCells(QPainter& painter, const QRectF& visible, const LookOfCell& lookOfCell,
                             const Colors& colors) const
{
    const QRectF area = visible.translated(-m_corner.width(), -m_corner.height());
    const auto [firstRow, endRow] = linesWithin(area.top(), area.bottom(), m_cell.height() + m_gap, m_table.rowCount());
    const auto [firstColumn, endColumn] =
        linesWithin(area.left(), area.right(), m_cell.width() + m_gap, m_table.columnCount());
    for (int row = firstRow; row < endRow; ++row) {
        for (int column = firstColumn; column < endColumn; ++column) {
            if (const std::optional<int> cell = m_table.cellAt(row, column))
                paintCell(painter, slotRect(row, column), lookOfCell(*cell), colors);
            else
                paintBox(painter, slotRect(row, column), 4, Qt::transparent, colors.border);
        }
    }
}

void GridPainter::paintRowHeaders(QPainter& painter, const QRectF& visible, const Colors& colors) const
{
    qreal x = 0;
    for (std::size_t depth = 0; depth < m_rowHeaderWidths.size(); ++depth) {
        for (const GridTable::Header& header : m_table.rowHeaders()[depth]) {
            const qreal top = slotRect(header.first, 0).top();
            const qreal bottom = slotRect(header.first + header.count - 1, 0).bottom();
            if (bottom < visible.top() || top > visible.bottom())
                continue;
            // A label over many rows stays in view while any of them is.
            const qreal y = std::clamp(visible.top(), top, bottom - m_cell.height());
            const QRectF box(x, y, m_rowHeaderWidths[depth] - headerSpacing, m_cell.height());
            paintText(painter, box, header.text, m_headerFont, m_headerFont == Font::Small ? colors.muted : colors.text,
                      Qt::AlignLeft, Qt::ElideMiddle);
            if (depth == 0 && header.first > 0 && m_rowHeaderWidths.size() > 1)
                painter.fillRect(QRectF(0, top - m_gap / 2 - 0.5, m_corner.width() - headerSpacing, 1), colors.border);
        }
        x += m_rowHeaderWidths[depth];
    }
}

void GridPainter::paintColumnHeaders(QPainter& painter, const QRectF& visible, const Colors& colors) const
{
    qreal y = 0;
    for (const auto& level : m_table.columnHeaders()) {
        for (const GridTable::Header& header : level) {
            const QRectF span = slotRect(0, header.first) | slotRect(0, header.first + header.count - 1);
            if (span.right() >= visible.left() && span.left() <= visible.right())
                paintText(painter, {span.left(), y, span.width(), headerLine}, header.text, m_headerFont,
                          m_headerFont == Font::Small ? colors.muted : colors.text, Qt::AlignHCenter, Qt::ElideMiddle);
        }
        y += headerLine + m_gap / 2;
    }
}

} // namespace signalbox
