#include "app/startup/OpenProject.h"
#include "github/GitHubHosts.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/project/ReleaseLoader.h"
#include "model/project/ReleaseSettings.h"
#include "model/release/ReleaseWords.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <atomic>

namespace signalbox {

using namespace std::chrono_literals;

/// Candidates' stories, from the simulator through the real client to the verdict.
class ReleaseTest : public QObject {
    Q_OBJECT

    static inline const QString wheels = u".github/workflows/wheels.yml"_s;
    static inline const QString images = u".github/workflows/images.yml"_s;
    static inline const QString rc1 = u"v1.0.0-rc1"_s;
    static inline const QString rc2 = u"v1.0.0-rc2"_s;
    static inline const QString rc3 = u"v1.0.0-rc3"_s;
    static inline const QByteArray onTags = "{push: {tags: ['v*']}, workflow_dispatch: {}}";
    static inline const QByteArray pipeline =
        "build: {strategy: {matrix: {cuda: [118, 124]}}, runs-on: x, steps: [run: make]}\n"
        "test: {needs: build, runs-on: x, steps: [run: make check]}\n"
        "upload: {needs: test, runs-on: x, steps: [run: twine]}\n";

    std::atomic<Time> m_now;
    SimRepository m_repository;
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<Simulator> m_simulator;
    std::shared_ptr<Store> m_store;

    static QByteArray file(const QByteArray& jobs = pipeline, const QByteArray& on = onTags)
    {
        return test::withJobs(jobs, on);
    }

    void tag(const QString& name, const SimFiles& changes = {}, const QString& message = u"Prepare"_s)
    {
        m_now = m_now.load() + 24h;
        m_repository.commit(message, changes, {}, m_now);
        m_repository.tag(name, {}, SimTag::Kind::Annotated);
    }

    /// Runs a workflow for a tag an hour ago.
    SimRun& run(const QString& name, const QString& path = wheels, const std::function<void(PlannedRun&)>& alter = {})
    {
        PlannedRun planned = planRun(m_repository, path, {.name = u"push"_s, .ref = u"refs/tags/"_s + name});
        planned.run.createdAt = m_now.load() - 1h;
        if (alter)
            alter(planned);
        return m_repository.addRun(planned.run);
    }

    static std::function<void(PlannedRun&)> ending(const QString& job, const QString& conclusion)
    {
        return [=](PlannedRun& planned) { planned.job(job).conclusion = conclusion; };
    }

    ProjectPtr project(bool offline = false)
    {
        const Clock clock = [this] { return m_now.load(); };
        if (!m_simulator)
            m_simulator = std::make_unique<Simulator>(m_repository, clock);
        m_simulator->change([this](SimRepository& served) { served = m_repository; });
        const HostOptions host{m_simulator->apiUrl(), Simulator::token, false, offline, clock};
        return openRepository(m_repository.name, Services{m_store, makeGitHubHosts(host, m_store), clock, offline});
    }

    ReleaseBoard board(const QString& name = {}, const std::optional<Patience>& patience = {})
    {
        ReleaseLoader loader(project());
        return loader.explain(loader.board(name, {}, patience), {});
    }

    QString verdict(const QString& name = {}) { return releaseVerdictName(board(name).verdict); }
    void decide(const ReleaseSetting& setting) { saveReleaseSetting(project()->store({}), setting); }

    template <typename Findings>
    static QString said(const Findings& findings)
    {
        QStringList lines;
        for (const Finding& finding : findings)
            lines << labelled(finding, finding.detail);
        return lines.join(u'\n');
    }

private Q_SLOTS:
    void init()
    {
        m_simulator.reset();
        m_store.reset();
        m_now = *parseTime(u"2027-01-02T12:00:00Z");
        m_repository = {};
        m_folder = std::make_unique<QTemporaryDir>();
        m_store = std::make_shared<Store>(m_folder->filePath(u"data"_s), m_folder->filePath(u"cache"_s));
        tag(rc1, {{wheels, file()}});
    }

    void aGreenCandidateIsReady()
    {
        run(rc1);
        const ReleaseBoard green = board();
        QCOMPARE(verdictSummary(green), u"ready"_s);
        QCOMPARE(stageCountText(green.workflows.at(0).progress[0]), u"2/2"_s);
        QCOMPARE(said(green.notes), QString());
    }

