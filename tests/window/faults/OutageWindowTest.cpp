#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"
#include "tests/window/WindowFixture.h"
#include "tests/window/faults/TaggedRepository.h"
#include "views/runners/RunnersScreen.h"

#define AWAIT(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, WindowFixture::patience)

namespace signalbox {

using namespace std::chrono_literals;

/// GitHub goes away and comes back, and nobody touches the window.
class OutageWindowTest : public QObject {
    Q_OBJECT

    std::optional<test::Served> m_served;
    std::optional<WindowFixture> m_window;

    LiveProject& live() { return m_window->context().live; }
    bool isAway() { return live().connection().state == Connection::State::Unreachable; }

    void open(Qt::Key screen)
    {
        m_window.emplace(SimRepository().name, m_served->services());
        m_window->press(screen, Qt::ControlModifier);
        live().setPollInterval(50ms);
    }

    qint64 jobsOfFleet()
    {
        const FleetPtr& fleet = m_window->find<RunnersScreen>()->source().fleet();
        return fleet ? fleet->history.rowCount : 0;
    }

    bool showsItsData(Qt::Key screen)
    {
        if (screen == Qt::Key_1)
            return m_window->shown().run() && m_window->shown().run()->plan->workflow
                && !live().watcher().artifacts().empty();
        return screen == Qt::Key_2 ? m_window->shows(u"Ready"_s) : jobsOfFleet() == 3;
    }

    void change(const std::function<void(SimRepository&)>& edit) { m_served->simulator.change(edit); }

private Q_SLOTS:
    void init()
    {
        m_served.emplace(test::taggedRepository(u"success"_s));
        m_served->simulator.setQuota({.limit = 10'000'000, .resetsAt = systemTime() + 1h});
    }

    void cleanup()
    {
        m_window.reset();
        m_served.reset();
    }

    void aScreenOpenedDuringAnOutageFillsAfterIt_data()
    {
        QTest::addColumn<Qt::Key>("screen");
        QTest::newRow("pipelines") << Qt::Key_1;
        QTest::newRow("releases") << Qt::Key_2;
        QTest::newRow("runners") << Qt::Key_3;
    }
    void aScreenOpenedDuringAnOutageFillsAfterIt()
    {
        QFETCH(Qt::Key, screen);
        m_served->simulator.goAway();
        open(screen);
        AWAIT(isAway() && !live().isSyncing());
        QVERIFY(!showsItsData(screen));
        m_served->simulator.comeBack();
        AWAIT(showsItsData(screen));
        AWAIT(live().connection().state == Connection::State::Live);
    }

    void aRunStaysAndThenShowsWhatHappenedMeanwhile()
    {
        open(Qt::Key_1);
        AWAIT(showsItsData(Qt::Key_1));
        m_served->simulator.goAway();
        AWAIT(isAway());
        QVERIFY(showsItsData(Qt::Key_1));
        change([](SimRepository& served) {
            served.runs.back().rerun(systemTime() - 1h, [](const SimRow&) { return true; });
        });
        m_served->simulator.comeBack();
        AWAIT(m_window->shown().run() && m_window->shown().run()->run.attempt == 2);
    }

    void aCandidateIsNotReadyWhileThatCannotBeChecked()
    {
        open(Qt::Key_2);
        AWAIT(showsItsData(Qt::Key_2));
        m_served->simulator.goAway();
        AWAIT(isAway() && !showsItsData(Qt::Key_2));
        m_served->simulator.comeBack();
        AWAIT(showsItsData(Qt::Key_2));
    }

    void theFleetStaysAndItsSyncGoesOn()
    {
        open(Qt::Key_3);
        AWAIT(showsItsData(Qt::Key_3) && !live().isSyncing());
        m_served->simulator.goAway();
        AWAIT(isAway());
        QVERIFY(showsItsData(Qt::Key_3));
        change([](SimRepository& served) { test::addCandidate(served, u"v1.0.0-rc2"_s, u"success"_s, 1h); });
        m_served->simulator.comeBack();
        AWAIT(jobsOfFleet() == 6);
    }
};

SIGNALBOX_TEST(OutageWindowTest)

} // namespace signalbox

#undef AWAIT

#include "OutageWindowTest.moc"
