#include "model/runners/FleetReport.h"

#include "model/base/Markdown.h"
#include "model/base/Text.h"

#include <QCollator>
#include <QRegularExpression>

namespace signalbox {
namespace {

/// Quotes do not stop a spreadsheet from running a formula, or from reading a name as a number or a date; a leading
/// apostrophe does.
QString csvText(QString text)
{
    static const QRegularExpression notPlainlyText(uR"(\A(?:\s*[=+\-@]|[\t\r]|[\d\s.,:/eE+\-]+\z))"_s);
    text = printable(text);
    if (text.contains(notPlainlyText))
        text.prepend(u'\'');
    return u'"' + text.replace(u'"', u"\"\""_s) + u'"';
}

QString durationOrNothing(const std::optional<Duration>& duration)
{
    return duration ? formatDuration(*duration) : QString();
}

} // namespace

std::vector<MachineId> machinesByName(const Fleet& fleet, std::optional<PoolId> pool)
{
    std::vector<MachineId> machines;
    if (pool)
        machines = fleet.pools[*pool].machines;
    else
        std::ranges::copy(fleet.machines.ids(), std::back_inserter(machines));
    QCollator byName{QLocale(QLocale::English)};
    byName.setNumericMode(true);
    std::ranges::sort(machines, byName, [&](MachineId id) { return fleet.machines[id].name; });
    return machines;
}

std::vector<MachineId> machinesByConcern(const Fleet& fleet, std::optional<PoolId> pool)
{
    std::vector<MachineId> machines = machinesByName(fleet, pool);
    std::ranges::stable_sort(machines, {}, [&](MachineId id) {
        const MachineReport& machine = fleet.machines[id];
        return std::tuple(std::ranges::find(fleet.suspects, id), !machine.slowdown, !machine.isLookAlike());
    });
    return machines;
}

QString jobUrl(const Fleet& fleet, ExecutionId job, const QString& site)
{
    const Execution& execution = fleet.history.executions[job];
    const FleetRun& run = fleet.history.runs[execution.run];
    return u"%1/%2/actions/runs/%3/job/%4"_s.arg(site, fleet.history.repositories[run.repository],
                                                 QString::number(raw(run.id)), QString::number(raw(execution.id)));
}

QString machineMarkdown(const Fleet& fleet, MachineId id, const CommonCauses& causes, const QString& site)
{
    constexpr std::size_t mostJobsListed = 10;
    const MachineReport& machine = fleet.machines[id];
    QString text = u"### %1\n\n%2\n"_s.arg(markdownText(verdictHeadline(machine, fleet.history)),
                                           markdownText(verdictFigures(machine)));
    if (const QString line = causesLine(causes, machine.name); !line.isEmpty())
        text += u"\n%1.\n"_s.arg(markdownText(line));
    if (!machine.suspicion)
        return text;
    text += u'\n';
    const std::vector<ExecutionId>& evidence = machine.suspicion->evidence;
    for (const ExecutionId job : std::span(evidence).first(std::min(evidence.size(), mostJobsListed))) {
        const Execution& execution = fleet.history.executions[job];
        const QString url = site.isEmpty() ? QString() : jobUrl(fleet, job, site);
        text += u"- %1, %2%3\n"_s.arg(
            markdownLink(fleet.history.kinds[execution.kind].name, url), isoTime(execution.startedAt),
            fleet.weights[job].passedElsewhere ? u", passed on another machine"_s : QString());
    }
    if (evidence.size() > mostJobsListed)
        text += u"- and %1 more\n"_s.arg(evidence.size() - mostJobsListed);
    return text;
}

QString fleetMarkdown(const Fleet& fleet, const CommonCauses& causes, const QString& site)
{
    constexpr qsizetype mostFlakyJobs = 15;
    const FleetHistory& history = fleet.history;
    QString text = u"## Runners of %1\n\n%2 to %3: %4.\n"_s.arg(markdownText(history.repositories.join(u", ")),
                                                                dayInWords(history.from), dayInWords(history.until),
                                                                fleetSummary(fleet));
    if (fleet.suspects.empty())
        text += u"\nNo machine is a suspect.\n"_s;
    for (const MachineId id : machinesByConcern(fleet)) {
        if (fleet.machines[id].suspicion || fleet.machines[id].slowdown)
            text += u'\n' + machineMarkdown(fleet, id, causes, site);
    }
    for (const PoolReport& pool : fleet.pools) {
        if (pool.rise)
            text += u"\n### %1\n\n%2\n"_s.arg(markdownText(riseHeadline(pool)), riseFigures(*pool.rise));
    }

    QList<QStringList> pools{{u"Pool"_s, u"Runners"_s, u"Jobs"_s, u"Failed"_s, u"Queue p50"_s, u"Queue p95"_s}};
    for (const PoolId id : fleet.poolsByConcern())
        pools << poolCells(fleet, id);
    QList<QStringList> flaky{{u"Flaky job"_s, u"Workflow"_s, u"Failed and passed on"_s}};
    for (const FlakyJob& job : fleet.flakyJobs)
        flaky << flakyCells(fleet, job);
    for (QList<QStringList> table : {pools, flaky.mid(0, 1 + mostFlakyJobs)}) {
        for (QStringList& row : table)
            std::ranges::transform(row, row.begin(), markdownText);
        if (table.size() > 1)
            text += u"\n%1\n"_s.arg(markdownTable(table).trimmed());
    }
    return text;
}

QStringList poolCells(const Fleet& fleet, PoolId id)
{
    const PoolReport& pool = fleet.pools[id];
    return {pool.name,
            poolSummary(fleet, id),
            formatCount(pool.executions),
            formatCount(pool.failures),
            durationOrNothing(pool.medianQueue),
            durationOrNothing(pool.highQueue)};
}

QStringList flakyCells(const Fleet& fleet, const FlakyJob& job)
{
    const JobKind& kind = fleet.history.kinds[job.kind];
    return {kind.name, kind.workflowPath.section(u'/', -1), flakyFigures(job)};
}

QString machinesCsv(const Fleet& fleet, std::optional<PoolId> pool)
{
    QString text =
        u"machine,pools,jobs,failures,expected_failures,verdict,since,hours_lost,slowdown,failing_here\r\n"_s;
    for (const MachineId id : machinesByConcern(fleet, pool)) {
        const MachineReport& machine = fleet.machines[id];
        const std::optional<Suspicion>& suspicion = machine.suspicion;
        QStringList pools;
        for (const PoolId served : machine.pools)
            pools << fleet.pools[served].name;
        const bool isKnown = machine.verdict() != MachineReport::Verdict::Unknown;
        const QStringList cells{csvText(machine.name),
                                csvText(pools.join(u"; ")),
                                QString::number(machine.executions.size()),
                                QString::number(machine.failures),
                                isKnown ? oneDecimal(machine.expectedFailures) : QString(),
                                verdictName(machine.verdict()),
                                suspicion && suspicion->since ? isoTime(*suspicion->since) : QString(),
                                suspicion ? hoursInWords(suspicion->timeLost) : QString(),
                                machine.slowdown ? oneDecimal(*machine.slowdown) : QString(),
                                csvText(machine.failingHere.join(u"; "))};
        text += cells.join(u',') + u"\r\n"_s;
    }
    return text;
}

} // namespace signalbox
