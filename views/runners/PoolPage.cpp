#include "views/runners/PoolPage.h"

#include "model/base/Text.h"
#include "model/items/FleetEntries.h"
#include "model/runners/FleetReport.h"
#include "views/runners/MachineTable.h"
#include "views/runners/PeriodChart.h"
#include "views/widgets/Card.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QBoxLayout>

namespace signalbox {
namespace {

QWidget* underHeading(const QString& heading, QWidget* content)
{
    QVBoxLayout* column = columnOf({sectionHeading(heading), content}, 6);
    column->setStretch(1, 1);
    return widgetOf(column);
}

std::optional<qint64> secondsIn(const std::optional<Duration>& duration)
{
    return duration ? std::optional(duration->count()) : std::nullopt;
}

} // namespace

PoolPage::PoolPage(const FleetLinks& links)
    : m_links(links)
    , m_rise(new Banner)
    , m_verdict(new Banner)
    , m_table(new MachineTable)
    , m_machines(widgetOf(columnOf({m_table, makeZoomRow()}, 4)))
    , m_failureList(new EntryList(u"Latest failures"_s))
    , m_failures(underHeading(u"Latest failures"_s, m_failureList))
    , m_queue(new PeriodChart(u"Queue time"_s, PeriodChart::Shape::Lines, PeriodChart::Unit::Seconds))
    , m_concurrency(new PeriodChart(u"Most jobs at once"_s, PeriodChart::Shape::Lines, PeriodChart::Unit::Count))
    , m_reruns(new PeriodChart(u"Failures that passed on re-run"_s, PeriodChart::Shape::Bars, PeriodChart::Unit::Count))
{
    m_failureList->setPlaceholder(u"No job failed in this pool."_s);
    QHBoxLayout* charts = rowOf({}, 16);
    for (PeriodChart* chart : {m_queue, m_concurrency, m_reruns})
        charts->addWidget(underHeading(chart->accessibleName(), chart), 1);
    QWidget* chartRow = widgetOf(charts);
    chartRow->setMaximumHeight(240);
    QVBoxLayout* column = columnOf({m_rise, m_verdict}, 12, {theme::pageMargin, 16, theme::pageMargin, 8});
    column->addWidget(m_machines, 5);
    column->addWidget(m_failures, 5);
    column->addWidget(chartRow, 2);
    setLayout(column);

    connect(m_table, &MachineTable::machineChosen, this, [this](const QString& name) {
        m_links.context.selection.amend([&](Place& place) { place.machine = name; });
    });
    connect(m_table, &MachineTable::jobMarked, &m_links.context.desktop, &Desktop::say);
    connect(m_table, &MachineTable::jobOpened, this, [this](ExecutionId job) { m_links.openJob(*m_fleet, job); });
    connect(m_table, &MachineTable::menuRequested, this, [this](const QPoint& position) {
        m_links.context.actions.popUp({u"runners.failures"_s, {}, u"runners.report"_s, u"runners.csv"_s}, position);
    });
    connect(m_failureList, &EntryList::opened, this,
            [this](const QString& key) { m_links.openJob(*m_fleet, ExecutionId(key.toInt())); });
}

QWidget* PoolPage::makeZoomRow()
{
    const auto zoomTo = [this](const QString& text, int days) {
        return new Button(text, Button::Kind::Link, [this, days] {
            const Time now = m_fleet->history.until;
            m_table->setRange({now - std::chrono::days(days), now});
        });
    };
    auto* hint = new Label(u"Drag on the jobs to zoom; click one for its log."_s, Font::Small, Tone::Muted);
    return widgetOf(
        rowOf({nullptr, hint, zoomTo(u"24 hours"_s, 1), zoomTo(u"7 days"_s, 7), zoomTo(u"All"_s, mostHistoryDays)}, 12,
              {0, 0, 12, 0}));
}

void PoolPage::showPool(const FleetPtr& fleet, PoolId id)
{
    constexpr std::size_t mostFailuresListed = 200;
    m_fleet = fleet;
    m_pool = id;
    const PoolReport& pool = fleet->pools[id];
    m_rise->setVisible(pool.rise.has_value());
    if (pool.rise)
        m_rise->set(Tone::Warning, riseHeadline(pool), riseFigures(*pool.rise));
    m_machines->setVisible(!pool.machines.empty());
    m_failures->setVisible(pool.machines.empty());
    m_table->showPool(fleet, id, m_links.source.registered());
    if (pool.machines.empty())
        m_failureList->setEntries(executionEntries(*fleet, fleet->latestFailuresIn(id, mostFailuresListed)));
    showCharts(pool);
}

void PoolPage::showMachine(const QString& name)
{
    const std::vector<MachineId> machines = machinesByConcern(*m_fleet, m_pool);
    if (machines.empty()) {
        m_verdict->set(Tone::Plain, {}, poolExplanation(m_fleet->pools[m_pool]));
        m_verdict->setOutlined(false);
        m_verdict->setSteps({});
        return;
    }
    const auto named = std::ranges::find(machines, name, [&](MachineId id) { return m_fleet->machines[id].name; });
    const MachineId shown = named == machines.end() ? machines.front() : *named;
    m_links.fill(*m_verdict, m_fleet, shown);
    m_table->setCurrentMachine(m_fleet->machines[shown].name);
}

void PoolPage::showCharts(const PoolReport& pool)
{
    std::vector<Time> periods;
    PeriodChart::Series median{u"p50"_s, Tone::Accent};
    PeriodChart::Series high{u"p95"_s, Tone::Muted};
    PeriodChart::Series atOnce{{}, Tone::Accent};
    PeriodChart::Series reruns{{}, Tone::Flaky};
    for (const PoolPeriod& period : pool.periods) {
        periods.push_back(period.begin);
        median.values.push_back(secondsIn(period.medianQueue));
        high.values.push_back(secondsIn(period.highQueue));
        atOnce.values.emplace_back(period.mostAtOnce);
        reruns.values.emplace_back(period.passedOnRerun);
    }
    m_queue->setSeries(periods, {median, high});
    m_concurrency->setSeries(periods, {atOnce});
    m_reruns->setSeries(periods, {reruns});
}

} // namespace signalbox
