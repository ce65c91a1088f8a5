#pragma once

#include "model/run/Status.h"

#include <QAbstractItemModel>
#include <QStringList>

#include <optional>
#include <vector>

namespace signalbox {

struct TableRow {
    /// Names it across refreshes.
    QString key;
    QStringList cells;
    std::optional<Status> status;
    bool passedOnRerun = false;
    /// The number of a categorical colour to mark it with.
    std::optional<int> category;

    bool operator==(const TableRow&) const = default;
};

struct TableGroup {
    TableRow head;
    std::vector<TableRow> rows;
};

/// A table of texts whose rows lie in groups.
class GroupedModel : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit GroupedModel(QStringList columns, QObject* parent = nullptr);

    /// Resets only if the keys differ from the present ones.
    void setGroups(std::vector<TableGroup> groups);
    const TableRow& at(const QModelIndex& index) const;
    /// Finds a row within a group, not a head.
    QModelIndex find(const QString& key) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const QStringList m_columns;
    std::vector<TableGroup> m_groups;
};

} // namespace signalbox
