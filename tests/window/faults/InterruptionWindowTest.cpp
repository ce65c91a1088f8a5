#include "app/startup/OpenProject.h"
#include "model/base/Files.h"
#include "model/project/live/LiveProject.h"
#include "tests/window/WindowFixture.h"
#include "tests/window/faults/TaggedRepository.h"

namespace signalbox {

using namespace std::chrono_literals;

/// The user leaves while a reply takes far longer than the test waits. All work holds its project, so once that is
/// gone, none is left to hold up the next repository or the program's end.
class InterruptionWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leavingEndsTheWork_data()
    {
        QTest::addColumn<QString>("stalled");
        QTest::addColumn<int>("screen");
        QTest::addColumn<bool>("quits");
        const std::vector<std::tuple<const char*, QString, Screen>> works{
            {"opening", u"/widgets"_s, Screen::Pipelines},
            {"files", u"/widgets/git/blobs"_s, Screen::Pipelines},
            {"run", u"/widgets/actions/runs/1/jobs"_s, Screen::Pipelines},
            {"log", u"/logs/4242/"_s, Screen::Pipelines},
            {"tags", u"/widgets/tags"_s, Screen::Releases},
            {"board", u"branch=v1.0.0-rc1"_s, Screen::Releases},
            {"sync", u"/widgets/actions/runs/2/jobs"_s, Screen::Runners}};
        for (const auto& [name, stalled, screen] : works) {
            QTest::addRow("%s, switch", name) << stalled << int(screen) << false;
            QTest::addRow("%s, quit", name) << stalled << int(screen) << true;
        }
    }
    void leavingEndsTheWork()
    {
        QFETCH(QString, stalled);
        QFETCH(int, screen);
        QFETCH(bool, quits);
        SimRepository repository = test::taggedRepository();
        repository.runs.back().id = RunId(1);
        repository.runs.back().start();
        const JobId failed = repository.runs.back().jobId(u"test (2)");
        repository.addRun({.path = u".github/workflows/other.yml"_s, .jobs = {{.name = u"lint"_s}}});
        test::Served served(repository);
        served.simulator.addRepository(test::taggedRepository(u"success"_s, u"acme/gadgets"_s));
        served.simulator.setFaults({.only = stalled, .latency = 1h});

        const Services services = served.services();
        std::optional<WindowFixture> window(std::in_place, QString(), services);
        window->window().open(served.open(services));
        const std::weak_ptr<Project> left = window->context().live.project();
        window->context().selection.go([&](Place& place) {
            place.screen = Screen(screen);
            place.workflow = test::Served::workflow;
            place.run = RunId(1);
            place.job = failed;
            place.logOpen = true;
        });
        QTRY_VERIFY_WITH_TIMEOUT(served.requests(stalled) > 0, WindowFixture::patience);

        if (quits) {
            window->window().close();
            QTRY_VERIFY_WITH_TIMEOUT(!window->window().isVisible(), WindowFixture::patience);
            window.reset();
        } else {
            window->window().open(openProject(u"acme/gadgets"_s, services));
            QTRY_VERIFY_WITH_TIMEOUT(window->shown().run(), WindowFixture::patience);
            QCOMPARE(window->shown().run()->run.status(), Status::Passed);
        }
        QTRY_VERIFY_WITH_TIMEOUT(left.expired(), WindowFixture::patience);

        // What was cut short left nothing behind that passes for whole.
        served.simulator.setFaults({});
        const ProjectPtr again = served.open();
        QVERIFY(readFile(again->runs().logFile(again->runs().job(failed, {}), {})).contains("exit code 1"));
        QCOMPARE(syncHistory(*again, 30, [](const SyncProgress&) {}, {}).runsStored, 2);
    }
};

SIGNALBOX_TEST(InterruptionWindowTest)

} // namespace signalbox

#include "InterruptionWindowTest.moc"
