#include "model/items/EntryModel.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {

void EntryModel::setEntries(std::vector<Entry> entries)
{
    if (entries == m_entries)
        return;
    const int before = rowCount();
    const int after = static_cast<int>(entries.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);

    // The rows that stay must not change until the others have come or gone.
    const auto kept = std::min(before, after);
    m_entries.resize(kept);
    m_entries.insert(m_entries.end(), entries.begin() + kept, entries.end());
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();

    m_entries = std::move(entries);
    if (kept > 0)
        Q_EMIT dataChanged(index(0), index(kept - 1));
}

QModelIndex EntryModel::find(const QString& key) const
{
    const auto found =
        std::ranges::find_if(m_entries, [&](const Entry& entry) { return !entry.isHeading && entry.key == key; });
    return found == m_entries.end() ? QModelIndex() : index(static_cast<int>(found - m_entries.begin()));
}

int EntryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant EntryModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Entry& entry = at(index);
    if (role == Qt::DisplayRole)
        return entry.title;
    if (role != Qt::AccessibleTextRole)
        return {};
    const QString state = entry.warns ? u"warning"_s : entry.status ? statusName(*entry.status) : QString();
    QStringList parts{entry.title, state, entry.subtitle, entry.detail};
    parts.removeAll(QString());
    return parts.join(u", "_s);
}

Qt::ItemFlags EntryModel::flags(const QModelIndex& index) const
{
    return index.isValid() && at(index).isHeading ? Qt::ItemNeverHasChildren : QAbstractListModel::flags(index);
}

} // namespace signalbox
