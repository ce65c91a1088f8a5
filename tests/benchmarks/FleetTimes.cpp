#include "app/startup/OpenProject.h"
#include "github/simulator/Simulator.h"
#include "tests/benchmarks/Measure.h"
#include "tests/support/SeededFleet.h"
#include "tests/window/WindowFixture.h"
#include "views/runners/MachineTable.h"

namespace signalbox::benchmark {
namespace {

/// Stores a month with a million jobs or so, as a sync would have, and gives their number.
qint64 storeLargeFleet()
{
    constexpr int runs = 20'100;
    const Simulator simulator{SimRepository()};
    qputenv("SIGNALBOX_API_URL", simulator.apiUrl().toUtf8());
    qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    const RepositoryStore store = openRepository(SimRepository().name, makeServices({}))->store({});
    test::SeededFleet{2, true, runs, systemTime()}.play([&](const Run& run, const std::vector<Job>& jobs) {
        store.putRuns({run});
        store.putJobs(run, jobs, true);
    });
    return store.counts({}).executions;
}

} // namespace

void measureFleet()
{
    const QString work = u"Runners on %1"_s.arg(counted(storeLargeFleet(), u"stored job"_s));
    std::optional<WindowFixture> window;
    const double opening = millisecondsOf([&] {
        window.emplace(SimRepository().name, makeServices({.offline = true}));
        window->context().selection.showScreen(Screen::Runners);
        WindowFixture::settle();
    });
    report(work + u": from start to verdicts"_s, asMilliseconds(opening));
    report(work + u": memory"_s, u"%1 MB"_s.arg(std::lround(residentMegabytes())));

    window->context().selection.showRunners(u"cpu"_s);
    WindowFixture::settle();
    MachineTable& table = *window->find<MachineTable>();
    reportFrames(work + u": zoom the strips"_s,
                 [&](int frame) { table.setRange(table.range().scaled(frame % 20 < 10 ? 1.25 : 0.8, 1)); });
}

} // namespace signalbox::benchmark
