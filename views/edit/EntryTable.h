#pragma once

#include "model/edit/MatrixEdit.h"

#include <QWidget>

class QTableWidget;

namespace signalbox {

/// A matrix's `include` entries, a row each, with cells that can be typed in.
class EntryTable : public QWidget {
    Q_OBJECT

public:
    /// A cell is a column and a row.
    EntryTable(const Value::Items& entries, QPoint currentCell);

    QPoint currentCell() const;

Q_SIGNALS:
    void editRequested(const signalbox::MatrixEdit& change);

private:
    QTableWidget* m_table;
};

} // namespace signalbox
