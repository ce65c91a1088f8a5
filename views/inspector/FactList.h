#pragma once

#include "views/widgets/Label.h"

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
    /// Makes the text a link. Other text wraps.
    std::function<void()> open;
};

struct FactGroup {
    QString heading;
    std::vector<Fact> facts;
};

class FactRow;

/// Groups of facts. Its widgets are reused, so that a refresh neither flickers nor takes the focus.
class FactList : public QWidget {
    Q_OBJECT

public:
    FactList();

    /// Empty groups are left out, and long ones cut.
    void setGroups(const std::vector<FactGroup>& groups);

private:
    FactRow& row(std::size_t position);

    QBoxLayout* m_column;
    std::vector<FactRow*> m_rows;
};

} // namespace signalbox
