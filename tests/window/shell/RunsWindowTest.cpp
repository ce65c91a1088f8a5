#include "app/startup/OpenProject.h"
#include "github/simulator/Simulator.h"
#include "model/store/Store.h"
#include "tests/window/shell/SimulatedWorld.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/EntryList.h"

#include <QAction>
#include <QComboBox>
#include <QDesktopServices>
#include <QSignalSpy>
#include <QTemporaryDir>

namespace signalbox {

using namespace std::chrono_literals;

/// The window on a repository that the simulator serves.
class RunsWindowTest : public QObject, SimulatedWorld {
    Q_OBJECT

    SimRun m_older;
    SimRun m_latest;
    QList<QUrl> m_opened;

    qsizetype writes() const { return std::ranges::count(m_simulator->requests(), u"POST"_s, &SimRequest::method); }

public Q_SLOTS:
    void openUrl(const QUrl& url) { m_opened << url; }

private Q_SLOTS:
    void init()
    {
        m_now = std::make_shared<std::atomic<Time>>(systemTime());
        m_data = std::make_unique<QTemporaryDir>();
        SimRepository repository;
        repository.commit(u"Add CI"_s, {{u".github/workflows/ci.yml"_s, R"(name: CI
on: {push: , workflow_dispatch: {inputs: {count: {type: number, required: true}}}}
jobs:
  build: {runs-on: ubuntu-latest, steps: [{run: make}]}
  test: {needs: build, runs-on: ubuntu-latest, steps: [{run: make}]}
  docs: {runs-on: ubuntu-latest, steps: [{run: make}]}
)"}});
        repository.commit(u"Try"_s, {}, u"topic"_s);
        std::vector<SimJob> jobs{{.name = u"build"_s, .takes = 10min, .artifacts = {{u"wheel"_s, 2'000'000}}},
                                 {.name = u"test"_s, .needs = {0}, .takes = 5min},
                                 {.name = u"docs"_s, .takes = 30min}};
        m_older = repository.addRun({.branch = u"topic"_s, .jobs = jobs});
        jobs[1].conclusion = u"failure"_s;
        jobs[1].annotations = {{u"expected 3, got <b>4</b>"_s}};
        m_latest = repository.addRun({.createdAt = m_now->load() - 2min, .jobs = jobs});
        m_simulator = std::make_unique<Simulator>(repository, [now = m_now] { return now->load(); });
        qputenv("SIGNALBOX_API_URL", m_simulator->apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    }

    void aRunUpdatesInPlaceAndNotifies()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        QCOMPARE(fixture.place().run, m_latest.id);
        QTRY_VERIFY(fixture.shows(u"2 running · 1 to come · done in about 28 min"_s));
        const QSignalSpy notices(&fixture.context().desktop, &Desktop::notified);

        fixture.press(Qt::Key_3, Qt::AltModifier);
        auto* timeline = fixture.find<TimelineView>();
        const QModelIndex build = timeline->rows().find(QString::number(raw(m_latest.jobId(u"build"))));
        QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, timeline->visualRect(build).center());
        fixture.press(Qt::Key_Plus);
        QCOMPARE(fixture.place().node, u"build"_s);
        QVERIFY(fixture.place().logOpen);
        const Place selected = fixture.place();
        const double pixelsPerSecond = timeline->scale().pixelsPerSecond();

        passTime(fixture, 15min);
        QTRY_COMPARE(notices.size(), 1);
        QCOMPARE(notices[0][1].toString(), u"test"_s);
        QCOMPARE(fixture.place(), selected);
        QCOMPARE(timeline->currentIndex().siblingAtColumn(0).data().toString(), u"build"_s);
        QCOMPARE(timeline->scale().pixelsPerSecond(), pixelsPerSecond);
        passTime(fixture, 1h);
        QTRY_COMPARE(notices.size(), 2);
    }

    void aKeptRunNotifiesFromBehindAnother()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        const QSignalSpy notices(&fixture.context().desktop, &Desktop::notified);
        fixture.context().actions.trigger(u"workflow.watch"_s);
        fixture.context().selection.showRun(fixture.place().workflow, m_older.id);
        WindowFixture::settle();
        passTime(fixture, 1h);
        QTRY_COMPARE(notices.size(), 2);
    }

