#include "github/simulator/PlannedRun.h"
#include "tests/commands/CommandRun.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

#include <atomic>

namespace signalbox {

class ReleaseCommandTest : public QObject {
    Q_OBJECT

    const Time m_start = systemTime();
    std::atomic_int m_ticks = 0;
    std::unique_ptr<Simulator> m_simulator;
    QJsonDocument m_printed;

    int release(const QStringList& arguments)
    {
        test::CommandRun::useApiOf(*m_simulator);
        test::CommandRun run(QStringList{u"release"_s, SimRepository().name, u"--format"_s, u"json"_s} + arguments);
        m_printed = run.json();
        return run.status();
    }

    QString verdict() const { return m_printed[u"verdict"].toString(); }

private Q_SLOTS:
    void initTestCase()
    {
        const QString path = u".github/workflows/wheels.yml"_s;
        SimRepository repository;
        const auto addCandidate = [&](const QString& tag, const QByteArray& on, const Event& event, Time time) {
            repository.tag(
                tag, repository.commit(tag, {{path, test::withJobs("build: {runs-on: x, steps: [run: make]}\n", on)}}));
            SimRun run = planRun(repository, path, event).run;
            run.createdAt = time;
            repository.addRun(run);
        };
        addCandidate(u"v1.0.0"_s, "workflow_dispatch", {.name = u"workflow_dispatch"_s},
                     m_start - std::chrono::days(1));
        addCandidate(u"v2.0.0-rc1"_s, "push", {.name = u"push"_s, .ref = u"refs/tags/v2.0.0-rc1"_s}, m_start);
        // Time passes with requests, so the run ends after a few polls however busy the machine is.
        m_simulator = std::make_unique<Simulator>(repository, [this] { return m_start + Duration(m_ticks++); });
    }

    void watchingGatesAPromotion()
    {
        QCOMPARE(release({}), 1);
        QCOMPARE(verdict(), u"running"_s);
        QCOMPARE(release({u"--watch"_s, u"--interval"_s, u"1"_s}), 0);
        QCOMPARE(verdict(), u"ready"_s);
        QCOMPARE(m_printed[u"workflows"][0][u"state"].toString(), u"success"_s);
    }

    void aFailedFetchIsUnknown()
    {
        m_simulator->setFaults({.only = u"branch="_s, .forbidden = true});
        QCOMPARE(release({}), 3);
        QCOMPARE(verdict(), u"unknown"_s);
        m_simulator->setFaults({});
    }

    void aChosenWorkflowIsRemembered()
    {
        QCOMPARE(release({u"v1.0.0"_s}), 1);
        QCOMPARE(m_printed[u"other_runs"][0][u"path"].toString(), u".github/workflows/wheels.yml"_s);
        QCOMPARE(release({u"v1.0.0"_s, u"--count"_s, u"wheels.yml"_s}), 0);
        QCOMPARE(release({u"v1.0.0"_s}), 0);
    }

    void aTagThatDoesNotExistIsWrongUsage() { QCOMPARE(release({u"v9.9"_s}), 2); }
};

SIGNALBOX_TEST(ReleaseCommandTest)

} // namespace signalbox

#include "ReleaseCommandTest.moc"
