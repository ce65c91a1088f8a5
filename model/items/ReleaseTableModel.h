#pragma once

#include "model/release/ReleaseBoard.h"

#include <QAbstractTableModel>

namespace signalbox {

/// A board's workflows against its candidates and stages. It is refreshed in place while they stay the same.
class ReleaseTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum class Column { Workflow, Candidate, Stage, Artifacts };

    using QAbstractTableModel::QAbstractTableModel;

    void setBoard(const ReleaseBoard& board);

    /// What a column shows, and its position among ReleaseBoard::columns or BoardWorkflow::stages.
    std::pair<Column, std::size_t> columnAt(int column) const;
    int firstStageColumn() const { return 1 + static_cast<int>(m_candidates.size()); }
    const BoardWorkflow& workflowAt(int row) const { return m_workflows.at(static_cast<std::size_t>(row)); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<BoardWorkflow> m_workflows;
    ReleaseCandidates m_candidates;
    /// With the head first.
    QList<QStringList> m_texts;
};

} // namespace signalbox
