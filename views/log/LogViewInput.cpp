// The log view's mouse, keys and selection.
#include "views/log/LogView.h"

#include "model/base/Text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace signalbox {
namespace {

constexpr qsizetype endOfLine = std::numeric_limits<int>::max();

} // namespace

TextSpan LogView::selectionIn(LineNumber line) const
{
    const auto [from, to] = std::minmax(m_anchor, m_caret);
    if (line < from.line || line > to.line)
        return {};
    return {line == from.line ? from.character : 0, line == to.line ? to.character : endOfLine};
}

std::optional<QString> LogView::selectedText() const
{
    if (rowCount() == 0)
        return QString();

    constexpr LineNumber mostLines = 100'000;
    constexpr qsizetype mostCharacters = 20'000'000;
    const bool isOneLine = m_anchor == m_caret;
    const Caret from = isOneLine ? Caret{currentLine(), 0} : std::min(m_anchor, m_caret);
    const Caret to = isOneLine ? from : std::max(m_anchor, m_caret);
    const bool narrowed = m_rows->narrowedTo() != nullptr;
    const qint64 first = narrowed ? m_rows->rowOf(from.line) : from.line;
    const qint64 last = narrowed ? m_rows->rowOf(to.line) : to.line;
    if (last - first >= mostLines)
        return std::nullopt;
    QString text;
    for (qint64 at = first; at <= last && text.size() <= mostCharacters; ++at) {
        const LineNumber number = narrowed ? m_rows->at(at).line : at;
        const std::string_view raw = m_log->lines.line(number);
        if (std::ssize(raw) > mostCharacters)
            return std::nullopt;
        const ShownLine line(raw, m_format, nullptr, 0);
        const TextSpan span = isOneLine ? TextSpan{0, endOfLine} : selectionIn(number);
        if (line.kind != LineKind::EndGroup)
            text += line.styled.text.mid(span.begin, span.end - span.begin) + (at < last ? u"\n"_s : QString());
    }
    return text.size() <= mostCharacters ? std::optional(text) : std::nullopt;
}

void LogView::selectAll()
{
    if (!m_log)
        return;
    m_anchor = {1, 0};
    m_caret = {m_log->lines.lineCount(), endOfLine};
    viewport()->update();
}

LogView::Spot LogView::spotAt(int y) const
{
    return moved(m_top, y < 0 ? -1 : y / rowHeight);
}

LogView::Caret LogView::caretAt(QPoint position) const
{
    const Spot spot = spotAt(position.y());
    const LogRow row = m_rows->at(spot.row);
    if (row.step)
        return {row.line, 0};
    const ShownLine& line = shown(row.line);
    const TextSpan part = partOf(line, spot.piece);
    return {row.line, part.begin + line.layOut(part, {})->lineAt(0).xToCursor(position.x() - textLeft())};
}

void LogView::setCurrent(qint64 row, bool extendsSelection)
{
    const LineNumber before = currentLine();
    m_current = std::clamp<qint64>(row, 0, rowCount() - 1);
    m_followsCurrent = false;
    if (extendsSelection) {
        const LineNumber start = m_anchor == m_caret ? before : m_anchor.line;
        const bool downwards = currentLine() >= start;
        m_anchor = {start, downwards ? 0 : endOfLine};
        m_caret = {currentLine(), downwards ? endOfLine : 0};
    } else {
        m_anchor = m_caret = {currentLine(), 0};
    }
    if (m_current < m_top.row)
        scrollTo({m_current});
    else
        scrollTo(std::max(m_top, moved({m_current}, 1 - rowsOnScreen())));
    const LogRow current = m_rows->at(m_current);
    const QString text = current.step ? current.step->title : shown(current.line).styled.text.left(500);
    setAccessibleDescription(u"Line %1: %2"_s.arg(QString::number(current.line), text));
    Q_EMIT currentLineChanged();
}

void LogView::fold(bool open)
{
    if (const LogRow row = m_rows->at(m_current); row.folds())
        changeRows([&] { m_rows->setOpen(row, open); });
}

void LogView::wheelEvent(QWheelEvent* event)
{
    const QPoint angle = event->angleDelta();
    if (rowCount() == 0 || std::abs(angle.x()) > std::abs(angle.y()))
        return QAbstractScrollArea::wheelEvent(event);
    m_wheelRest -= angle.y() * QApplication::wheelScrollLines();
    m_followsCurrent = false;
    scrollTo(moved(m_top, m_wheelRest / QWheelEvent::DefaultDeltasPerStep));
    m_wheelRest %= QWheelEvent::DefaultDeltasPerStep;
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    if (rowCount() == 0 || event->modifiers().testFlag(Qt::AltModifier))
        return event->ignore();
    if (event->matches(QKeySequence::Copy))
        return Q_EMIT copyRequested();
    if (event->matches(QKeySequence::SelectAll))
        return selectAll();
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
    const LogRow row = m_rows->at(m_current);
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        return setCurrent(m_current + (event->key() == Qt::Key_Up ? -1 : 1), extends);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: {
        const int by = event->key() == Qt::Key_PageUp ? -rowsOnScreen() : rowsOnScreen();
        const Spot top = moved(m_top, by);
        setCurrent(top == m_top ? m_current + by : top.row + m_current - m_top.row, extends);
        return scrollTo(top);
    }
    case Qt::Key_Home:
    case Qt::Key_End:
        return setCurrent(event->key() == Qt::Key_Home ? 0 : rowCount(), extends);
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        return fold(!row.isOpen);
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (row.folds() && row.isOpen == (event->key() == Qt::Key_Left))
            return fold(!row.isOpen);
        [[fallthrough]];
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void LogView::mousePressEvent(QMouseEvent* event)
{
    if (rowCount() == 0 || event->button() != Qt::LeftButton)
        return;
    const Caret anchor = m_anchor;
    const Caret caret = caretAt(event->pos());
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier) && anchor.line > 0;
    const bool isOnRow = event->pos().y() / rowHeight < std::ssize(spotsOnScreen());
    setCurrent(spotAt(event->pos().y()).row);
    m_anchor = extends ? anchor : caret;
    m_caret = caret;
    if (!extends && isOnRow)
        fold(!m_rows->at(m_current).isOpen);
}

void LogView::mouseMoveEvent(QMouseEvent* event)
{
    if (rowCount() == 0)
        return;
    const int y = event->pos().y();
    if (!event->buttons().testFlag(Qt::LeftButton))
        return viewport()->setCursor(m_rows->at(spotAt(y).row).folds() ? Qt::PointingHandCursor : Qt::IBeamCursor);
    m_caret = caretAt(event->pos());
    scrollTo(moved(m_top, y < 0 ? -1 : y > viewport()->height() ? 1 : 0));
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (rowCount() == 0 || m_rows->at(spotAt(event->pos().y()).row).folds())
        return mousePressEvent(event);
    m_anchor = m_caret = caretAt(event->pos());
    const QString& text = shown(m_caret.line).styled.text;
    const auto isInWord = [&](qsizetype at) {
        return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || u"_-./"_s.contains(text[at]));
    };
    while (isInWord(m_anchor.character - 1))
        --m_anchor.character;
    while (isInWord(m_caret.character))
        ++m_caret.character;
    viewport()->update();
}

} // namespace signalbox
