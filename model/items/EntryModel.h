#pragma once

#include "model/run/Status.h"

#include <QAbstractListModel>

#include <optional>
#include <vector>

namespace signalbox {

/// A line of a list: a workflow, candidate, pool, run, job or problem.
struct Entry {
    /// Names it across refreshes.
    QString key;
    QString title;
    /// A second line.
    QString subtitle;
    std::optional<Status> status;
    /// A few words at the right.
    QString detail;
    /// Plain text. By default, the title and subtitle.
    QString tooltip;
    /// It is marked with a warning sign, in place of a status.
    bool warns = false;
    /// It names the group below it, and cannot be chosen.
    bool isHeading = false;

    static Entry heading(const QString& title) { return {.title = title, .isHeading = true}; }
    bool operator==(const Entry&) const = default;
};

/// A list of entries that is refreshed in place, so that its views keep their scroll position.
class EntryModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setEntries(std::vector<Entry> entries);
    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry& at(const QModelIndex& index) const { return m_entries.at(static_cast<std::size_t>(index.row())); }
    QModelIndex find(const QString& key) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    std::vector<Entry> m_entries;
};

} // namespace signalbox
