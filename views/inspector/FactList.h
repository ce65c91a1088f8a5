#pragma once

#include "views/widgets/Label.h"

#include <QHash>

#include <functional>

class QBoxLayout;

namespace signalbox {

/// A line of the inspector. Any part may be empty.
struct Fact {
    /// In a column at the left: "Ran on".
    QString label;
    QString text;
    /// At the right.
    QString detail;
    std::optional<Status> status;
    Tone tone = Tone::Plain;
    /// Other text wraps.
    bool isOneLine = false;
    /// Makes the text a link.
    std::function<void()> open;
};

struct FactGroup {
    QString heading;
    std::vector<Fact> facts;
    /// More are shown on request.
    int mostAtFirst = 30;
};

class FactRow;

/// Groups of facts. Its widgets are reused, so that a refresh neither flickers nor takes the focus.
class FactList : public QWidget {
    Q_OBJECT

public:
    FactList();

    /// Empty groups are left out, and long ones cut.
    void setGroups(std::vector<FactGroup> groups);

private:
    void fillRows();
    FactRow& row(std::size_t position);

    QBoxLayout* m_column;
    std::vector<FactGroup> m_groups;
    /// By heading, how many more facts the user has asked for.
    QHash<QString, int> m_extended;
    std::vector<FactRow*> m_rows;
};

} // namespace signalbox
