#include "views/log/LogView.h"

#include "model/base/Text.h"
#include "views/log/MarkedScrollBar.h"
#include "views/theme/Paint.h"

#include <QPainter>
#include <QResizeEvent>

namespace signalbox {
namespace {

constexpr int foldMarkWidth = 30;
constexpr int durationWidth = 84;

} // namespace

LogView::LogView(QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_bar(new MarkedScrollBar)

{
    setAccessibleName(u"Log lines"_s);
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBar(m_bar);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
    viewport()->setMouseTracking(true);
    connect(m_bar, &QScrollBar::actionTriggered, this, [this] { m_followsCurrent = false; });
    connect(&m_shown, &ShownLines::completed, this, [this](LineNumber line) {
        // The match that was gone to may lie beyond the part that stood in, and a wrapped line has grown.
        if (m_followsCurrent && (line == currentLine() || m_wraps))
            showLine(currentLine());
        updateScrollBars();
    });
}

void LogView::setLog(LogPtr log)
{
    m_rows.reset();
    m_log = std::move(log);
    m_search.reset();
    m_matches.reset();
    m_causeLine = 0;
    m_top = {};
    m_current = 0;
    m_anchor = m_caret = {};
    m_shown.setLog(m_log);
    restyle();
    if (m_log) {
        m_rows.emplace(m_log->outline);
        if (m_log->outline.steps.size() == 1)
            m_rows->reveal(1);
    }
    horizontalScrollBar()->setValue(0);
    updateScrollBars();
    updateMarks();
}

void LogView::setCauseLine(LineNumber line)
{
    m_causeLine = line;
    updateMarks();
}

void LogView::setSearch(std::optional<LogSearch> search, LineList matches)
{
    m_search = std::move(search);
    m_matches = std::move(matches);
    decodeAgain();
    updateMarks();
}

void LogView::narrowTo(LineList lines)
{
    if (!m_rows || m_rows->narrowedTo() == lines)
        return;
    const LineNumber current = currentLine();
    changeRows([&] { m_rows->narrowTo(std::move(lines)); });
    showLine(current);
}

void LogView::setAllOpen(bool open)
{
    if (m_rows)
        changeRows([&] { m_rows->setAllOpen(open); });
}

void LogView::setTimestamps(bool shown)
{
    m_format.timestamps = shown;
    m_anchor = m_caret = {};
    decodeAgain();
}

void LogView::setWrapping(bool wraps)
{
    m_wraps = wraps;
    decodeAgain();
}

void LogView::showLine(LineNumber line)
{
    if (rowCount() == 0)
        return;
    line = std::clamp<LineNumber>(line, 1, m_log->lines.lineCount());
    changeRows([&] { m_rows->reveal(line); });
    const ShownLine& text = shown(line);
    const qsizetype character = text.matches.empty() ? 0 : text.matches.front().begin;
    const Spot target{m_rows->rowOf(line), m_rows->at(m_rows->rowOf(line)).line == line ? text.rowAt(character) : 0};
    setCurrent(target.row);
    scrollTo(moved(target, -rowsOnScreen() * 3 / 5));
    horizontalScrollBar()->setValue(character < columns() - 10 ? 0 : static_cast<int>(character - columns() / 2));
    m_followsCurrent = true;
}

LineNumber LogView::currentLine() const
{
    return rowCount() == 0 ? 0 : m_rows->at(m_current).line;
}

QStringList LogView::visibleText() const
{
    QStringList texts;
    for (const Spot spot : spotsOnScreen()) {
        const LogRow row = m_rows->at(spot.row);
        const ShownLine& line = shown(row.line);
        const TextSpan part = partOf(line, spot.piece);
        texts << (row.step ? row.step->title : line.styled.text.mid(part.begin, part.end - part.begin));
    }
    return texts;
}

int LogView::textLeft() const
{
    const qsizetype digits = std::max<qsizetype>(4, QString::number(m_log ? m_log->lines.lineCount() : 0).size());
    return theme::pageMargin + qRound(digits * logCharacterWidth()) + foldMarkWidth;
}

int LogView::columns() const
{
    return std::max(20, static_cast<int>((viewport()->width() - textLeft() - theme::gap) / logCharacterWidth()));
}

qsizetype LogView::piecesOf(qint64 row) const
{
    if (!m_wraps)
        return 1;
    const LogRow found = m_rows->at(row);
    return found.step ? 1 : std::ssize(shown(found.line).rowStarts);
}

TextSpan LogView::partOf(const ShownLine& line, qsizetype piece) const
{
    if (m_wraps)
        return line.row(piece);
    const qsizetype first = std::min<qsizetype>(horizontalScrollBar()->value(), line.styled.text.size());
    return {first, std::min(first + columns() + 2, line.styled.text.size())};
}

LogView::Spot LogView::moved(Spot spot, qint64 by) const
{
    spot.piece += by;
    while (spot.piece < 0 && spot.row > 0)
        spot.piece += piecesOf(--spot.row);
    while (spot.piece >= piecesOf(spot.row) && spot.row + 1 < rowCount())
        spot.piece -= piecesOf(spot.row++);
    return {spot.row, std::clamp<qsizetype>(spot.piece, 0, piecesOf(spot.row) - 1)};
}

LogView::Spot LogView::lastTop() const
{
    return rowCount() == 0 ? Spot() : moved({rowCount() - 1, piecesOf(rowCount() - 1) - 1}, 1 - rowsOnScreen());
}

std::vector<LogView::Spot> LogView::spotsOnScreen() const
{
    std::vector<Spot> spots;
    for (Spot spot = m_top; spot.row < rowCount() && std::ssize(spots) <= rowsOnScreen();) {
        spots.push_back(spot);
        spot = spot.piece + 1 < piecesOf(spot.row) ? Spot{spot.row, spot.piece + 1} : Spot{spot.row + 1};
    }
    return spots;
}

void LogView::scrollTo(Spot top)
{
    m_top = top;
    updateScrollBars();
}

void LogView::changeRows(const std::function<void()>& change)
{
    if (rowCount() == 0) {
        change();
    } else {
        const LogRow top = m_rows->at(m_top.row);
        const LogRow current = m_rows->at(m_current);
        change();
        // A step's heading shares its number with the line below it.
        const auto find = [this](const LogRow& old) {
            const qint64 row = m_rows->rowOf(old.line);
            return old.step && row > 0 && m_rows->at(row - 1).step == old.step ? row - 1 : row;
        };
        m_top.row = find(top);
        m_current = find(current);
    }
    updateScrollBars();
    updateMarks();
}

void LogView::restyle()
{
    m_shown.setStyle({m_format, m_search, m_wraps ? columns() : 0});
}

void LogView::decodeAgain()
{
    restyle();
    updateScrollBars();
}

void LogView::updateScrollBars()
{
    const Spot last = lastTop();
    m_top = rowCount() == 0 ? Spot() : std::min(Spot{m_top.row, std::min(m_top.piece, piecesOf(m_top.row) - 1)}, last);
    qsizetype longest = 0;
    for (const Spot spot : m_wraps ? std::vector<Spot>() : spotsOnScreen())
        longest = std::max(longest, shown(m_rows->at(spot.row).line).styled.text.size());
    {
        const QSignalBlocker blocker(m_bar);
        m_bar->setRange(0, static_cast<int>(last.row));
        m_bar->setPageStep(rowsOnScreen());
        m_bar->setValue(static_cast<int>(m_top.row));
    }
    // The bar stays once it has appeared, so that the view does not jump as long lines come and go.
    QScrollBar* across = horizontalScrollBar();
    const int reach = static_cast<int>(std::max<qsizetype>(longest - columns(), std::min(across->maximum(), 1)));
    across->setRange(0, m_wraps || !m_log ? 0 : std::max(reach, across->value()));
    across->setPageStep(columns());
    across->setSingleStep(4);
    viewport()->update();
}

void LogView::updateMarks()
{
    // However many lines are marked, one look-up per tick is enough.
    const auto marksOf = [this](const std::vector<LineNumber>& lines) {
        constexpr qint64 mostTicks = 400;
        MarkedScrollBar::Marks marks;
        for (auto line = lines.begin(); line != lines.end() && rowCount() > 0;) {
            const qint64 row = m_rows->rowOf(*line);
            if (!m_rows->narrowedTo() || m_rows->at(row).line == *line)
                marks.push_back((static_cast<double>(row) + 0.5) / static_cast<double>(rowCount()));
            const qint64 next = row + 1 + rowCount() / mostTicks;
            line = next < rowCount() ? std::lower_bound(line + 1, lines.end(), m_rows->at(next).line) : lines.end();
        }
        return marks;
    };
    std::vector<LineNumber> errors;
    if (m_log)
        std::ranges::transform(m_log->outline.errors, std::back_inserter(errors), &LinePlace::line);
    if (m_causeLine > 0)
        errors.insert(std::ranges::lower_bound(errors, m_causeLine), m_causeLine);
    m_bar->setMarks(marksOf(errors), m_matches ? marksOf(*m_matches) : MarkedScrollBar::Marks());
    viewport()->update();
}

void LogView::resizeEvent(QResizeEvent* event)
{
    if (m_wraps && event->size().width() != event->oldSize().width())
        restyle();
    const bool isRecentred = m_followsCurrent && rowCount() > 0 && !m_wraps;
    scrollTo(isRecentred ? moved({m_current}, -rowsOnScreen() * 3 / 5) : m_top);
}

void LogView::scrollContentsBy(int, int)
{
    if (m_bar->value() != m_top.row)
        scrollTo(m_bar->value() == m_bar->maximum() ? lastTop() : Spot{m_bar->value()});
    viewport()->update();
}

void LogView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::colors().well);
    QRect box(0, 0, viewport()->width(), rowHeight);
    for (const Spot spot : spotsOnScreen()) {
        paintRow(painter, spot, box);
        box.translate(0, rowHeight);
    }
}

