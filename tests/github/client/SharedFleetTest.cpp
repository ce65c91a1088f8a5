#include "model/project/live/LiveFleet.h"
#include "model/project/live/LiveProject.h"
#include "tests/github/client/Served.h"
#include "tests/support/Suite.h"

namespace signalbox {

using namespace std::chrono_literals;
using test::Served;

/// Several repositories that share their runners, synced and judged together.
class SharedFleetTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;
    static inline const QString other = u"acme/gadgets"_s;

    /// Its two failures on box-0 are too few to accuse that machine. Ids are the same in every repository.
    static SimRepository withTwoFailures(const QString& name)
    {
        SimRepository repository{.name = name};
        for (int change = 0; change < 30; ++change) {
            repository.commit(u"%1 %2"_s.arg(name).arg(change));
            const bool fails = change < 2;
            repository.addRun({.createdAt = systemTime() - 48h + change * 1h,
                               .jobs = {{.name = u"test"_s,
                                         .conclusion = fails ? u"failure"_s : u"success"_s,
                                         .labels = {u"gpu"_s},
                                         .runner = u"box-%1"_s.arg(fails ? 0 : 1 + change % 3),
                                         .failure = "No space left on device"}},
                               .id = RunId(change + 1)});
        }
        return repository;
    }

    static qint64 jobsIn(const LiveFleet& fleet) { return fleet.fleet() ? fleet.fleet()->history.rowCount : 0; }

private Q_SLOTS:
    void evidenceAddsUpAndTheChoiceIsKept()
    {
        Served served(withTwoFailures(u"acme/widgets"_s));
        served.simulator.addRepository(withTwoFailures(other));
        {
            LiveProject live(served.open());
            LiveFleet fleet(live);
            fleet.setLookedAt(true);
            QTRY_COMPARE_WITH_TIMEOUT(jobsIn(fleet), 30, patience);
            QVERIFY(fleet.fleet()->suspects.empty());

            // A second name of one repository adds nothing.
            fleet.setSharing({other, u"ACME/Widgets"_s});
            QTRY_VERIFY_WITH_TIMEOUT(jobsIn(fleet) == 60 && fleet.isCovered(), patience);
            QCOMPARE(fleet.fleet()->suspects.size(), 1U);
            QCOMPARE(fleet.fleet()->machines[fleet.fleet()->suspects.front()].name, u"box-0"_s);
            QTRY_VERIFY_WITH_TIMEOUT(causesLine(fleet.causes(), u"box-0"_s).endsWith(u"(4)"), patience);
            QCOMPARE(served.requests(u"gadgets/actions/jobs/"_s), 2);
        }
        LiveProject offline(served.open(served.services(Simulator::token, true)));
        const LiveFleet stored(offline);
        QTRY_COMPARE_WITH_TIMEOUT(jobsIn(stored), 60, patience);
    }

    void oneThatIsRefusedHoldsUpNoOtherAndIsTriedAgain()
    {
        Served served(withTwoFailures(u"acme/widgets"_s));
        served.simulator.addRepository(withTwoFailures(u"acme/secrets"_s));
        served.simulator.addRepository(withTwoFailures(other));
        served.simulator.setFaults({.only = u"acme/secrets"_s, .forbidden = true});
        LiveProject live(served.open());
        LiveFleet fleet(live);
        fleet.setLookedAt(true);
        QTRY_COMPARE_WITH_TIMEOUT(jobsIn(fleet), 30, patience);
        fleet.setSharing({u"acme/secrets"_s, other});
        QTRY_VERIFY_WITH_TIMEOUT(jobsIn(fleet) == 60 && !fleet.isSyncing(), patience);
        QVERIFY(!fleet.isCovered());
        QVERIFY(fleet.coverageInWords().contains(u"refused to read acme/secrets"));

        served.simulator.setFaults({});
        live.refresh();
        QTRY_VERIFY_WITH_TIMEOUT(jobsIn(fleet) == 90 && fleet.isCovered(), patience);
    }
};

SIGNALBOX_TEST(SharedFleetTest)

} // namespace signalbox

#include "SharedFleetTest.moc"
