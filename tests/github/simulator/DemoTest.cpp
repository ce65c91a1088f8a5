#include "github/simulator/demo/Demo.h"

#include "github/simulator/SimLog.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace signalbox {

class DemoTest : public QObject {
    Q_OBJECT

    const Time m_now = *parseTime(u"2027-01-02T12:00:00Z");
    SimRepository m_lumen;

    static SimRepository lumenAt(Time now)
    {
        SimRepository copy;
        startDemo([now] { return now; })->change([&](SimRepository& repository) { copy = repository; });
        return copy;
    }

    QMap<QString, int> failuresByMachine() const
    {
        QMap<QString, int> failures;
        for (const SimRun& run : m_lumen.runs) {
            for (const SimRow& row : run.attempts.front().rows)
                failures[row.job.runner] += row.conclusion == u"failure" ? 1 : 0;
        }
        return failures;
    }

private Q_SLOTS:
    void initTestCase() { m_lumen = lumenAt(m_now); }

    void onlyTheNewestRunIsInProgress()
    {
        for (const SimRun& run : m_lumen.runs)
            QCOMPARE(run.attempts.back().completedAt() > m_now, &run == &m_lumen.runs.back());
        const SimRun& run = m_lumen.runs.back();
        QCOMPARE(run.path, demoWorkflow);
        QStringList runAgain;
        for (const SimRow& row : run.attempts.at(1).rows) {
            if (!row.copyOf && row.createdAt <= m_now)
                runAgain << row.job.name + u' ' + (row.completedAt <= m_now ? row.conclusion : row.statusAt(m_now));
        }
        QCOMPARE(runAgain.join(u'\n'),
                 u"linux-smoke (cu126, 3.11) / test success\n"
                 "linux-smoke (cu126, 3.12) / test failure\n"
                 "linux-smoke (cu126, 3.13) / test in_progress\n"
                 "linux-smoke (cu128, 3.12) / test in_progress\n"
                 "linux-smoke (cu128, 3.13) / test in_progress"_s);
    }

    void theFailedCellsLogHasItsCause()
    {
        const SimRun& run = m_lumen.runs.back();
        const SimRow& row = *std::ranges::find(run.attempts.back().rows, u"failure"_s, &SimRow::conclusion);
        QCOMPARE(row.job.runner, u"gpu-a10-07"_s);
        const QByteArray log = writeSimLog(m_lumen, run, row);
        QVERIFY(log.contains("lumen 2.4.0rc3+cu126, Python 3.12.7"));
        QVERIFY(log.contains("no CUDA-capable device is detected"));
    }

    void everyJobsNameIsKnown()
    {
        for (const SimRun& run : m_lumen.runs) {
            for (const SimJob& job : run.jobs)
                QVERIFY2(!(job.name + job.labels.join(u' ')).contains(u"${{"), qPrintable(job.name));
        }
    }

    void theLookAlikeFailsSixJobs() { QCOMPARE(failuresByMachine().value(u"gpu-a10-03"_s), 6); }

    void idsAreTheSameOnEveryStart()
    {
        const SimRun later = lumenAt(m_now + std::chrono::hours(1000)).runs.back();
        QCOMPARE(raw(later.id), raw(m_lumen.runs.back().id));
        QCOMPARE(later.sha, m_lumen.runs.back().sha);
    }
};

SIGNALBOX_TEST(DemoTest)

} // namespace signalbox

#include "DemoTest.moc"