    void blockersTellSinceWhenAndWhatTheyHoldBack()
    {
        run(rc1, wheels, ending(u"(118)"_s, u"failure"_s));
        const auto breakLinking = [](PlannedRun& planned) {
            planned.job(u"(124)").conclusion = u"failure"_s;
            planned.job(u"(124)").failure = "main.cpp:(.text+0x1c): undefined reference to `pool()'";
        };
        tag(rc2);
        run(rc2, wheels, breakLinking);
        QCOMPARE(said(board().fixed), u"wheels.yml › build (118)"_s);
        tag(rc3);
        run(rc3, wheels, breakLinking);
        const ReleaseBoard blocked = board();
        QCOMPARE(said(blocked.blockers), u"wheels.yml › build (124)"_s);
        QCOMPARE(blockerFacts(blocked.blockers[0], blocked), u"failing since rc2 · code · holds back upload"_s);
        QCOMPARE(said(blocked.missing), QString());
        QCOMPARE(blocked.commitCount, 1);
        QVERIFY(releaseMarkdown(blocked, [](const QString&) {
                    return false;
                }).contains(u"undefined reference to `pool()' ``"));
    }

    void aSkippedAncestorSilencesTheUpload()
    {
        run(rc1);
        tag(rc2,
            {{wheels,
              file("build: {runs-on: x, steps: [run: make]}\n"
                   "sign: {needs: build, if: github.event_name == 'schedule', runs-on: x, steps: [run: sign]}\n"
                   "upload: {needs: sign, runs-on: x, steps: [run: twine]}\n")}});
        run(rc2);
        QCOMPARE(verdict(), u"incomplete"_s);
        QVERIFY(said(board().missing).startsWith(u"wheels.yml › upload: This upload ran for rc1, and not"));
    }

    void continueOnErrorIsShownButDoesNotBlock()
    {
        tag(u"v2.0.0"_s,
            {{wheels,
              file("build: {runs-on: x, steps: [run: make]}\n"
                   "test: {continue-on-error: true, runs-on: x, steps: [run: make check]}\n"
                   "upload: {runs-on: x, steps: [{run: fetch, continue-on-error: true}]}\n")}});
        run(u"v2.0.0"_s, wheels, [](PlannedRun& planned) {
            planned.job(u"test").conclusion = u"failure"_s;
            planned.job(u"upload").annotations = {{.message = u"Artifact not found"_s}};
        });
        QCOMPARE(verdict(), u"ready"_s);
        QCOMPARE(said(board().notes),
                 u"wheels.yml › test: It failed, which continue-on-error hides.\n"
                 "wheels.yml › upload: A step failed, which continue-on-error hides: Artifact not found"_s);
    }

    void aTagFilterThatSkipsLaterCandidates()
    {
        tag(rc1, {{wheels, file(pipeline, "{push: {tags: ['v*-rc1']}}")}});
        run(rc1);
        tag(rc2);
        tag(rc3);
        QCOMPARE(verdict(), u"incomplete"_s);
        QCOMPARE(said(board().missing),
                 u"wheels.yml: It ran for rc1, and not for this candidate. \"v1.0.0-rc3\" matches nothing in tags."_s);
    }

    void aRunThatNeverStartedHasItsReason_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("reason");
        QTest::newRow("skip ci") << u"Bump [skip ci]"_s << file() << u"active"_s << u"says [skip ci]"_s;
        QTest::newRow("disabled") << u"Bump"_s << file() << u"disabled_manually"_s << u"disabled on GitHub"_s;
        QTest::newRow("invalid") << u"Bump"_s << file("build: {needs: nothing}\n") << u"active"_s
                                 << u"invalid at line"_s;
        QTest::newRow("not YAML") << u"Bump"_s << QByteArray("on: [push\njobs: {") << u"active"_s
                                  << u"invalid at line"_s;
        QTest::newRow("none") << u"Bump"_s << file() << u"active"_s << u"no run exists"_s;
    }
    void aRunThatNeverStartedHasItsReason()
    {
        QFETCH(QString, message);
        QFETCH(QByteArray, content);
        QFETCH(QString, state);
        QFETCH(QString, reason);
        tag(u"v2.0.0-rc1"_s, {{wheels, content}}, message);
        m_repository.workflowStates.insert(wheels, state);
        QCOMPARE(verdict(), u"incomplete"_s);
        QVERIFY2(said(board().missing).contains(reason), qPrintable(said(board().missing)));
    }

