#pragma once

#include "views/runners/FleetLinks.h"

#include <QWidget>

namespace signalbox {

class EntryList;
class MachineTable;
class PeriodChart;

/// One pool: the chosen machine's verdict, the table of machines or else the latest failures, and charts over time.
class PoolPage : public QWidget {
    Q_OBJECT

public:
    explicit PoolPage(const FleetLinks& links);

    void showPool(const FleetPtr& fleet, PoolId pool);
    /// Without a machine of this pool, its worst suspect.
    void showMachine(const QString& name);

private:
    QWidget* makeZoomRow();
    void showCharts(const PoolReport& pool);

    const FleetLinks m_links;
    FleetPtr m_fleet;
    PoolId m_pool{};
    Banner* m_rise;
    Banner* m_verdict;
    MachineTable* m_table;
    QWidget* m_machines;
    EntryList* m_failureList;
    QWidget* m_failures;
    PeriodChart* m_queue;
    PeriodChart* m_concurrency;
    PeriodChart* m_reruns;
};

} // namespace signalbox
