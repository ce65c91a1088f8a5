#include "app/startup/OpenProject.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/base/Files.h"
#include "model/project/live/LiveProject.h"
#include "tests/benchmarks/Inputs.h"
#include "tests/benchmarks/Measure.h"
#include "tests/window/WindowFixture.h"
#include "views/graph/GraphView.h"

#include <QElapsedTimer>
#include <QMouseEvent>
#include <QTimer>

#include <atomic>
#include <cstdio>
#include <ctime>

namespace signalbox::benchmark {
namespace {

/// The window on a run of lanes that is under way, on a clock that moves only when told.
class LiveLanes {
public:
    explicit LiveLanes(int jobs)
        : m_simulator(repositoryOf(jobs, m_began), [this] { return m_began + Duration(m_elapsed); })
    {
        m_simulator.setQuota({.limit = 1'000'000, .resetsAt = m_began + std::chrono::days(1)});
        qputenv("SIGNALBOX_API_URL", m_simulator.apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
        m_window.emplace(SimRepository().name, makeServices({}));
        m_window->window().resize(1600, 1000);
        WindowFixture::settle();
    }

    WindowFixture& window() { return *m_window; }

    /// Lets a second pass, polls, and waits until the window shows the answer.
    void poll()
    {
        ++m_elapsed;
        m_window->context().live.refresh();
        WindowFixture::settle();
    }

    static SimRepository repositoryOf(int jobs, Time began)
    {
        const QString path = u".github/workflows/ci.yml"_s;
        SimRepository repository;
        repository.commit(u"Add CI"_s, {{path, readFile(writeShape(u"lanes"_s, jobs, laneNeeds) + u'/' + path)}});
        SimRun run = planRun(repository, path, {.name = u"push"_s}).run;
        for (std::size_t job = 0; job < run.jobs.size(); ++job)
            run.jobs[job].takes = Duration(job % 3 == 0 && job > 0 ? 20 + job * 37 % 2000 : 30);
        run.createdAt = began - Duration(120);
        repository.addRun(run);
        return repository;
    }

private:
    const Time m_began = systemTime();
    std::atomic_int m_elapsed = 0;
    Simulator m_simulator;
    std::optional<WindowFixture> m_window;
};

/// The longest that the window's thread works without returning to its event loop.
double longestHold(const std::function<void()>& work)
{
    const auto threadTime = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    double last = threadTime();
    double longest = 0;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout,
                     [&] { longest = std::max(longest, threadTime() - std::exchange(last, threadTime())); });
    pulse.start(1);
    work();
    return longest;
}

constexpr int pollsToWarmUp = 100;
constexpr int pollsMeasured = 1000;
/// Set for the copy of this program that holds the window alone: the address of the first one's simulator.
constexpr auto watchedApiVariable = "SIGNALBOX_BENCHMARK_WATCHES";

/// Prints a line with its memory after each poll.
void pollAndTellMemory()
{
    qputenv("SIGNALBOX_API_URL", qgetenv(watchedApiVariable));
    qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    WindowFixture window(SimRepository().name, makeServices({}));
    for (int poll = 0; poll < pollsToWarmUp + pollsMeasured; ++poll) {
        window.context().live.refresh();
        WindowFixture::settle();
        std::printf("%f\n", residentMegabytes());
        std::fflush(stdout);
    }
}

/// Serves a run that moves on by a second at each poll.
QString memoryOverPolls()
{
    const Time began = systemTime();
    std::atomic_int elapsed = 0;
    Simulator simulator(LiveLanes::repositoryOf(61, began), [&] { return began + Duration(elapsed); });
    simulator.setQuota({.limit = 1'000'000, .resetsAt = began + std::chrono::days(1)});
    qputenv(watchedApiVariable, simulator.apiUrl().toUtf8());
    QProcess window;
    window.start(QCoreApplication::applicationFilePath(), {u"--only"_s, u"watching"_s});
    qunsetenv(watchedApiVariable);
    QStringList megabytes;
    while (window.canReadLine() || window.waitForReadyRead(-1)) {
        if (const double told = window.readLine().trimmed().toDouble();
            told > 0 && ++elapsed >= pollsToWarmUp && (elapsed - pollsToWarmUp) % (pollsMeasured / 4) == 0)
            megabytes << QString::number(told, 'f', 1);
    }
    return elapsed == pollsToWarmUp + pollsMeasured ? megabytes.join(u", "_s) + u" MB"_s : u"failed"_s;
}

} // namespace

void measureGraph()
{
    LiveLanes lanes(3001);
    GraphView& view = *lanes.window().find<GraphView>();
    const auto zoomTo = [&](qreal scale) { view.zoomBy(scale / view.camera().scale()); };
    for (const int percent : {100, 50, 30, 10}) {
        zoomTo(percent / 100.0);
        reportFrames(u"Pan 3,001 live jobs at %1%"_s.arg(percent), [&](int) {
            view.steer([](Camera& camera) { camera.pan({0, -37}); });
        });
    }
    reportFrames(u"Zoom from 200% to all of them"_s, [&](int frame) { zoomTo(2 * std::pow(0.955, frame)); });
    zoomTo(0.6);
    QList<QPointF> cards;
    for (int item = 0; item < view.itemCount(); ++item) {
        if (const QPoint middle = view.itemRect(item).center(); view.rect().contains(middle))
            cards << middle;
    }
    if (cards.size() < 2)
        qFatal("There are no cards to hover over");
    reportFrames(u"Hover from card to card"_s, [&](int frame) {
        const QPointF at = cards[frame % cards.size()];
        QMouseEvent move(QEvent::MouseMove, at, at, Qt::NoButton, Qt::NoButton, {});
        QCoreApplication::sendEvent(&view, &move);
    });
    const auto polls = [&] {
        for (int poll = 0; poll < 10; ++poll)
            lanes.poll();
    };
    report(u"Longest hold of the window's thread in 10 live updates"_s, asMilliseconds(longestHold(polls)));
}

void measureWatching()
{
    if (qEnvironmentVariableIsSet(watchedApiVariable))
        return pollAndTellMemory();
    report(u"The window's memory after 0, 250, 500, 750 and 1,000 polls"_s, memoryOverPolls());
    const WindowFixture idle(writeRepository(150));
    const std::clock_t before = std::clock();
    QEventLoop loop;
    QTimer::singleShot(std::chrono::seconds(10), &loop, &QEventLoop::quit);
    loop.exec();
    report(u"CPU in 10 s of watching nothing"_s,
           asMilliseconds(1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC));
}

} // namespace signalbox::benchmark
