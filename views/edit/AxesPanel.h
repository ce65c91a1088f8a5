#pragma once

#include "model/edit/MatrixEdit.h"

#include <QWidget>

class QBoxLayout;

namespace signalbox {

class Chip;

/// A matrix's axes as rows of chips, its settings, and its `include` entries as a table. It only asks for edits.
class AxesPanel : public QWidget {
    Q_OBJECT

public:
    struct Content {
        Value matrix;
        /// As it is saved, to tell what is new and what has gone.
        Value saved;
        /// Null for a matrix in a JSON string.
        Value strategy;

        bool operator==(const Content&) const = default;
    };

    AxesPanel();

    void setContent(Content content);

Q_SIGNALS:
    void editRequested(const signalbox::MatrixEdit& change);
    void usesRequested(const QString& value, const QString& axis);
    void sourceRequested();

private:
    void rebuild();
    QWidget* axisRow(int position);
    Chip* axisChip(const QString& axis, int position);
    Chip* valueChip(const QString& axis, const Value& value, int position);
    Chip* removedChip(const QString& axis, const Value& value);
    QLayout* links();
    QWidget* entryTable();
    void askForValue(const QString& axis, const std::optional<Value>& like);
    void addValue(edit::AddValue change);
    void askForRenaming(const QString& axis, const Value& value, const QString& field);
    void askForEntry();
    void askForParallel();

    Content m_content;
    bool m_showsEntries = false;
    QPoint m_tableCell;
    QBoxLayout* m_rows;
};

} // namespace signalbox