    void aCancelledBuildBlocksThoughTheUploadPassed()
    {
        run(rc1, wheels, [](PlannedRun& planned) {
            planned.job(u"(118)").conclusion = u"cancelled"_s;
            planned.job(u"upload").runsAlways = true;
        });
        QCOMPARE(verdict(), u"blocked"_s);
        QCOMPARE(said(board().blockers), u"wheels.yml › build (118)"_s);
    }

    void aDroppedVariantIsPointedOut()
    {
        run(rc1, wheels, [](PlannedRun& planned) {
            planned.job(u"(118)").artifacts = {{u"lib-1.0.0rc1-cu118"_s, 5}};
            planned.job(u"(124)").artifacts = {{u"lib-1.0.0rc1-cu124"_s, 5}};
        });
        tag(rc2, {{wheels, file().replace("118, ", "")}});
        run(rc2, wheels, [](PlannedRun& planned) { planned.job(u"(124)").artifacts = {{u"lib-1.0.0rc2-cu124"_s, 5}}; });
        QCOMPARE(verdict(), u"ready"_s);
        QCOMPARE(said(board().notes),
                 u"wheels.yml › build (118): rc1 had this job, and this candidate lacks it.\n"
                 "wheels.yml › lib-1.0.0rc1-cu118: rc1 had this artifact, and this candidate lacks it."_s);
    }

    void anUploadThatARunTimeMatrixDroppedIsMissing()
    {
        tag(rc1,
            {{wheels,
              file("plan: {runs-on: x, steps: [run: plan]}\n"
                   "upload: {needs: plan, strategy: {matrix: '${{ fromJSON(needs.plan.outputs.m) }}'}, runs-on: x, "
                   "steps: [run: twine]}\n")}});
        const auto uploading = [](const QStringList& cells) {
            return [=](PlannedRun& planned) {
                planned.run.jobs.resize(1);
                for (const QString& cell : cells)
                    planned.run.jobs.push_back({.name = u"upload (%1)"_s.arg(cell), .needs = {0}, .labels = {u"x"_s}});
            };
        };
        run(rc1, wheels, uploading({u"cu118"_s, u"cu124"_s}));
        tag(rc2);
        run(rc2, wheels, uploading({u"cu124"_s}));
        QCOMPARE(said(board().missing),
                 u"wheels.yml › upload (cu118): This upload ran for rc1, and not for this candidate."_s);
    }

    void aCellThatIsNotListedIsMissing()
    {
        run(rc1, wheels, [](PlannedRun& planned) {
            planned.run.jobs = {planned.job(u"(118)"), {.name = u"test"_s}, {.name = u"upload"_s}};
        });
        QCOMPARE(said(board().missing), u"wheels.yml › build (124): It did not run, though its conditions hold."_s);
    }

    void whatWasRenamedIsOnlyPointedOut()
    {
        run(rc1);
        tag(rc2, {{wheels, file().replace("upload:", "publish:")}});
        run(rc2);
        QCOMPARE(said(board().notes),
                 u"wheels.yml › upload: This upload ran for rc1, and has been renamed or removed."_s);
        tag(rc3, {{wheels, QByteArray()}, {images, file()}});
        run(rc3, images);
        QCOMPARE(verdict(), u"ready"_s);
        QVERIFY(said(board().notes).endsWith(u"renamed or deleted."));
    }

    void aFinalIsNotHeldToItsCandidates()
    {
        tag(rc2, {{images, file(pipeline, "{push: {tags: ['v*-rc*']}}")}});
        run(rc2, images);
        tag(u"v1.0.0"_s);
        run(u"v1.0.0"_s);
        QCOMPARE(verdict(u"v1.0.0"_s), u"ready"_s);
    }

    void skippedBuildsAreNeverReady()
    {
        const QByteArray jobs =
            "lint: {runs-on: x, steps: [run: ruff]}\nbuild: {if: CONDITION, runs-on: x, steps: [run: make]}\n";
        tag(u"v2.0.0"_s, {{wheels, file(jobs).replace("CONDITION", "vars.GO")}});
        run(u"v2.0.0"_s, wheels, ending(u"build"_s, u"skipped"_s));
        QCOMPARE(verdict(), u"incomplete"_s);
        tag(u"v3.0.0"_s, {{wheels, file(jobs).replace("CONDITION", "github.ref_type == 'branch'")}});
        run(u"v3.0.0"_s);
        QCOMPARE(verdict(), u"unknown"_s);
    }