    void theInspectorTellsOfRunAndJob()
    {
        *m_now = m_now->load() + 1h;
        WindowFixture fixture(u"acme/widgets"_s, services());
        QTRY_VERIFY(fixture.shows(u"2.0 MB"_s));
        QVERIFY(fixture.click(u"test"_s));
        QTRY_VERIFY(fixture.shows(u"expected 3, got <b>4</b>"_s));
        QVERIFY(fixture.shows(u"5m 00s, usually 5 min"_s));
        QVERIFY(fixture.named(u"1 of the latest 2 failed"_s));
        QVERIFY(fixture.click(u"ci.yml:5"_s));
        QCOMPARE(fixture.place().tab, Tab::Source);

        fixture.press(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(fixture.find<GroupedTable>()->model()->index(0, 0).data().toString(), u"Newly failing · 1"_s);
    }

    void aWhatIfReturnsToTheRun()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        fixture.context().selection.showRun({}, m_older.id);
        WindowFixture::settle();
        fixture.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(!fixture.shown().run() && fixture.shows(u"Would start: 3 jobs run"_s));
        fixture.press(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(fixture.place().run, m_older.id);
    }

    void thePickerFiltersByBranch()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        fixture.press(Qt::Key_R, Qt::ControlModifier);
        const auto* runs = qobject_cast<EntryList*>(fixture.named(u"Runs"_s));
        QCOMPARE(runs->entries().rowCount(), 3);
        fixture.type(u"topic"_s);
        QTRY_COMPARE(runs->entries().rowCount(), 2);
        fixture.press(Qt::Key_Return);
        QCOMPARE(fixture.place().run, m_older.id);
    }

    void aJobAloneIsFoundInItsRunAndAttempt()
    {
        m_simulator->change([this](SimRepository& repository) {
            repository.findRun(m_older.id)->rerun(m_now->load() - 5h, [](const SimRow&) { return true; });
        });
        WindowFixture fixture(u"acme/widgets"_s, services());
        fixture.context().selection.go([this](Place& place) { place = {.job = m_older.jobId(u"docs")}; });
        QTRY_COMPARE_WITH_TIMEOUT(fixture.place().node, u"docs"_s, WindowFixture::patience);
        QCOMPARE(fixture.place().run, m_older.id);
        QVERIFY(fixture.shows(u"attempt 1 of 2"_s));
    }

    void nothingIsSentWithoutAYes()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        QVERIFY(!fixture.context().actions.find(u"run.rerunAll"_s)->statusTip().isEmpty());
        QVERIFY(fixture.click(u"Cancel run…"_s));
        fixture.press(Qt::Key_Return);
        QCOMPARE(writes(), 0);

        passTime(fixture, 1h);
        const QSignalSpy answers(&fixture.context().live, &LiveProject::actionAnswered);
        QVERIFY(fixture.click(u"Re-run failed…"_s));
        fixture.press(Qt::Key_Tab);
        fixture.press(Qt::Key_Return);
        QCOMPARE(writes(), 1);
        QVERIFY(fixture.shows(answers.at(0).at(1).toString()));
        passTime(fixture, 1min);
        QTRY_VERIFY(fixture.shows(u"attempt 2 of 2"_s));
    }

    void aDispatchNeedsItsInputs()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        fixture.context().actions.trigger(u"start.dispatch"_s);
        QVERIFY(!fixture.click(u"Run workflow"_s));
        QTest::keyClicks(fixture.named(u"count (required)"_s), u"12"_s);
        QVERIFY(fixture.click(u"Run workflow"_s));
        QVERIFY(m_simulator->requests(u"/dispatches"_s).at(0).body.contains("12"));
    }

    void onlyLinksToTheOwnHostOpen()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        for (const QString& scheme : {u"http"_s, u"https"_s, u"file"_s})
            QDesktopServices::setUrlHandler(scheme, this, "openUrl");
        const QString own = fixture.context().live.project()->target().repository->webUrl();
        for (const QString& link : {u"https://elsewhere.invalid/acme/widgets"_s, u"file:///tmp"_s, own})
            fixture.context().desktop.openLink(link);
        for (const QString& scheme : {u"http"_s, u"https"_s, u"file"_s})
            QDesktopServices::unsetUrlHandler(scheme);
        QCOMPARE(m_opened, QList{QUrl(own)});
    }

    void aPrivateRepositoryLeadsToSignIn()
    {
        qunsetenv("SIGNALBOX_TOKEN");
        m_simulator->change([](SimRepository& repository) { repository.isPrivate = true; });
        WindowFixture fixture(u"acme/widgets"_s, services());
        QVERIFY(fixture.click(u"Sign in…"_s));
        fixture.type(u"wrong"_s);
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.shows(u"Not signed in"_s));
        fixture.press(Qt::Key_A, Qt::ControlModifier);
        fixture.type(Simulator::token);
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.click(u"Done"_s));
        QTRY_VERIFY_WITH_TIMEOUT(fixture.shown().run(), WindowFixture::patience);
    }

    void whatIsShownStaysWhileGitHubIsAway()
    {
        WindowFixture fixture(u"acme/widgets"_s, services());
        m_simulator->goAway();
        passTime(fixture, 3min);
        QVERIFY(fixture.shows(u"GitHub cannot be reached; showing data from 3 min ago"_s));
        QVERIFY(fixture.shown().run());
        m_simulator->comeBack();
        fixture.press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(fixture.shows(u"Live, updated"_s), WindowFixture::patience);
    }
};

SIGNALBOX_TEST(RunsWindowTest)

} // namespace signalbox

#include "RunsWindowTest.moc"