void LogView::paintRow(QPainter& painter, Spot spot, const QRect& box) const
{
    const Colors& colors = theme::colors();
    const LogRow row = m_rows->at(spot.row);
    if (row.line == m_causeLine && !row.step) {
        painter.fillRect(box, colors.tint(Tone::Bad));
        paintStatus(painter, QRectF(7, box.top() + 4, 12, 12), Status::Failed);
    } else if (spot.row == m_current) {
        painter.fillRect(box, colors.hover());
    }
    if (spot.row == m_current && hasFocus())
        painter.fillRect(0, box.top(), 2, rowHeight, colors.accent);
    const QRect text = box.adjusted(textLeft(), 0, 0, 0);
    if (spot.piece == 0) {
        const QRect number(0, box.top(), text.left() - foldMarkWidth, rowHeight);
        paintText(painter, number, QString::number(row.line), Font::Mono, colors.muted, Qt::AlignRight);
    }
    if (!row.step) {
        const ShownLine& line = shown(row.line);
        const auto layout = line.layOut(partOf(line, spot.piece), selectionIn(row.line));
        layout->draw(&painter,
                     QPointF(text.left(), box.top() + std::round((rowHeight - layout->lineAt(0).height()) / 2)));
    }
    if (row.folds() && spot.piece == 0)
        paintHeading(painter, row, text);
}