    void onlyTheNewestRunOnThePresentCommitCounts()
    {
        run(rc1);
        tag(rc1);
        run(rc1, wheels, [](PlannedRun& planned) {
            planned.run.event = u"pull_request"_s;
            planned.run.headRepository = u"someone/widgets"_s;
        });
        QCOMPARE(verdict(), u"incomplete"_s);
        run(rc1, wheels, ending(u"test"_s, u"failure"_s)).rerunFailed(m_now.load() - 30min);
        QCOMPARE(verdict(), u"ready"_s);
        QCOMPARE(said(board().passedOnRerun), u"wheels.yml › test"_s);
        run(rc1, wheels, [this](PlannedRun& planned) {
            planned.run.event = u"workflow_dispatch"_s;
            planned.run.createdAt = m_now.load() - 10s;
        });
        QCOMPARE(verdict(), u"running"_s);
    }

    void aTagThatMovesWhileWatchedIsNotReady()
    {
        run(rc1);
        ReleaseLoader loader(project());
        QCOMPARE(releaseVerdictName(loader.board(rc1, {}).verdict), u"ready"_s);
        m_simulator->change([](SimRepository& served) { served.tag(rc1, served.commit(u"One more fix"_s)); });
        QCOMPARE(releaseVerdictName(loader.board(rc1, {}).verdict), u"incomplete"_s);
    }

    void aRunThatFailsWithoutJobsBlocks()
    {
        m_repository.addRun(
            {.path = wheels, .branch = rc1, .createdAt = m_now.load(), .conclusion = u"startup_failure"_s});
        QCOMPARE(said(board().blockers), u"wheels.yml: Its run ended as “startup_failure”, though no job did."_s);
    }

    void whatCannotBeFetchedIsNeverReady_data()
    {
        QTest::addColumn<QString>("target");
        for (const char* target :
             {"/jobs", "/contents", "/blobs", "branch=v1.0.0-rc2", "branch=v1.0.0-rc1", "/artifacts"})
            QTest::newRow(target) << QString::fromLatin1(target);
    }
    void whatCannotBeFetchedIsNeverReady()
    {
        QFETCH(QString, target);
        run(rc1);
        tag(rc2);
        run(rc2);
        project();
        m_simulator->setFaults({.only = target, .forbidden = true});
        QCOMPARE(verdict(), u"unknown"_s);
        m_simulator->setFaults({});
        QCOMPARE(verdict(), u"ready"_s);
    }

    void strangeAnswersAreNeverReady()
    {
        run(rc1, wheels, ending(u"upload"_s, u"stale"_s)).conclusion = u"success"_s;
        QCOMPARE(verdict(), u"unknown"_s);
        tag(u"v2.0.0"_s);
        m_repository.addRun(
            {.path = wheels, .branch = u"v2.0.0"_s, .createdAt = m_now.load() - 1h, .conclusion = u"success"_s});
        QCOMPARE(verdict(), u"unknown"_s);
    }

    void aLaggingIndexHidesNoNewerFailure()
    {
        run(rc1);
        QCOMPARE(verdict(), u"ready"_s);
        m_now = m_now.load() + 1h;
        run(rc1, wheels, ending(u"test"_s, u"failure"_s));
        m_simulator->setFaults({.staleIndex = true});
        QCOMPARE(verdict(), u"blocked"_s);
    }

    void offlineOnlyWhatWasCheckedIsJudged()
    {
        run(rc1);
        tag(u"v2.0.0"_s);
        run(u"v2.0.0"_s);
        board(rc1);
        m_simulator->goAway();
        const ReleaseBoard stored = ReleaseLoader(project(true)).board(rc1, {});
        QVERIFY(stored.verdict == ReleaseVerdict::Ready && stored.isFromStore);
        QCOMPARE(releaseVerdictName(ReleaseLoader(project(true)).board(u"v2.0.0"_s, {}).verdict), u"unknown"_s);
    }

    void aWatcherGivesARunFiveMinutes()
    {
        const Time since = m_now;
        QCOMPARE(releaseVerdictName(board(rc1, Patience{since + 299s, since}).verdict), u"running"_s);
        QCOMPARE(releaseVerdictName(board(rc1, Patience{since + 300s, since}).verdict), u"incomplete"_s);
    }

