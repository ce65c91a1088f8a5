#pragma once

#include "model/items/EntryModel.h"

#include <QListView>

namespace signalbox {

/// The list of the sidebar and of pickers: a status, one or two lines and a detail per row, on its parent's surface.
class EntryList : public QListView {
    Q_OBJECT

public:
    explicit EntryList(const QString& accessibleName, QWidget* parent = nullptr);

    /// Keeps the scroll position, and the current entry by its key.
    void setEntries(std::vector<Entry> entries);
    const EntryModel& entries() const { return *m_model; }
    /// Shown while there are no entries.
    void setPlaceholder(const QString& text);

    /// Lets Up, Down, Page Up, Page Down and Enter in a search field work the list.
    void steerFrom(QWidget* field);

    /// Does not emit `chosen`. The key is remembered if no entry has it yet.
    void setCurrentKey(const QString& key);
    QString currentKey() const { return m_currentKey; }

Q_SIGNALS:
    /// The user went to an entry, by a click or the arrow keys.
    void chosen(const QString& key);
    /// The user clicked an entry or pressed Enter on it.
    void opened(const QString& key);
    void menuRequested(const QString& key, const QPoint& globalPosition);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void markCurrent();

    EntryModel* m_model;
    QWidget* m_field = nullptr;
    QString m_currentKey;
    QString m_placeholder;
    bool m_isUpdating = false;
    bool m_wasScrolled = false;
};

} // namespace signalbox
