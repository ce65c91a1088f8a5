#include "views/edit/EntryTable.h"

#include "model/base/Text.h"
#include "model/expression/Json.h"
#include "views/edit/AskForTexts.h"
#include "views/widgets/Layouts.h"

#include <QHeaderView>
#include <QTableWidget>

namespace signalbox {

EntryTable::EntryTable(const Value::Items& entries, QPoint currentCell)
    : m_table(new QTableWidget)
{
    constexpr int rowHeight = 26;
    constexpr int mostRowsInView = 7;
    QStringList keys;
    for (const Value& entry : entries)
        std::ranges::transform(entry.members(), std::back_inserter(keys), &std::pair<QString, Value>::first);
    keys.removeDuplicates();
    const int rows = static_cast<int>(entries.size());
    m_table->setAccessibleName(u"Include entries"_s);
    m_table->setRowCount(rows);
    m_table->setColumnCount(static_cast<int>(keys.size()));
    m_table->setHorizontalHeaderLabels(keys);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < keys.size(); ++column) {
            const Value value = entries[row].at(keys[column]);
            m_table->setItem(
                row, column,
                new QTableWidgetItem((value.isScalar() ? value : toJsonText(value)).toText().simplified()));
        }
    }
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(rowHeight);
    m_table->horizontalHeader()->setMaximumSectionSize(260);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->resizeColumnsToContents();
    m_table->setFixedHeight((std::min(rows, mostRowsInView) + 1) * rowHeight + 16);
    m_table->setCurrentCell(std::min(currentCell.y(), rows - 1), std::min(currentCell.x(), m_table->columnCount() - 1));
    connect(m_table, &QTableWidget::itemChanged, this, [this, keys](const QTableWidgetItem* item) {
        Q_EMIT editRequested(edit::SetEntryField{item->row(), keys[item->column()], item->text().trimmed()});
    });

    const auto addKey = [this] {
        askForTexts(this, u"Add a key to this entry"_s, {}, {{u"Key"_s}, {u"Value"_s}}, u"Add"_s,
                    [this](const QStringList& texts) {
                        Q_EMIT editRequested(edit::SetEntryField{m_table->currentRow(), texts[0], texts[1]});
                    });
    };
    QLayout* commands = rowOf({new Button(u"Copy the row"_s, Button::Kind::Link,
                                          [this] { Q_EMIT editRequested(edit::CopyEntry{m_table->currentRow()}); }),
                               new Button(u"Remove the row"_s, Button::Kind::Link,
                                          [this] { Q_EMIT editRequested(edit::RemoveEntry{m_table->currentRow()}); }),
                               new Button(u"+ key"_s, Button::Kind::Link, addKey), nullptr},
                              18);
    setLayout(columnOf({m_table, widgetOf(commands)}, 4));
}

QPoint EntryTable::currentCell() const
{
    return {m_table->currentColumn(), m_table->currentRow()};
}

} // namespace signalbox