    void chainedWorkflowsAreMatchedByTime()
    {
        m_repository.commit(u"Chain"_s,
                            {{images, file(pipeline, "{workflow_run: {workflows: [Wheels], types: [completed]}}")}});
        tag(rc2, {{wheels, "name: Wheels\n" + file()}});
        m_repository.commit(u"Move on"_s);
        const Time ended = run(rc2).attempts.back().completedAt();
        const auto follow = [&](Time at, const QString& conclusion) {
            PlannedRun planned = planRun(m_repository, images, {.name = u"workflow_run"_s});
            planned.run.createdAt = at;
            planned.job(u"test").conclusion = conclusion;
            m_repository.addRun(planned.run);
        };
        m_repository.tags.remove(rc1);
        follow(ended - 2min, u"success"_s);
        QCOMPARE(said(board().missing), u"images.yml: It should follow Wheels, but no run of it does."_s);
        follow(ended + 2s, u"success"_s);
        QCOMPARE(verdict(), u"ready"_s);
        QVERIFY(board().workflows.at(0).isPresumed);
        follow(ended + 9s, u"failure"_s);
        QCOMPARE(verdict(), u"blocked"_s);
    }

    void otherRunsCountOnceChosen()
    {
        tag(u"v2.0.0"_s, {{wheels, file(pipeline, "workflow_dispatch")}});
        PlannedRun planned = planRun(m_repository, wheels, {.name = u"workflow_dispatch"_s});
        planned.run.createdAt = m_now.load() - 1h;
        m_repository.addRun(planned.run);
        QCOMPARE(verdict(), u"unknown"_s);
        QCOMPARE(said(board().offers), u"wheels.yml: workflow_dispatch on main: passed"_s);
        decide({ReleaseSetting::Kind::Chosen, wheels});
        QCOMPARE(verdict(), u"ready"_s);
        tag(u"v3.0.0"_s);
        QCOMPARE(verdict(), u"incomplete"_s);
    }

    void aBranchsHeadIsJudgedLikeATag()
    {
        const QString branch = u"release/1.0"_s;
        m_repository.commit(u"Cut"_s, {{images, file(pipeline, "{push: {branches: ['release/*']}}")}}, branch);
        decide({ReleaseSetting::Kind::FollowedBranch, branch});
        QCOMPARE(ReleaseLoader(project()).candidates({}).all.front().name, branch);
        QCOMPARE(board(branch).previous->name, rc1);
        QCOMPARE(verdict(branch), u"incomplete"_s);
        PlannedRun planned = planRun(m_repository, images, {.name = u"push"_s, .ref = branch});
        planned.run.createdAt = m_now.load() - 1h;
        m_repository.addRun(planned.run);
        QCOMPARE(verdict(branch), u"ready"_s);
        QVERIFY_THROWS_EXCEPTION(Failure, board(u"release/1"_s));
    }

    void waiversHoldForOneCandidate()
    {
        tag(rc2, {{images, file()}});
        run(rc2, wheels, ending(u"test"_s, u"failure"_s));

        decide({ReleaseSetting::Kind::Advisory, images});
        decide({ReleaseSetting::Kind::Waiver, board().blockers.at(0).waiverKey, true, u"Known flake"_s});
        // What the waived job held back has still not been uploaded.
        QCOMPARE(verdictSummary(board()), u"incomplete, 1 missing"_s);
        decide({ReleaseSetting::Kind::Waiver, board().missing.at(1).waiverKey, true, u"Uploaded by hand"_s});
        QCOMPARE(verdictSummary(board()), u"ready, with 3 exceptions"_s);
        QVERIFY(releaseMarkdown(board(), [](const QString&) { return false; }).contains(u"waived: Known flake"));
        tag(rc2);
        run(rc2, wheels, ending(u"test"_s, u"failure"_s));
        QCOMPARE(verdict(), u"blocked"_s);
    }

    void aWaiverExcusesNothingElse()
    {
        tag(rc1, {{wheels, file().replace("needs: test,", "needs: test, if: vars.PUBLISH,")}});
        SimRun& first = run(rc1, wheels, ending(u"test"_s, u"failure"_s));
        decide({ReleaseSetting::Kind::Waiver, board().blockers.at(0).waiverKey, true, u"Flaky"_s});
        QCOMPARE(said(board().missing), u"wheels.yml › upload: It was skipped after a job that is waived."_s);
        decide({ReleaseSetting::Kind::Waiver, board().missing.at(0).waiverKey, true, u"Later"_s});
        first.rerunFailed(m_now.load() - 30min,
                          [](SimJob& job) { job.conclusion = job.name == u"upload" ? u"failure"_s : u"success"_s; });
        QCOMPARE(verdict(), u"blocked"_s);
    }

