#pragma once

#include "model/workflow/Workflow.h"

#include <QPlainTextEdit>

namespace signalbox {

/// A workflow file to read: highlighted, with line numbers, and each problem at its line. Lines count from 1.
class SourceView : public QPlainTextEdit {
    Q_OBJECT

public:
    SourceView();

    /// Keeps the place if it is a newer state of the same file.
    void setFile(const WorkflowPtr& file, std::vector<Problem> problems);
    const WorkflowPtr& file() const { return m_file; }
    /// Marks these bytes' lines in the margin.
    void setMarked(std::optional<ByteRange> range);

    /// Marks the text wherever it occurs, whatever its case.
    void setSought(const QString& text);
    /// Moves to its first occurrence from the cursor's line, or with `onward` after it, going round. False if it has
    /// none.
    bool goToSought(bool onward);

    int line() const { return textCursor().blockNumber() + 1; }
    /// Does not emit `lineChosen`.
    void goToLine(int line);
    /// The messages of the problems at a line, one to a line.
    QString problemsAt(int line) const;

Q_SIGNALS:
    void lineChosen(int line);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void forVisibleLines(const std::function<void(QTextBlock&, const QRectF&)>& visit);
    void highlightVisible();
    void paintMargin();
    const Problem* worstAt(int line) const;

    QWidget* m_margin;
    WorkflowPtr m_file;
    std::vector<Problem> m_problems;
    std::vector<bool> m_blockText;
    std::pair<int, int> m_marked;
    QString m_sought;
    /// A line whose user state is another number has yet to be highlighted.
    int m_generation = 0;
    bool m_isMoving = false;
};

} // namespace signalbox
