#include "model/items/GroupedModel.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {

// An index's internal id is 0 for a head, and else its group's position counted from 1.

GroupedModel::GroupedModel(QStringList columns, QObject* parent)
    : QAbstractItemModel(parent)
    , m_columns(std::move(columns))
{
}

void GroupedModel::setGroups(std::vector<TableGroup> groups)
{
    const bool sameKeys = std::ranges::equal(groups, m_groups, [](const TableGroup& left, const TableGroup& right) {
        return left.head.key == right.head.key
            && std::ranges::equal(left.rows, right.rows, {}, &TableRow::key, &TableRow::key);
    });
    if (!sameKeys) {
        beginResetModel();
        m_groups = std::move(groups);
        endResetModel();
        return;
    }
    for (int group = 0; group < rowCount(); ++group) {
        const TableGroup old = std::exchange(m_groups[group], std::move(groups[group]));
        const QModelIndex head = index(group, 0);
        if (old.head != m_groups[group].head)
            Q_EMIT dataChanged(head, head.siblingAtColumn(columnCount() - 1));
        if (old.rows != m_groups[group].rows)
            Q_EMIT dataChanged(index(0, 0, head), index(rowCount(head) - 1, columnCount() - 1, head));
    }
}

const TableRow& GroupedModel::at(const QModelIndex& index) const
{
    return index.internalId() == 0 ? m_groups.at(index.row()).head
                                   : m_groups.at(index.internalId() - 1).rows.at(index.row());
}

QModelIndex GroupedModel::find(const QString& key) const
{
    for (int group = 0; group < rowCount(); ++group) {
        const std::vector<TableRow>& rows = m_groups[group].rows;
        if (const auto found = std::ranges::find(rows, key, &TableRow::key); found != rows.end())
            return index(static_cast<int>(found - rows.begin()), 0, index(group, 0));
    }
    return {};
}

QModelIndex GroupedModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(parent.row()) + 1) : QModelIndex();
}

QModelIndex GroupedModel::parent(const QModelIndex& child) const
{
    return child.internalId() == 0 ? QModelIndex() : createIndex(static_cast<int>(child.internalId()) - 1, 0);
}

int GroupedModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_groups.size());
    return parent.internalId() == 0 && parent.column() == 0 ? static_cast<int>(m_groups[parent.row()].rows.size()) : 0;
}

int GroupedModel::columnCount(const QModelIndex&) const
{
    return static_cast<int>(m_columns.size());
}

QVariant GroupedModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
        return {};
    const TableRow& row = at(index);
    const QString text = row.cells.value(index.column());
    if (role == Qt::AccessibleTextRole && index.column() == 0 && row.status)
        return QString(text + u", "_s + statusName(*row.status));
    return text;
}

QVariant GroupedModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section) : QVariant();
}

} // namespace signalbox