    void aGreenRunExcusesNoPlainFailure()
    {
        run(rc1, wheels, ending(u"upload"_s, u"failure"_s)).conclusion = u"success"_s;
        QCOMPARE(verdict(), u"blocked"_s);
    }

    void aRerunThatNoListShowsIsSeen()
    {
        SimRun& first = run(rc1);
        QCOMPARE(verdict(), u"ready"_s);
        first.rerun(m_now, [](const SimRow&) { return true; });
        for (int other = 0; other < 100; ++other)
            m_repository.addRun({.createdAt = m_now.load()});
        m_simulator->setFaults({.staleIndex = true});
        QCOMPARE(verdict(), u"running"_s);
    }

    void whatWasDueEarlierIsMissingEvenWithoutItsRuns()
    {
        tag(rc2, {{wheels, file(pipeline, "{push: {tags: ['v*-rc1']}}")}, {images, file()}});
        run(rc2, images);
        QVERIFY(said(board().missing).startsWith(u"wheels.yml: It was due for rc1"));
    }

    void aRunWithoutItsFileIsNeverReady()
    {
        run(rc1);
        m_repository.commits[m_repository.tags[rc1].commit].files.clear();
        QCOMPARE(verdict(), u"unknown"_s);
    }

    void anotherRepositorysWorkflowMustBeRead()
    {
        tag(rc1, {{wheels, file("build: {uses: acme/shared/.github/workflows/build.yml@main}\n")}});
        run(rc1);
        project();
        m_simulator->addRepository({.name = u"acme/shared"_s});
        m_simulator->setFaults({.only = u"acme/shared"_s, .forbidden = true});
        QCOMPARE(verdict(), u"unknown"_s);
    }

    void greenCiHidesNoFailedPublishing()
    {
        tag(rc1,
            {{wheels, file("build: {runs-on: x, steps: [run: make]}\n", "push")},
             {images, file(pipeline, "workflow_dispatch")}});
        run(rc1);
        PlannedRun planned = planRun(m_repository, images, {.name = u"workflow_dispatch"_s});
        planned.run.createdAt = m_now.load() - 1h;
        planned.job(u"upload").conclusion = u"failure"_s;
        m_repository.addRun(planned.run);
        QCOMPARE(verdict(), u"unknown"_s);
        decide({ReleaseSetting::Kind::Advisory, images});
        QCOMPARE(verdict(), u"ready"_s);
    }

    void noTagIsGuessedAmongManyPackages()
    {
        for (int package = 0; package < 20; ++package)
            m_repository.tag(u"part%1/v1.0.0"_s.arg(package));
        QVERIFY_THROWS_EXCEPTION(Failure, board());
    }

    void aRunThatWillNotMoveIsNotWaitedFor()
    {
        run(rc1).conclusion = u"action_required"_s;
        QCOMPARE(verdict(), u"running"_s);
        QVERIFY(!isUnderWay(board(), m_now, m_now));
    }

    void anApprovalIsWaitedFor()
    {
        run(rc1, wheels, [](PlannedRun& planned) { planned.job(u"upload").environment = u"pypi"_s; });
        QCOMPARE(verdict(), u"running"_s);
        QCOMPARE(said(board().approvals), u"wheels.yml › pypi: Waits for approval by release-managers."_s);
    }

    void theDemoTellsItsStory()
    {
        ReleaseLoader loader(openRepository({}, makeServices({.demo = true})));
        QStringList verdicts;
        for (const ReleaseCandidate& candidate : loader.candidates({}).all)
            verdicts << candidate.name + u' ' + verdictSummary(loader.board(candidate.name, {}));
        QCOMPARE(verdicts.join(u"; "),
                 u"v2.4.0-rc3 blocked by 2; v2.4.0-rc2 blocked by 4; v2.4.0-rc1 blocked by 7; "
                 "v2.3.1 ready; v2.3.1-rc2 ready"_s);
        const ReleaseBoard newest = loader.board({}, {});
        QCOMPARE(newest.fixed.size(), 3U);
        QCOMPARE(said(newest.missing), u"release-containers: It never started. It is disabled on GitHub."_s);
    }
};

SIGNALBOX_TEST(ReleaseTest)

} // namespace signalbox

#include "ReleaseTest.moc"
