#include "model/items/ReleaseTableModel.h"

#include "model/base/Text.h"
#include "model/release/ReleaseWords.h"

#include <algorithm>

namespace signalbox {

void ReleaseTableModel::setBoard(const ReleaseBoard& board)
{
    const bool keepsShape = m_candidates == board.columns
        && std::ranges::equal(m_workflows, board.workflows, {}, &BoardWorkflow::path, &BoardWorkflow::path);
    if (!keepsShape)
        beginResetModel();
    m_workflows = board.workflows;
    m_candidates = board.columns;
    m_texts = workflowsTable(board);
    if (!keepsShape)
        endResetModel();
    else if (!m_workflows.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::pair<ReleaseTableModel::Column, std::size_t> ReleaseTableModel::columnAt(int column) const
{
    if (column == 0)
        return {Column::Workflow, 0};
    if (column < firstStageColumn())
        return {Column::Candidate, column - 1};
    if (column < columnCount() - 1)
        return {Column::Stage, column - firstStageColumn()};
    return {Column::Artifacts, 0};
}

int ReleaseTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_workflows.size());
}

int ReleaseTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_texts.value(0).size());
}

QVariant ReleaseTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
        return {};
    const BoardWorkflow& workflow = workflowAt(index.row());
    if (index.column() >= firstStageColumn() && !workflow.remark.isEmpty())
        return workflow.remark;
    const QString& text = m_texts[index.row() + 1][index.column()];
    if (role == Qt::DisplayRole || index.column() == 0)
        return text;
    return u"%1, %2: %3"_s.arg(workflow.title, m_texts.first()[index.column()], text);
}

QVariant ReleaseTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return m_texts.value(0).value(section);
}

} // namespace signalbox