void LogView::paintHeading(QPainter& painter, const LogRow& row, const QRect& box) const
{
    const Colors& colors = theme::colors();
    paintSymbol(painter, QRectF(box.left() - (row.step ? 22 : 16), box.top() + 4, 12, 12),
                row.isOpen ? Symbol::ChevronDown : Symbol::ChevronRight, colors.muted);
    const std::optional<Duration> duration =
        row.step ? row.step->duration : timeBetween(m_log->file, row.group->begin, m_log->file.before(row.group->end));
    const QRect right(box.right() - durationWidth, box.top(), durationWidth - theme::gap, rowHeight);
    if (row.step) {
        const QRect title = box.adjusted(0, 0, -durationWidth - 24, 0);
        const qreal width =
            paintText(painter, title, row.step->title, Font::Strong, row.isOpen ? colors.text : colors.muted);
        if (row.step->failed)
            paintStatus(painter, QRectF(box.left() + width + theme::gap, box.top() + 4, 12, 12), Status::Failed);
    } else if (duration && duration->count() > 0) {
        painter.fillRect(right.adjusted(0, 0, theme::gap + 1, 0), colors.well);
    }
    if (duration && (row.step || duration->count() > 0))
        paintText(painter, right, formatDuration(*duration), Font::Small, colors.muted, Qt::AlignRight);
}

} // namespace signalbox
