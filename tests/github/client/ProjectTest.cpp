#include "app/startup/OpenProject.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"
#include "model/store/Database.h"
#include "tests/github/client/Served.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QSignalSpy>

namespace signalbox {

using namespace std::chrono_literals;
using test::failureOf;
using test::Served;

class ProjectTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    static Target resolve(const QString& text)
    {
        return resolveTarget(text, [] { return QStringList{u"github.com"_s}; });
    }

    static QString git(const QString& folder, const QString& command)
    {
        QProcess process;
        process.start(u"git"_s,
                      QStringList{u"-C"_s, folder}
                          + QProcess::splitCommand(u"-c user.name=a -c user.email=a@b "_s + command));
        process.waitForFinished();
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    static SyncProgress sync(Project& project)
    {
        return syncHistory(project, 30, [](const SyncProgress&) {}, {});
    }

private Q_SLOTS:
    void readsAddresses()
    {
        const Target job = resolve(u"https://github.com/acme/widgets/actions/runs/12/job/34?pr=5#step:2"_s);
        QVERIFY(job.repository == (RepositoryName{u"github.com"_s, u"acme/widgets"_s}));
        QVERIFY(job.run == RunId(12) && job.job == JobId(34));
        QCOMPARE(resolve(u"github.com/acme/widgets/actions/runs/12/attempts/3"_s).attempt, 3);
        QCOMPARE(resolve(u"https://git.example/a/b/actions/workflows/ci.yml"_s).workflow, u"ci.yml"_s);
        QCOMPARE(resolve(u"git@github.com:acme/widgets.js.git"_s).title(), u"acme/widgets.js"_s);
        for (const QString& wrong :
             {u"acme/.."_s, u"workflows/typo.yml"_s, u"a/b/c"_s, u"https://github.com/acme"_s, QString()})
            QCOMPARE(failureOf([&] { resolve(wrong); }).kind, Failure::Kind::BadInput);
    }

    void aFolderOpensWithoutDatabaseOrServer()
    {
        const QTemporaryDir root;
        test::writeFile(root.filePath(Served::workflow),
                        test::withJobs("call:\n  uses: ./.github/workflows/gone.yml\n"));
        test::writeFile(root.filePath(u".github/workflows/bad.yaml"_s), "[");
        test::writeFile(root.filePath(u"src/deep/file"_s), "");
        const ProjectPtr project = openProject(root.filePath(u"src/deep"_s), OpenOptions());
        const std::vector<PlanPtr> plans = project->files().plans(project->files().current({}), {}, {});
        QCOMPARE(plans.size(), 2U);
        QVERIFY(plans[1]->nodes.front().closedBecause.contains(u"gone.yml"));
        QCOMPARE(project->services().store->usage().history, 0);
        QCOMPARE(openProject(root.filePath(Served::workflow), OpenOptions())->files().current({}).size(), 1U);

        git(root.path(), u"init"_s);
        git(root.path(), u"remote add origin https://gitlab.example/acme/widgets"_s);
        QVERIFY(!resolve(root.path()).repository);
        git(root.path(), u"remote add upstream git@github.com:acme/widgets.git"_s);
        QCOMPARE(resolve(root.path()).title(), u"acme/widgets"_s);
    }

    void aRunIsDrawnFromItsOwnCommit()
    {
        SimRepository repository = Served::repository();
        const RunId old = repository.addRun(Served::failingRun()).id;
        repository.commit(u"Unrelated"_s, {{u"README"_s, "x"}});
        const RunId sameFile = repository.addRun(Served::failingRun()).id;
        repository.commit(u"Rename"_s, {{Served::workflow, test::withJobs("other: {<job>}")}});
        const Served served(repository);
        for (const RunId id : {old, sameFile}) {
            const ProjectPtr project = served.open();
            QCOMPARE(project->runs().bind(project->runs().load(id, {}, {}), {})->criticalPath.size(), 2U);
        }
        QCOMPARE(served.requests(u"/git/blobs/"_s), 1);
    }

    void aPullRequestIsDrawnFromItsMergeCommit()
    {
        const QString callee = u".github/workflows/tests.yml"_s;
        SimRepository repository = Served::repository();
        const QString merge =
            repository.commit(u"Merge"_s,
                              {{Served::workflow, test::withJobs("all:\n  uses: ./.github/workflows/tests.yml\n")},
                               {callee, test::withJobs("unit: {<job>}", "workflow_call")}},
                              u"merge"_s);
        const RunId id = repository
                             .addRun({.event = u"pull_request"_s,
                                      .jobs = {{.name = u"all / unit"_s}},
                                      .referencedWorkflows = {{u"acme/widgets/%1@%2"_s.arg(callee, merge), merge}}})
                             .id;
        const Served served(repository);
        const ProjectPtr project = served.open();
        QCOMPARE(project->runs().bind(project->runs().load(id, {}, {}), {})->rows.front().fit, BoundRow::Fit::Exact);
    }

    void aPullRequestIsDrawnFromItsBaseIfItsJobsShowThat()
    {
        const QString added = u".github/workflows/added.yml"_s;
        SimRepository repository = Served::repository();
        const QString head = repository.commit(u"Propose"_s, {}, u"proposal"_s);
        const auto request = [&](const QString& path, const QString& job) {
            return repository.addRun({.path = path, .event = u"pull_request"_s, .sha = head, .jobs = {{.name = job}}})
                .id;
        };
        const RunId unchanged = request(Served::workflow, u"build"_s);
        repository.commit(
            u"Lint"_s, {{Served::workflow, test::withJobs("lint: {<job>}")}, {added, test::withJobs("new: {<job>}")}});
        repository.commit(u"After the runs"_s, {{Served::workflow, test::withJobs("later: {<job>}")}}, {},
                          systemTime());
        const RunId changed = request(Served::workflow, u"lint"_s);
        const RunId ofNewFile = request(added, u"new"_s);
        const RunId ofNeither = request(Served::workflow, u"stranger"_s);
        const Served served(repository);
        const ProjectPtr project = served.open();
        const auto firstJobOf = [&](RunId id) {
            return project->runs().bind(project->runs().load(id, {}, {}), {})->plan->nodes.front().path;
        };
        QCOMPARE(firstJobOf(unchanged), u"build"_s);
        QCOMPARE(served.requests(u"/commits"_s), 0);
        QCOMPARE(firstJobOf(changed), u"lint"_s);
        QCOMPARE(firstJobOf(ofNewFile), u"new"_s);
        QCOMPARE(firstJobOf(ofNeither), u"build"_s);
    }

    void aCheckoutSavesRequestsForFiles()
    {
        const QTemporaryDir root;
        test::writeFile(root.filePath(Served::workflow), test::withJobs("committed: {<job>}"));
        for (const QString& command : {u"init"_s, u"add ."_s, u"commit -m x"_s})
            git(root.path(), command);
        test::writeFile(root.filePath(Served::workflow), test::withJobs("edited: {<job>}"));
        const Served served(Served::repository());
        const ProjectPtr project = served.open(served.services(), root.path());
        QVERIFY(project->files().at(git(root.path(), u"rev-parse HEAD"_s), Served::workflow, {})->job(u"committed"));
        QCOMPARE(served.requests(), 0);
    }

    void syncCatchesLateRerunsAndKeepsWhatWasDeleted()
    {
        SimRepository repository = Served::repository();
        for (int age = 150; age > 0; --age) {
            SimRun run = Served::failingRun();
            run.createdAt = systemTime() - age * 6h + 1h;
            repository.addRun(run);
        }
        const RunId old = repository.runs[40].id;
        const RunId newest = repository.runs.back().id;
        Served served(repository);
        served.simulator.setFaults({.staleIndex = true});
        const ProjectPtr project = served.open();
        QCOMPARE(sync(*project).runsFetched, 120);
        const int used = served.simulator.quota().used;
        QCOMPARE(used, 123);
        QCOMPARE(sync(*project).runsFetched, 0);
        QCOMPARE(served.simulator.quota().used, used);

        served.simulator.change([&](SimRepository& live) {
            live.findRun(old)->rerunFailed(systemTime() - 1h);
            live.runs.pop_back();
        });
        QCOMPARE(sync(*project).runsFetched, 1);
        QCOMPARE(project->store({}).counts({}).executions, 241);
        QCOMPARE(project->runs().load(newest, {}, {}).jobs.size(), 2U);
        QCOMPARE(project->runs().load(old, 1, {}).run.status(), Status::Failed);
    }

    void syncWaitsOutTheQuotaAndPassesTheCapOnFilteredLists()
    {
        SimRepository repository = Served::repository();
        for (int age = 1250; age > 0; --age)
            repository.addRun({.createdAt = systemTime() - age * 10min - 1h, .jobs = {{.name = u"build"_s}}});
        Served served(repository);
        // The quota runs out twice after the first page, so the rest is listed by date.
        served.simulator.setQuota({2000, 1798, systemTime() + 30min});
        int waits = 0;
        const auto passTime = [&](const SyncProgress& progress) {
            if (progress.phase == SyncProgress::Phase::WaitingForQuota) {
                served.advance(1h);
                if (++waits == 1)
                    served.simulator.setQuota({2000, 1800, served.clock() + 30min});
            }
        };
        QCOMPARE(syncHistory(*served.open(), 30, passTime, {}).runsStored, 1250);
        QCOMPARE(waits, 2);
        QVERIFY(served.requests(u"created="_s) >= 12);
    }

    void aSyncClaimsNothingThatWasRemovedUnderIt()
    {
        SimRepository repository = Served::repository();
        repository.addRun(Served::failingRun());
        const Served served(repository);
        const ProjectPtr project = served.open();
        const auto remove = [&](const SyncProgress&) { project->services().store->removeHistory(); };
        QCOMPARE(failureOf([&] { syncHistory(*project, 30, remove, {}); }).kind, Failure::Kind::Storage);
        QVERIFY(!storedCoverage(project->store({})));
    }

    void jobsThatWereLostOrDamagedAreAskedForAgain()
    {
        SimRepository repository = Served::repository();
        const RunId id = repository.addRun({.jobs = {{.name = u"build"_s}}}).id;
        Served served(repository);
        served.simulator.setFaults({.only = u"/jobs"_s, .missingFields = {u"id"_s}});
        const ProjectPtr project = served.open();
        QVERIFY(project->runs().load(id, {}, {}).jobs.empty());
        served.simulator.setFaults({});
        QCOMPARE(project->runs().load(id, {}, {}).jobs.size(), 1U);
        project->services().store->database().execute(u"UPDATE run_jobs SET records = substr(records, 1, 9)"_s);
        QCOMPARE(project->runs().load(id, {}, {}).jobs.size(), 1U);
    }

    void aConfirmedActionOutlivesItsProject()
    {
        SimRepository repository = Served::repository();
        const RunId id = repository.addRun(Served::failingRun()).id;
        const Served served(repository);
        std::atomic_bool isClosed = false;
        LiveProject(served.open()).perform({.send = [&](Remote& remote, const Access& access) {
            isClosed.wait(false);
            remote.rerunFailedJobs(id, access);
            return QString();
        }});
        isClosed = true;
        isClosed.notify_all();
        QTRY_COMPARE_WITH_TIMEOUT(served.requests(u"/rerun-failed-jobs"_s), 1, patience);
    }

    void rowsThatLagBehindTheirRunAreAskedForAgain()
    {
        SimRepository repository = Served::repository();
        SimRun planned = Served::failingRun();
        planned.createdAt = systemTime() - 3min;
        const RunId id = repository.addRun(planned).id;
        Served served(repository);
        // Rows without ids are dropped, which leaves the list empty.
        served.simulator.setFaults({.only = u"/jobs"_s, .missingFields = {u"id"_s}});
        const ProjectPtr project = served.open();
        QVERIFY(project->runs().load(id, {}, {}).jobs.empty());
        served.simulator.setFaults({});
        QCOMPARE(project->runs().load(id, {}, {}).jobs.size(), 2U);
    }

    void filesReloadAndOverridesReplan()
    {
        const QTemporaryDir root;
        test::writeFile(root.filePath(Served::workflow), test::withJobs("one: {<job>}"));
        test::writeFile(root.filePath(u".github/workflows/other.yml"_s), test::withJobs("same: {<job>}"));
        LiveProject live(openProject(root.path(), OpenOptions()));
        QTRY_COMPARE_WITH_TIMEOUT(live.workflows().size(), 2U, patience);
        const PlanPtr untouched = live.findWorkflow(u"other.yml"_s)->plan;
        const auto has = [&](QStringView job) {
            return live.findWorkflow(u"ci.yml"_s)->plan->findNode(job).has_value();
        };
        test::writeFile(root.filePath(Served::workflow), test::withJobs("two: {<job>}"));
        QTRY_VERIFY_WITH_TIMEOUT(has(u"two"), patience);
        live.setOverride(Served::workflow, readWorkflow({Served::workflow}, test::withJobs("three: {<job>}")));
        QTRY_VERIFY_WITH_TIMEOUT(has(u"three"), patience);
        QCOMPARE(live.findWorkflow(u"other.yml"_s)->plan, untouched);
        QCOMPARE(live.connection().state, Connection::State::Local);
    }

    void aWatchedRunIsFollowedToItsEndAndRerun()
    {
        SimRepository repository = Served::repository();
        SimRun planned = Served::failingRun();
        planned.createdAt = systemTime();
        planned.jobs.front().takes = 30min;
        const RunId id = repository.addRun(planned).id;
        Served served(repository);
        served.simulator.setQuota({10'000'000, 0, systemTime() + 1h});
        LiveProject live(served.open());
        live.setPollInterval(20ms);
        RunWatcher& watcher = live.watcher();
        const QSignalSpy failed(&watcher, &RunWatcher::firstFailed);
        const QSignalSpy ended(&watcher, &RunWatcher::ended);
        watcher.watch(id);
        QTRY_VERIFY_WITH_TIMEOUT(watcher.run() && live.repository() && Task::allSettled(), patience);
        QVERIFY(rerunAllAction(*watcher.run(), 1, live.actionContext()).whyNot.contains(u"whole run has ended"));

        served.simulator.goAway();
        QTRY_COMPARE_WITH_TIMEOUT(live.connection().state, Connection::State::Unreachable, patience);
        served.advance(45min);
        served.simulator.comeBack();
        QTRY_COMPARE_WITH_TIMEOUT(ended.size(), 1, patience);
        QCOMPARE(failed.size(), 1);
        QTRY_COMPARE_WITH_TIMEOUT(live.connection().state, Connection::State::Live, patience);

        const RunAction rerun = rerunFailedAction(*watcher.run(), 1, live.actionContext());
        QCOMPARE(rerun.label, u"Re-run 1 failed job"_s);
        live.perform(rerun);
        QTRY_COMPARE_WITH_TIMEOUT(watcher.run()->run.attempt, 2, patience);
    }

    void pollingSlowsWhenHiddenOrShortOfQuota()
    {
        Served served(Served::repository());
        LiveProject live(served.open());
        QTRY_VERIFY_WITH_TIMEOUT(Task::allSettled(), patience);
        QCOMPARE(live.pollDelay(Poller::Next::Soon), 10s);
        live.setWindowVisible(false);
        QCOMPARE(live.pollDelay(Poller::Next::Soon), 60s);
        served.simulator.setQuota({5000, 4400, systemTime() + 50min});
        live.refresh();
        QTRY_VERIFY_WITH_TIMEOUT(live.pollDelay(Poller::Next::Soon) > 3min, patience);
    }

    void dispatchChecksItsInputs()
    {
        const WorkflowPtr workflow = test::workflowFrom(
            test::withJobs("a: {<job>}", "{workflow_dispatch: {inputs: {n: {type: number, required: true}}}}"));
        const ActionContext context{.repository = Repository()};
        const auto whyNot = [&](const QString& value) {
            return dispatchAction(*workflow, u"main"_s, {{u"n"_s, value}}, context).whyNot;
        };
        QCOMPARE(whyNot({}), u"“n” is required."_s);
        QCOMPARE(whyNot(u"x"_s), u"“n” must be a number."_s);
        QCOMPARE(whyNot(u"3"_s), QString());
    }
};

SIGNALBOX_TEST(ProjectTest)

} // namespace signalbox

#include "ProjectTest.moc"
