#include "model/items/MachineModel.h"
#include "model/runners/ExactTest.h"
#include "model/runners/FleetReport.h"
#include "model/runners/Strip.h"
#include "model/runners/Suspects.h"
#include "tests/support/SeededFleet.h"
#include "tests/support/Suite.h"

#include <QAbstractItemModelTester>

namespace signalbox {

using namespace std::chrono_literals;

class FleetTest : public QObject {
    Q_OBJECT

    const Time m_now = *parseTime(u"2027-01-02T12:00:00Z");
    qint64 m_lastId = 0;

    static void addRun(FleetHistoryBuilder& builder, const Run& run, const std::vector<Job>& jobs)
    {
        const QByteArray bytes = RunDigest::encode(run, jobs);
        RunDigest digest;
        digest.decode(bytes);
        builder.add(digest);
    }

    /// 100 commits, one every 6 hours. Each runs "job 0" to "job 3" on m0 to m3 in turn; `edit` changes what happens.
    Fleet fleetWith(const std::function<void(int commit, std::vector<Job>&)>& edit)
    {
        FleetHistoryBuilder builder(m_now - 720h, m_now);
        builder.beginRepository(u"acme/widgets"_s);
        for (int commit = 0; commit < 100; ++commit) {
            const Time at = m_now - (100 - commit) * 6h;
            std::vector<Job> jobs;
            jobs.reserve(4);
            for (int job = 0; job < 4; ++job) {
                jobs.push_back({.id = JobId(++m_lastId),
                                .name = u"job %1"_s.arg(job),
                                .statusText = u"completed"_s,
                                .conclusionText = u"success"_s,
                                .createdAt = at,
                                .startedAt = at + 1min,
                                .completedAt = at + 11min,
                                .labels = {u"linux"_s},
                                .runnerName = u"m%1"_s.arg((job + commit) % 4)});
            }
            edit(commit, jobs);
            addRun(builder, {.id = RunId(commit + 1), .sha = QString::number(commit), .createdAt = at}, jobs);
        }
        return judgeFleet(builder.finish());
    }

    static Job& on(std::vector<Job>& jobs, QStringView machine)
    {
        return *std::ranges::find(jobs, machine, &Job::runnerName);
    }
    static const MachineReport& machine(const Fleet& fleet, const QString& name)
    {
        return fleet.machines[*fleet.findMachine(name)];
    }

    static QStringList suspectsOf(const Fleet& fleet)
    {
        QStringList names;
        for (const MachineId id : fleet.suspects)
            names << fleet.machines[id].name;
        return names;
    }

private Q_SLOTS:
    void theTestIsFishers()
    {
        // The lady tasting tea: all four of eight cups right is one chance in 70.
        QCOMPARE(chanceOfSoManyFailures(std::vector<Stratum>{{4, 4, 4, 0}}), 1.0 / 70);
        QCOMPARE(chanceOfSoManyFailures(std::vector<Stratum>{{4, 4, 4, 0}, {4, 4, 4, 0}}), 1.0 / 4900);
        QCOMPARE(chanceOfSoManyFailures(std::vector<Stratum>{{50, 50, 0, 0}}), 1.0);
    }

    /// SIGNALBOX_FLEETS sets how many of each kind, for the figures in docs/runners.md.
    void seededFleets()
    {
        const int count = std::max(5, qEnvironmentVariableIntValue("SIGNALBOX_FLEETS"));
        int planted = 0;
        int found = 0;
        std::array<int, 2> fleetsWithFalseAlarm{};
        for (int seed = 1; seed <= 2 * count; ++seed) {
            FleetHistoryBuilder builder(m_now - 720h, m_now);
            builder.beginRepository(u"acme/widgets"_s);
            const test::SeededFleet seeded{unsigned(seed), seed % 2 == 0, 300, m_now};
            const QMap<QString, double> faulty = seeded.play(std::bind_front(addRun, std::ref(builder)));
            const Fleet fleet = judgeFleet(builder.finish());
            QStringList accused = suspectsOf(fleet);
            planted += int(faulty.size());
            found += int(accused.removeIf([&](const QString& name) { return faulty.contains(name); }));
            fleetsWithFalseAlarm.at(seeded.hasFaults) += !accused.isEmpty()
                || std::ranges::any_of(fleet.pools, [](const PoolReport& pool) { return pool.rise.has_value(); })
                || std::ranges::any_of(fleet.machines,
                                       [](const MachineReport& one) { return one.slowdown.has_value(); });
        }
        qInfo("Found %d of %d. False alarms in %d of %d healthy fleets and %d of %d faulty ones.", found, planted,
              fleetsWithFalseAlarm[0], count, fleetsWithFalseAlarm[1], count);
        QVERIFY(found * 100 >= planted * 95);
        QVERIFY(fleetsWithFalseAlarm[0] <= std::max(1, count / 20));
    }

