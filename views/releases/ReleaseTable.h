#pragma once

#include "model/items/ReleaseTableModel.h"

#include <QTableView>

namespace signalbox {

/// Workflows against candidates, a card for each. It is as tall as its rows: the page around it scrolls.
class ReleaseTable : public QTableView {
    Q_OBJECT

public:
    explicit ReleaseTable(QWidget* parent = nullptr);

    void setBoard(const ReleaseBoard& board);

Q_SIGNALS:
    /// A click or Enter on a cell: the workflow as it fared for the cell's candidate.
    void opened(const QString& path, const signalbox::WorkflowOutcome& outcome);
    void menuRequested(const signalbox::BoardWorkflow& workflow, const QPoint& globalPosition);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void open(const QModelIndex& index);
    void fitColumns();

    ReleaseTableModel* m_model;
};

} // namespace signalbox
