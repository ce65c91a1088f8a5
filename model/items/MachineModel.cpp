#include "model/items/MachineModel.h"

#include "model/base/Text.h"
#include "model/runners/FleetReport.h"

namespace signalbox {

void MachineModel::setMachines(FleetPtr fleet, PoolId pool, QHash<QString, RegisteredRunner> registered)
{
    beginResetModel();
    m_fleet = std::move(fleet);
    m_pool = pool;
    m_registered = std::move(registered);
    arrange();
    endResetModel();
}

void MachineModel::setStripTitle(const QString& title)
{
    m_stripTitle = title;
    Q_EMIT headerDataChanged(Qt::Horizontal, Strip, Strip);
}

QModelIndex MachineModel::find(const QString& name) const
{
    const auto found = std::ranges::find(m_rows, name, [&](MachineId id) { return m_fleet->machines[id].name; });
    return found == m_rows.end() ? QModelIndex() : index(int(found - m_rows.begin()), Name);
}

int MachineModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int MachineModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString MachineModel::textOf(const MachineReport& machine, int column) const
{
    switch (column) {
    case Name:
        return machine.name;
    case State: {
        const auto runner = m_registered.constFind(machine.name);
        if (runner == m_registered.cend())
            return u"–"_s;
        return runner->busy ? u"busy"_s : runner->online ? u"idle"_s : u"offline"_s;
    }
    case Jobs:
        return formatCount(std::ssize(machine.executions));
    case Failed:
        return formatCount(machine.failures);
    case Expected:
        return expectedInWords(machine);
    case Verdict:
        return verdictLabel(machine);
    default:
        return u"Last job on "_s + momentInWords(m_fleet->history.executions[machine.executions.back()].startedAt);
    }
}

QVariant MachineModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    return textOf(m_fleet->machines[machineAt(index)], index.column());
}

QVariant MachineModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{u"Machine"_s, u"Now"_s, u"Jobs"_s, u"Failed"_s, u"Expected"_s, u"Verdict"_s, m_stripTitle}.value(
        section);
}

void MachineModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

void MachineModel::arrange()
{
    if (!m_fleet)
        return;
    m_rows = m_sortColumn == Verdict ? machinesByConcern(*m_fleet, m_pool) : machinesByName(*m_fleet, m_pool);
    std::ranges::stable_sort(m_rows, {}, [&](MachineId id) -> std::pair<double, QString> {
        const MachineReport& machine = m_fleet->machines[id];
        switch (m_sortColumn) {
        case State:
            return {0, textOf(machine, State)};
        case Jobs:
            return {double(machine.executions.size()), {}};
        case Failed:
            return {double(machine.failures), {}};
        case Expected:
            return {machine.expectedFailures, {}};
        case Strip:
            return {
                -double(m_fleet->history.executions[machine.executions.back()].startedAt.time_since_epoch().count()),
                {}};
        default:
            return {};
        }
    });
    if (m_sortOrder == Qt::DescendingOrder)
        std::ranges::reverse(m_rows);
}

} // namespace signalbox