    void aRecentFaultIsDatedAndBlamed()
    {
        Job latest;
        Job early;
        const Fleet fleet = fleetWith([&](int commit, std::vector<Job>& jobs) {
            if (commit != 10 && commit < 88)
                return;
            on(jobs, u"m2").conclusionText = u"failure"_s;
            (commit == 10 ? early : latest) = on(jobs, u"m2");
            Job again = on(jobs, u"m2");
            again.id = JobId(++m_lastId);
            again.attempt = 2;
            again.conclusionText = u"success"_s;
            again.runnerName = u"m0"_s;
            jobs.push_back(again);
        });
        QCOMPARE(suspectsOf(fleet), QStringList{u"m2"_s});
        QCOMPARE(machine(fleet, u"m2"_s).suspicion->since, m_now - 72h + 1min);
        QCOMPARE(verdictFigures(machine(fleet, u"m2"_s)),
                 u"12 of 12 jobs failed; the same jobs and commits on other machines predict almost none. Of the "
                 u"failures, 12 "
                 u"passed on another machine. 2.0 hours lost."_s);
        const SuspectList stored = SuspectList::fromText(SuspectList(fleet).toText());
        QCOMPARE(stored.blames(latest), u"m2 failed 12 of 12 jobs; almost none expected"_s);
        QVERIFY(!stored.blames(early));
        QCOMPARE(fleet.flakyJobs.size(), 4U);
        QCOMPARE(fleet.totals().flakyJobs, 0);
    }

    void oneJobThatAlwaysFailsOnOneMachine()
    {
        const Fleet fleet = fleetWith([](int, std::vector<Job>& jobs) {
            if (jobs[1].runnerName == u"m3")
                jobs[1].conclusionText = u"failure"_s;
        });
        QCOMPARE(suspectsOf(fleet), QStringList{u"m3"_s});
        QCOMPARE(verdictHeadline(machine(fleet, u"m3"_s), fleet.history),
                 u"m3 is failing job 1, which passes elsewhere"_s);
    }

    void brokenCommitsAccuseNobody()
    {
        const Fleet fleet = fleetWith([](int commit, std::vector<Job>& jobs) {
            for (Job& job : jobs)
                job.conclusionText = commit >= 92 ? u"failure"_s : u"success"_s;
            if (commit >= 92)
                jobs[0].runnerName = u"newcomer"_s;
        });
        QVERIFY(fleet.suspects.empty());
        QCOMPARE(verdictLabel(machine(fleet, u"newcomer"_s)), u"broken commits, not machine"_s);
        QCOMPARE(machine(fleet, u"newcomer"_s).expectedFailures, 8.0);
    }

    void oneBrokenCommitOnOneMachineAccusesNobody()
    {
        const auto suspectsWith = [this](const QSet<int>& broken) {
            return suspectsOf(fleetWith([&](int commit, std::vector<Job>& jobs) {
                if (commit == 20 || commit == 50)
                    on(jobs, u"m1").conclusionText = u"failure"_s;
                for (Job& job : jobs) {
                    if (broken.contains(commit)) {
                        job.runnerName = u"m1"_s;
                        job.conclusionText = u"failure"_s;
                    }
                }
            }));
        };
        QCOMPARE(suspectsWith({70}), QStringList());
        QCOMPARE(suspectsWith({70, 75, 80}), QStringList{u"m1"_s});
    }

    void aMachineWithoutPeersIsUnknown()
    {
        const Fleet fleet = fleetWith([](int commit, std::vector<Job>& jobs) {
            jobs[0].runnerName = u"alone"_s;
            jobs[0].conclusionText = commit % 2 ? u"failure"_s : u"success"_s;
        });
        QCOMPARE(machine(fleet, u"alone"_s).verdict(), MachineReport::Verdict::Unknown);
        QCOMPARE(machine(fleet, u"m1"_s).verdict(), MachineReport::Verdict::Healthy);
    }

    void aCancellationCountsOnlyAtATimeLimit()
    {
        for (const Duration ran : {Duration(4min), Duration(60min + 12s)}) {
            const Fleet fleet = fleetWith([&](int commit, std::vector<Job>& jobs) {
                if (Job& job = on(jobs, u"m1"); commit % 3 == 0) {
                    job.conclusionText = u"cancelled"_s;
                    job.completedAt = *job.startedAt + ran;
                }
            });
            QCOMPARE(suspectsOf(fleet), ran > 1h ? QStringList{u"m1"_s} : QStringList());
        }
    }

