#include "tests/github/release/ReleaseStory.h"

namespace signalbox {

/// What blocks a candidate, and what it waits for.
class ReleaseBlockersTest : public ReleaseStory {
    Q_OBJECT

private Q_SLOTS:
    void init() { begin(); }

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

    void aCancelledBuildBlocksThoughTheUploadPassed()
    {
        run(rc1, wheels, [](PlannedRun& planned) {
            planned.job(u"(118)").conclusion = u"cancelled"_s;
            planned.job(u"upload").runsAlways = true;
        });
        QCOMPARE(verdict(), u"blocked"_s);
        QCOMPARE(said(board().blockers), u"wheels.yml › build (118)"_s);
    }

    void aRunThatFailsWithoutJobsBlocks()
    {
        m_repository.addRun(
            {.path = wheels, .branch = rc1, .createdAt = m_now.load(), .conclusion = u"startup_failure"_s});
        QCOMPARE(said(board().blockers), u"wheels.yml: Its run ended as “startup_failure”, though no job did."_s);
    }

    void aGreenRunExcusesNoPlainFailure()
    {
        run(rc1, wheels, ending(u"upload"_s, u"failure"_s)).conclusion = u"success"_s;
        QCOMPARE(verdict(), u"blocked"_s);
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

    void aLogThatLagsIsReadOnceItComes()
    {
        SimRun& failing = run(rc1, wheels, [](PlannedRun& planned) {
            planned.job(u"test").conclusion = u"failure"_s;
            planned.job(u"test").failure = "FAILED tests/test_io.py::test_read - AssertionError";
        });
        m_now = failing.attempts.back().completedAt() + 5s;
        failing.attempts.back().rows.at(2).job.log = QByteArray();
        ReleaseLoader loader(project());
        QVERIFY(!loader.explain(loader.board(rc1, {}), {}).blockers.at(0).cause);
        m_simulator->change(
            [](SimRepository& served) { served.runs.back().attempts.back().rows.at(2).job.log.reset(); });
        const std::optional<Cause> cause = loader.explain(loader.board(rc1, {}), {}).blockers.at(0).cause;
        QVERIFY(cause && cause->text.contains(u"test_read"));
    }
};

SIGNALBOX_TEST(ReleaseBlockersTest)

} // namespace signalbox

#include "ReleaseBlockersTest.moc"
