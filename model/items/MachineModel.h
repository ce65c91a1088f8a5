#pragma once

#include "model/project/RemoteValues.h"
#include "model/runners/Fleet.h"

#include <QAbstractTableModel>

namespace signalbox {

/// The machines of a pool.
class MachineModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, State, Jobs, Failed, Expected, Verdict, Strip, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setMachines(FleetPtr fleet, PoolId pool, QHash<QString, RegisteredRunner> registered);
    void setStripTitle(const QString& title);
    const FleetPtr& fleet() const { return m_fleet; }
    MachineId machineAt(const QModelIndex& index) const { return m_rows.at(static_cast<std::size_t>(index.row())); }
    QModelIndex find(const QString& name) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// By Verdict, the worst come first; by Strip, those that ran last.
    void sort(int column, Qt::SortOrder order) override;

private:
    QString textOf(const MachineReport& machine, int column) const;
    void arrange();

    FleetPtr m_fleet;
    PoolId m_pool{};
    QHash<QString, RegisteredRunner> m_registered;
    std::vector<MachineId> m_rows;
    QString m_stripTitle;
    int m_sortColumn = Verdict;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace signalbox
