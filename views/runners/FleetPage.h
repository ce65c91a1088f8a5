#pragma once

#include "views/runners/FleetLinks.h"

#include <QWidget>

class QBoxLayout;

namespace signalbox {

class GroupedTable;
class StatTile;

/// The whole fleet: its suspects and other findings, then its pools and flaky jobs.
class FleetPage : public QWidget {
    Q_OBJECT

public:
    explicit FleetPage(const FleetLinks& links);

    void showFleet(const FleetPtr& fleet);

private:
    void showTiles();
    void showFindings();
    void showTables();
    /// Banners are used again, so that a refresh takes neither focus nor scroll position away.
    Banner& bannerAt(int position);

    const FleetLinks m_links;
    FleetPtr m_fleet;
    StatTile* m_suspects;
    StatTile* m_lost;
    StatTile* m_judged;
    StatTile* m_flakyCount;
    QBoxLayout* m_findings;
    QList<Banner*> m_banners;
    GroupedTable* m_pools;
    GroupedTable* m_flaky;
};

} // namespace signalbox
