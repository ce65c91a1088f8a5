#include "views/runners/FleetPage.h"

#include "model/base/Text.h"
#include "model/items/FleetEntries.h"
#include "model/runners/FleetReport.h"
#include "views/widgets/Card.h"
#include "views/widgets/GroupedTable.h"
#include "views/widgets/Layouts.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace signalbox {
namespace {

/// The page scrolls, not its tables.
GroupedTable* growingTable(const QString& name, const QStringList& columns, const QList<int>& widths)
{
    auto* table = new GroupedTable(name, columns);
    table->stretchFirstColumn(widths);
    table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return table;
}

} // namespace

FleetPage::FleetPage(const FleetLinks& links)
    : m_links(links)
    , m_suspects(new StatTile)
    , m_lost(new StatTile)
    , m_judged(new StatTile)
    , m_flakyCount(new StatTile)
    , m_findings(columnOf({}, 10))
    , m_pools(growingTable(u"Pools"_s,
                           {u"Pool"_s, u"Runners"_s, u"Jobs"_s, u"Failed"_s, u"Queue p50"_s, u"Queue p95"_s},
                           {230, 90, 90, 110, 110}))
    , m_flaky(growingTable(u"Flaky jobs"_s, {u"Flaky job"_s, u"Workflow"_s, u"Failed and passed on"_s}, {230, 400}))
{
    QHBoxLayout* tiles = rowOf({}, 12);
    for (StatTile* tile : {m_suspects, m_lost, m_judged, m_flakyCount})
        tiles->addWidget(tile, 1);
    const QMargins margins(theme::pageMargin, 16, theme::pageMargin, 16);
    setLayout(columnOf({scrolling(
        widgetOf(columnOf({widgetOf(tiles), widgetOf(m_findings), m_pools, m_flaky, nullptr}, 16, margins)))}));

    connect(m_pools, &GroupedTable::opened, this,
            [this](const QString& name) { m_links.context.selection.showRunners(name); });
    connect(m_flaky, &GroupedTable::opened, this,
            [this](const QString& key) { m_links.openJob(*m_fleet, ExecutionId(key.toInt())); });
}

void FleetPage::showFleet(const FleetPtr& fleet)
{
    m_fleet = fleet;
    showTiles();
    showFindings();
    showTables();
}

void FleetPage::showTiles()
{
    const FleetTotals totals = m_fleet->totals();
    const qsizetype suspects = std::ssize(m_fleet->suspects);
    m_suspects->set(formatCount(suspects), suspects == 1 ? u"suspect machine"_s : u"suspect machines"_s,
                    suspects > 0 ? Tone::Bad : Tone::Plain);
    m_lost->set(hoursInWords(totals.timeLost), u"hours lost to them"_s);
    m_judged->set(u"%1 of %2"_s.arg(formatCount(totals.judgedMachines), formatCount(std::ssize(m_fleet->machines))),
                  u"machines could be judged"_s);
    m_flakyCount->set(formatCount(totals.flakyJobs),
                      totals.flakyJobs == 1 ? u"job is flaky on any machine"_s : u"jobs are flaky on any machine"_s);
}

Banner& FleetPage::bannerAt(int position)
{
    if (position == m_banners.size())
        m_findings->addWidget(m_banners.emplace_back(new Banner));
    m_banners[position]->setOutlined(false);
    m_banners[position]->setSteps({});
    m_banners[position]->show();
    return *m_banners[position];
}

void FleetPage::showFindings()
{
    constexpr int mostBanners = 40;
    const auto stepTo = [this](const QString& pool, const QString& machine) {
        return NextStep{u"Open pool"_s, [&selection = m_links.context.selection, pool, machine] {
                            selection.showRunners(pool, machine);
                        }};
    };
    int shown = 0;
    if (m_fleet->suspects.empty()) {
        const bool anyJudged = m_fleet->totals().judgedMachines > 0;
        bannerAt(shown++).set(anyJudged && m_links.source.isCovered() ? Tone::Good : Tone::Plain,
                              anyJudged ? u"No machine is a suspect"_s : u"No machine can be judged"_s,
                              anyJudged
                                  ? u"None fails clearly more than the same jobs do on other machines."_s
                                  : u"That takes long-lived machines that run the same jobs as others. Hosted and "
                                    u"single-use runners are watched by pool."_s);
    }
    for (const MachineId id : machinesByConcern(*m_fleet)) {
        const MachineReport& machine = m_fleet->machines[id];
        if ((machine.suspicion || machine.slowdown) && shown < mostBanners)
            m_links.fill(bannerAt(shown++), m_fleet, id,
                         {stepTo(m_fleet->pools[machine.pools.front()].name, machine.name)});
    }
    for (const PoolReport& pool : m_fleet->pools) {
        if (pool.rise) {
            Banner& banner = bannerAt(shown++);
            banner.set(Tone::Warning, riseHeadline(pool), riseFigures(*pool.rise));
            banner.setSteps({stepTo(pool.name, {})}, Button::Kind::Secondary);
        }
    }
    for (Banner* spare : m_banners.mid(shown))
        spare->hide();
}

void FleetPage::showTables()
{

    const auto show = [](GroupedTable* table, std::vector<TableGroup> groups) {
        table->setVisible(!groups.empty());
        table->setGroups(std::move(groups));
    };
    show(m_pools, fleetPoolGroups(*m_fleet));
    show(m_flaky, flakyJobGroups(*m_fleet));
}

} // namespace signalbox
