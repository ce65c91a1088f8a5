#include "app/startup/OpenProject.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/base/Files.h"
#include "model/project/release/ReleaseLoader.h"
#include "tests/benchmarks/Inputs.h"
#include "tests/benchmarks/Measure.h"

namespace signalbox::benchmark {
namespace {

constexpr int candidatesOnBoard = 3;
constexpr int workflowsOnBoard = 5;

/// Each candidate has a few failures in each workflow.
SimRepository releasingRepository(int jobsPerWorkflow)
{
    const QByteArray lanes =
        readFile(writeShape(u"lanes"_s, jobsPerWorkflow, laneNeeds) + u"/.github/workflows/ci.yml"_s);
    SimFiles files;
    for (int workflow = 0; workflow < workflowsOnBoard; ++workflow)
        files.insert(u".github/workflows/release-%1.yml"_s.arg(workflow), lanes);
    SimRepository repository{.name = u"acme/releases-%1"_s.arg(jobsPerWorkflow), .id = jobsPerWorkflow};
    for (int candidate = 1; candidate <= candidatesOnBoard; ++candidate) {
        const QString tag = u"v1.0.0-rc%1"_s.arg(candidate);
        repository.tag(tag, repository.commit(tag, files));
        for (const QString& path : files.keys()) {
            SimRun run = planRun(repository, path, {.name = u"push"_s, .ref = u"refs/tags/"_s + tag}).run;
            for (std::size_t job = candidate; job < run.jobs.size(); job += 50)
                run.jobs[job].conclusion = u"failure"_s;
            repository.addRun(run);
        }
    }
    return repository;
}

} // namespace

void measureBoard()
{
    for (const int jobsPerWorkflow : {60, 600}) {
        const SimRepository repository = releasingRepository(jobsPerWorkflow);
        const Simulator simulator(repository);
        qputenv("SIGNALBOX_API_URL", simulator.apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
        ReleaseLoader fetching(openRepository(repository.name, makeServices({})));
        fetching.explain(fetching.board({}, {}), {});
        race(u"Stored release board, %1 candidates of %2 jobs"_s.arg(candidatesOnBoard)
                 .arg(workflowsOnBoard * jobsPerWorkflow),
             {u"signalbox-cli"_s, {u"release"_s, repository.name, u"--offline"_s}});
    }
}

} // namespace signalbox::benchmark
