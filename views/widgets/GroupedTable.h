#pragma once

#include "model/items/GroupedModel.h"

#include <QSet>
#include <QTreeView>

namespace signalbox {

/// Shows a GroupedModel. Groups start open. A refresh keeps scroll position, folds and the current row.
class GroupedTable : public QTreeView {
    Q_OBJECT

public:
    GroupedTable(const QString& accessibleName, const QStringList& columns, QWidget* parent = nullptr);

    void setGroups(std::vector<TableGroup> groups);
    const GroupedModel& rows() const { return *m_model; }
    /// Gives the other columns these widths, and the first what is left.
    void stretchFirstColumn(const QList<int>& widths);
    /// Does not emit `chosen`.
    void setCurrentKey(const QString& key);

Q_SIGNALS:
    /// As in EntryList. Heads give none of these.
    void chosen(const QString& key);
    void opened(const QString& key);
    void menuRequested(const QPoint& globalPosition);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void openRow(const QModelIndex& index);

    GroupedModel* m_model;
    QSet<QString> m_folded;
    QString m_currentKey;
    bool m_isUpdating = false;
};

} // namespace signalbox
