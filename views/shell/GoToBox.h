#pragma once

#include "views/shell/Actions.h"
#include "views/shell/Finder.h"
#include "views/widgets/Card.h"

class QLineEdit;

namespace signalbox {

class EntryList;

/// Go to anything: a popup that finds a destination or a command as the user types.
class GoToBox : public Popup {
    Q_OBJECT

public:
    GoToBox(std::vector<Destination> destinations, Actions& actions, QWidget* window);

Q_SIGNALS:
    /// The user typed or pasted the address of a repository, run or job.
    void addressChosen(const QString& address);

private:
    void search();
    void choose(const QString& key);

    std::vector<Entry> m_entries;
    std::vector<std::function<void()>> m_moves;
    QLineEdit* m_field;
    EntryList* m_list;
};

} // namespace signalbox
