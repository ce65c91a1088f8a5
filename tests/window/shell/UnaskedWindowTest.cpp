#include "app/startup/OpenProject.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/store/Store.h"
#include "tests/support/Plans.h"
#include "tests/window/PaintedItemClicks.h"
#include "views/grid/GridTab.h"
#include "views/log/LogView.h"
#include "views/widgets/GroupedTable.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace signalbox {

using namespace std::chrono_literals;

/// What the window does by itself while a candidate's run goes on, in which one job will fail.
class UnaskedWindowTest : public QObject, SimulatedWorld {
    Q_OBJECT

    void letItFail(WindowFixture& fixture) { passTime(fixture, 1h); }

private Q_SLOTS:
    void init()
    {
        m_now = std::make_shared<std::atomic<Time>>(systemTime());
        m_data = std::make_unique<QTemporaryDir>();
        const QString path = u".github/workflows/ci.yml"_s;
        SimRepository repository;
        const QByteArray jobs =
            "build: {<job>, strategy: {matrix: {a: [1, 2, 3, 4, 5, 6, 7, 8], b: [1, 2, 3, 4, 5, 6]}}}\n"
            "test: {<job>, needs: build, strategy: {matrix: {n: [1, 2]}}}";
        repository.tag(u"v1.0.0-rc1"_s, repository.commit(u"Add CI"_s, {{path, test::withJobs(jobs)}}));
        PlannedRun planned = planRun(repository, path, {.name = u"push"_s, .ref = u"refs/tags/v1.0.0-rc1"_s});
        planned.run.createdAt = m_now->load() - 30s;
        planned.job(u"test (2)").conclusion = u"failure"_s;
        repository.addRun(planned.run);
        m_simulator = std::make_unique<Simulator>(repository, [now = m_now] { return now->load(); });
        qputenv("SIGNALBOX_API_URL", m_simulator->apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    }

    void theGridTurnsToTheFailure_data()
    {
        QTest::addColumn<bool>("chooses");
        QTest::newRow("by itself") << false;
        QTest::newRow("not from one that the user works in") << true;
    }

    void theGridTurnsToTheFailure()
    {
        QFETCH(bool, chooses);
        WindowFixture fixture(u"acme/widgets"_s, services());
        fixture.press(Qt::Key_2, Qt::AltModifier);
        GridTab& tab = *fixture.find<GridTab>();
        QCOMPARE(tab.choice()->key, u"build"_s);
        if (chooses)
            QVERIFY(test::clickItem(tab.view(), u"build (1, 1)"_s));
        letItFail(fixture);
        QCOMPARE(tab.choice()->key, chooses ? u"build"_s : u"test"_s);
    }

    void theCandidateIsFoundAndAnnouncedBeforeReleasesIsOpened()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        const QSignalSpy notified(&fixture.context().desktop, &Desktop::notified);
        letItFail(fixture);
        QVERIFY(std::ranges::any_of(
            notified, [](const QVariantList& news) { return news.first() == u"v1.0.0-rc1 is blocked by 1"_s; }));
        fixture.goTo(u"v1.0 candidate"_s);
        QCOMPARE(fixture.place().screen, Screen::Releases);
        QCOMPARE(fixture.place().candidate, u"v1.0.0-rc1"_s);
    }

    void withoutATokenNoTagsAreAskedFor()
    {
        qunsetenv("SIGNALBOX_TOKEN");
        WindowFixture fixture(u"acme/widgets"_s, services());
        QVERIFY(fixture.shown().run());
        QVERIFY(m_simulator->requests(u"/tags"_s).empty());
    }

    void aTableOpensAtTheSelectedJob()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        letItFail(fixture);
        fixture.press(Qt::Key_F8);
        for (const Qt::Key tab : {Qt::Key_3, Qt::Key_5}) {
            fixture.press(tab, Qt::AltModifier);
            const GroupedTable& table = *fixture.find<GroupedTable>();
            QCOMPARE(table.currentIndex().data().toString(), u"test (2)"_s);
            QVERIFY(table.viewport()->rect().contains(table.visualRect(table.currentIndex()).center()));
        }
    }

    void aLogThatCouldNotBeFetchedComesWithTheNextRefresh()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        m_simulator->setFaults({.only = u"/logs"_s, .forbidden = true});
        letItFail(fixture);
        fixture.press(Qt::Key_F8);
        QVERIFY(!fixture.find<LogView>());
        m_simulator->setFaults({});
        fixture.press(Qt::Key_F5);
        QVERIFY(fixture.find<LogView>());
    }
};

SIGNALBOX_TEST(UnaskedWindowTest)

} // namespace signalbox

#include "UnaskedWindowTest.moc"
