#pragma once

#include "views/releases/ReleaseIntents.h"

#include <QWidget>

namespace signalbox {

class BoardView;
class EntryList;
class PageHeader;
class Pill;
class StateView;

/// Can this candidate ship?
class ReleasesScreen : public QWidget {
    Q_OBJECT

public:
    explicit ReleasesScreen(const Context& context);

    /// The candidates, for the sidebar, which takes it over.
    QWidget* sidebarList() const { return m_sidebar; }

private:
    void addActions();
    void follow(const Place& place);
    void showCandidates();
    void showBoard();
    void showAbsentBoard();
    /// Puts the newest candidate's name in a place that has none.
    void nameCandidate();
    std::vector<Destination> destinations() const;

    Context m_context;
    LiveRelease m_release;
    ReleaseIntents m_intents;
    bool m_notifies = true;
    PageHeader* m_header;
    Pill* m_verdict;
    BoardView* m_board;
    StateView* m_states;
    EntryList* m_list;
    QWidget* m_sidebar = nullptr;
};

} // namespace signalbox
