#include "app/cli/Command.h"
#include "app/cli/History.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"
#include "model/project/fleet/LoadFleet.h"
#include "model/runners/FleetReport.h"

namespace signalbox {
namespace {

Json secondsOrNull(const std::optional<Duration>& duration)
{
    return duration ? Json(duration->count()) : Json();
}

Json machineAsJson(const Fleet& fleet, const MachineReport& machine, const CommonCauses& causes)
{
    const std::optional<Suspicion>& suspicion = machine.suspicion;
    Json evidence = Json::array();
    for (const ExecutionId id : suspicion ? suspicion->evidence : std::vector<ExecutionId>())
        evidence.push_back(raw(fleet.history.executions[id].id));
    Json commonCauses = Json::array();
    for (const auto& [label, count] : causes.value(machine.name))
        commonCauses.push_back({{"cause", label}, {"jobs", count}});
    QStringList pools;
    for (const PoolId pool : machine.pools)
        pools << fleet.pools[pool].name;
    const bool isKnown = machine.verdict() != MachineReport::Verdict::Unknown;
    return {{"name", machine.name},
            {"pools", pools},
            {"executions", machine.executions.size()},
            {"failures", machine.failures},
            {"expected_failures", isKnown ? Json(std::round(machine.expectedFailures * 10) / 10) : Json()},
            {"verdict", verdictName(machine.verdict())},
            {"failing_here", machine.failingHere},
            {"evidence", evidence},
            {"since", suspicion && suspicion->since ? Json(isoTime(*suspicion->since)) : Json()},
            {"seconds_lost", suspicion ? Json(suspicion->timeLost.count()) : Json()},
            {"slowdown", machine.slowdown ? Json(std::round(*machine.slowdown * 10) / 10) : Json()},
            {"causes", commonCauses}};
}

Json fleetAsJson(const Fleet& fleet, const CommonCauses& causes)
{
    Json pools = Json::array();
    for (const PoolId id : fleet.poolsByConcern()) {
        const PoolReport& pool = fleet.pools[id];
        pools.push_back({{"name", pool.name},
                         {"executions", pool.executions},
                         {"failures", pool.failures},
                         {"queue_p50", secondsOrNull(pool.medianQueue)},
                         {"queue_p95", secondsOrNull(pool.highQueue)},
                         {"rising", pool.rise.has_value()}});
    }
    Json machines = Json::array();
    for (const MachineId id : machinesByConcern(fleet))
        machines.push_back(machineAsJson(fleet, fleet.machines[id], causes));
    Json flaky = Json::array();
    for (const FlakyJob& job : fleet.flakyJobs) {
        const JobKind& kind = fleet.history.kinds[job.kind];
        flaky.push_back({{"path", kind.workflowPath},
                         {"name", kind.name},
                         {"commits", job.commits},
                         {"flaky_commits", job.flakyCommits}});
    }
    return {{"executions", fleet.history.rowCount}, {"pools", pools}, {"machines", machines}, {"flaky_jobs", flaky}};
}

void printFindings(const Fleet& fleet, const CommonCauses& causes)
{
    if (fleet.suspects.empty())
        printLine(u"\nNo machine is a suspect."_s);
    for (const MachineId id : machinesByConcern(fleet)) {
        const MachineReport& machine = fleet.machines[id];
        if (!machine.suspicion && !machine.slowdown)
            continue;
        printLine(u"\n%1\n  %2"_s.arg(verdictHeadline(machine, fleet.history), verdictFigures(machine)));
        if (const QString line = causesLine(causes, machine.name); !line.isEmpty())
            printLine(u"  "_s + line);
    }
    for (const PoolReport& pool : fleet.pools) {
        if (pool.rise)
            printLine(u"\n%1\n  %2"_s.arg(riseHeadline(pool), riseFigures(*pool.rise)));
    }
}

void printFleet(const Fleet& fleet, const CommonCauses& causes)
{
    constexpr qsizetype mostFlakyJobs = 10;
    printLine(u"%1, %2 to %3: %4"_s.arg(fleet.history.repositories.join(u", "), dayInWords(fleet.history.from),
                                        dayInWords(fleet.history.until), fleetSummary(fleet)));
    printFindings(fleet, causes);

    QList<QStringList> pools{{u"POOL"_s, u"RUNNERS"_s, u"WORK"_s}};
    for (const PoolId id : fleet.poolsByConcern())
        pools.append({fleet.pools[id].name, poolSummary(fleet, id), poolFigures(fleet.pools[id])});
    QList<QStringList> machines{{u"MACHINE"_s, u"JOBS"_s, u"FAILED"_s, u"EXPECTED"_s, u"VERDICT"_s}};
    for (const MachineId id : machinesByConcern(fleet)) {
        const MachineReport& machine = fleet.machines[id];
        machines.append({machine.name, formatCount(std::ssize(machine.executions)), formatCount(machine.failures),
                         expectedInWords(machine), verdictLabel(machine)});
    }
    QList<QStringList> flaky{{u"FLAKY JOB"_s, u"FAILED AND PASSED ON"_s}};
    for (const FlakyJob& job : fleet.flakyJobs)
        flaky.append({fleet.history.kinds[job.kind].name, flakyFigures(job)});
    for (const QList<QStringList>& table : {pools, machines, flaky.mid(0, 1 + mostFlakyJobs)}) {
        if (table.size() > 1) {
            printLine();
            printTable(table);
        }
    }
}

class RunnersCommand : public Command {
public:
    const char* summary() const override { return "Find the machines that fail jobs which pass elsewhere"; }
    QStringList extraFormats() const override { return {u"csv"_s, u"markdown"_s}; }

    void declare(Arguments& arguments) override
    {
        arguments.texts("OWNER/REPO", m_repositories, "Repositories that share their runners");
        m_period.declare(arguments);
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const int days = m_period.days();
        const Services services = makeServices(options);
        std::vector<ProjectPtr> projects;
        for (const QString& name : options.demo || m_repositories.isEmpty() ? QStringList{QString()} : m_repositories)
            projects.push_back(openRepository(name, services));
        for (const ProjectPtr& project : projects) {
            syncWithProgress(*project, days);
            // Offline, this refuses a repository of which nothing is stored.
            const std::optional<Coverage> coverage = storedCoverage(project->store({}));
            if (options.offline)
                printMessage(project->fullName() + u": "_s + describeCoverage(coverage, project->now()));
        }

        const FleetPtr fleet = loadFleet(projects, days, {});
        if (options.format == "csv"_L1) {
            printBytes(machinesCsv(*fleet).toUtf8());
            return ExitStatus::Fine;
        }
        const CommonCauses causes = findCommonCauses(projects, *fleet, {.mode = Access::Mode::Background});
        if (options.wantsJson())
            printJson(fleetAsJson(*fleet, causes));
        else if (options.format == "markdown"_L1)
            printLine(fleetMarkdown(*fleet, causes, projects.front()->site()).trimmed());
        else
            printFleet(*fleet, causes);
        return ExitStatus::Fine;
    }

private:
    QStringList m_repositories;
    PeriodOption m_period;
};

const CommandEntry<RunnersCommand> runnersEntry("runners");

} // namespace
} // namespace signalbox