    void aSlowMachineIsFlagged()
    {
        const Fleet fleet = fleetWith([](int, std::vector<Job>& jobs) { *on(jobs, u"m0").completedAt += 10min; });
        QCOMPARE(verdictLabel(machine(fleet, u"m0"_s)), u"2.0× slower"_s);
        QCOMPARE(verdictLabel(machine(fleet, u"m1"_s)), u"healthy"_s);
    }

    void passingRunnersFoldIntoPools()
    {
        const Fleet fleet = fleetWith([](int commit, std::vector<Job>& jobs) {
            jobs[0].labels = QStringList{u"ubuntu-latest"_s};
            jobs[0].runnerName = u"GitHub Actions 2"_s;
            jobs[1].labels = QStringList{u"arm"_s};
            jobs[1].runnerName = u"arm-runner-%1"_s.arg(std::max(commit, 4));
            if (commit >= 80 && commit % 2 == 0) {
                jobs[1].conclusionText = u"failure"_s;
                jobs[1].runnerName.clear();
            }
        });
        QCOMPARE(fleet.machines.size(), 4U);
        QCOMPARE(poolSummary(fleet, *fleet.findPool(u"ubuntu-latest"_s)), u"hosted by GitHub"_s);
        const PoolId arm = *fleet.findPool(u"arm"_s);
        QCOMPARE(poolSummary(fleet, arm), u"single-use runners · failures rising"_s);
        QCOMPARE(poolFigures(fleet.pools[arm]), u"100 jobs · queue p50 1m 00s, p95 11m 00s · 10 never got a runner"_s);
        QCOMPARE(fleet.pools[*fleet.findPool(u"linux"_s)].periods.back().mostAtOnce, 2);
    }

    void namesStayText()
    {
        const Fleet fleet = fleetWith([](int, std::vector<Job>& jobs) {
            on(jobs, u"m0").conclusionText = u"failure"_s;
            on(jobs, u"m0").runnerName = u"=HYPERLINK(\"x\")<b>"_s;
            on(jobs, u"m1").runnerName = u"1e5"_s;
        });
        const QString csv = machinesCsv(fleet);
        QVERIFY(csv.contains(u"\r\n\"'=HYPERLINK(\"\"x\"\")<b>\",\"linux\",100,100,0.0,suspect,"));
        QVERIFY(csv.contains(u"\r\n\"'1e5\","));
        const QString report = fleetMarkdown(fleet, {}, u"https://github.com"_s);
        QVERIFY(!report.contains(u")<b>"));
        QVERIFY(report.contains(u"(https://github.com/acme/widgets/actions/runs/100/job/"));
    }

    void stripsKeepFailuresOnTop()
    {
        const Fleet fleet = fleetWith([](int commit, std::vector<Job>& jobs) {
            if (commit == 50)
                on(jobs, u"m0").conclusionText = u"failure"_s;
        });
        const StripRange whole{fleet.history.from, fleet.history.until};
        const std::vector<StripBar> bars = stripBars(fleet, *fleet.findMachine(u"m0"_s), whole, 20);
        QVERIFY(bars.size() <= 21);
        QVERIFY(fleet.weights[*jobOnStrip(bars, bars.back().left + 1)].failed);
        QCOMPARE(whole.scaled(4, 0.5).within(fleet.history), whole);
        QCOMPARE(whole.scaled(0, 1).within(fleet.history).length(), 10min);
    }

    void theTableSorts()
    {
        MachineModel model;
        const QAbstractItemModelTester tester(&model);
        const auto fleet = std::make_shared<Fleet>(
            fleetWith([](int, std::vector<Job>& jobs) { on(jobs, u"m2").conclusionText = u"failure"_s; }));
        model.setMachines(fleet, PoolId(0), {{u"m2"_s, {u"m2"_s, true, true}}});
        QCOMPARE(model.index(0, MachineModel::Name).data(), u"m2"_s);
        QCOMPARE(model.index(0, MachineModel::State).data(), u"busy"_s);
        model.sort(MachineModel::Failed, Qt::AscendingOrder);
        QCOMPARE(model.find(u"m2"_s).row(), 3);
    }
};

SIGNALBOX_TEST(FleetTest)

} // namespace signalbox

#include "FleetTest.moc"
