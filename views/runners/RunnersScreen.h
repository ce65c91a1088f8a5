#pragma once

#include "views/runners/FleetLinks.h"

#include <QPointer>
#include <QWidget>

class QStackedWidget;

namespace signalbox {

class EntryList;
class FleetPage;
class Label;
class PageHeader;
class PoolPage;
class StateView;

/// Is it the runner or the code? The whole fleet, or one of its pools.
class RunnersScreen : public QWidget {
    Q_OBJECT

public:
    explicit RunnersScreen(const Context& context);

    LiveFleet& source() { return m_source; }
    /// For the sidebar, which takes it over.
    QWidget* poolList() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addCommands();
    std::vector<Destination> destinations() const;
    void refresh();
    void followPlace();
    void showCoverage();
    void showState();
    std::optional<PoolId> chosenPool() const;
    std::optional<MachineId> chosenSuspect() const;

    void choosePeriod();
    void chooseRepositories();
    void exportCsv();

    const Context m_context;
    LiveFleet m_source;
    const FleetLinks m_links;
    /// What the pages show: it follows the source only while the screen is visible.
    FleetPtr m_fleet;
    std::optional<PoolId> m_shownPool;
    PageHeader* m_header;
    Button* m_period;
    QPointer<EntryList> m_pools;
    FleetPage* m_fleetPage;
    PoolPage* m_poolPage;
    QStackedWidget* m_pages;
    StateView* m_state;
    Label* m_coverage;
    Button* m_sync;
    Task m_saving;
};

} // namespace signalbox
