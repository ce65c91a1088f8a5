#pragma once

#include "model/log/Log.h"
#include "model/log/LogRows.h"
#include "views/log/ShownLines.h"

#include <QAbstractScrollArea>

namespace signalbox {

class MarkedScrollBar;

/// A log's lines. Only those on screen are decoded and painted, so its size does not matter.
class LogView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LogView(QWidget* parent = nullptr);

    /// Null shows nothing.
    void setLog(LogPtr log);
    /// Marks a line as the cause; 0 for none.
    void setCauseLine(LineNumber line);
    void setSearch(std::optional<LogSearch> search, LineList matches);
    void narrowTo(LineList lines);
    void setAllOpen(bool open);
    void setTimestamps(bool shown);
    void setWrapping(bool wraps);

    LineFormat format() const { return m_format; }
    bool wraps() const { return m_wraps; }
    /// Unfolds a line, makes it the current one and scrolls to it.
    void showLine(LineNumber line);
    /// 0 without a log.
    LineNumber currentLine() const;
    /// The text of each row on screen.
    QStringList visibleText() const;
    /// The selection, with the folded lines within it, or else the current line. Nothing if it is too large to copy.
    std::optional<QString> selectedText() const;
    void selectAll();

Q_SIGNALS:
    void copyRequested();
    void currentLineChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    static constexpr int rowHeight = 20;

    /// A row, and one of the pieces that wrapping cuts it into.
    struct Spot {
        qint64 row = 0;
        qsizetype piece = 0;

        auto operator<=>(const Spot&) const = default;
    };
    struct Caret {
        LineNumber line = 0;
        qsizetype character = 0;

        auto operator<=>(const Caret&) const = default;
    };

    qint64 rowCount() const { return m_rows ? m_rows->count() : 0; }
    int rowsOnScreen() const { return std::max(1, viewport()->height() / rowHeight); }
    int textLeft() const;
    int columns() const;
    /// Valid until the next call.
    const ShownLine& shown(LineNumber line) const { return m_shown.at(line); }
    qsizetype piecesOf(qint64 row) const;
    TextSpan partOf(const ShownLine& line, qsizetype piece) const;
    TextSpan selectionIn(LineNumber line) const;
    Spot moved(Spot spot, qint64 by) const;
    Spot lastTop() const;
    Spot spotAt(int y) const;
    std::vector<Spot> spotsOnScreen() const;
    Caret caretAt(QPoint position) const;

    void scrollTo(Spot top);
    void changeRows(const std::function<void()>& change);
    void setCurrent(qint64 row, bool extendsSelection = false);
    void fold(bool open);
    void decodeAgain();
    void restyle();
    void updateScrollBars();
    void updateMarks();
    void paintRow(QPainter& painter, Spot spot, const QRect& box) const;
    void paintHeading(QPainter& painter, const LogRow& row, const QRect& box) const;

    LogPtr m_log;
    std::optional<LogRows> m_rows;
    std::optional<LogSearch> m_search;
    LineList m_matches;
    LineNumber m_causeLine = 0;
    LineFormat m_format;
    bool m_wraps = false;

    Spot m_top;
    qint64 m_current = 0;
    /// The current line stays on screen through resizing, until the user scrolls.
    bool m_followsCurrent = false;
    Caret m_anchor;
    Caret m_caret;
    int m_wheelRest = 0;
    MarkedScrollBar* m_bar;
    mutable ShownLines m_shown;
};

} // namespace signalbox
