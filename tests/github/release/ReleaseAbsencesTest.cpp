#include "tests/github/release/ReleaseStory.h"

namespace signalbox {

/// What should have run, and did not.
class ReleaseAbsencesTest : public ReleaseStory {
    Q_OBJECT

private Q_SLOTS:
    void init() { begin(); }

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

    void whatWasDueEarlierIsMissingEvenWithoutItsRuns()
    {
        tag(rc2, {{wheels, file(pipeline, "{push: {tags: ['v*-rc1']}}")}, {images, file()}});
        run(rc2, images);
        QVERIFY(said(board().missing).startsWith(u"wheels.yml: It was due for rc1"));
    }

    void aWatcherGivesARunFiveMinutes()
    {
        const Time since = m_now;
        QCOMPARE(releaseVerdictName(board(rc1, Patience{since + 299s, since}).verdict), u"running"_s);
        QCOMPARE(releaseVerdictName(board(rc1, Patience{since + 300s, since}).verdict), u"incomplete"_s);
    }

    void aDryRunDoesNotStandInForThePush()
    {
        tag(rc1, {{wheels, file().replace("needs: test,", "needs: test, if: github.event_name == 'push',")}});
        run(rc1, wheels, ending(u"upload"_s, u"failure"_s));
        PlannedRun dryRun =
            planRun(m_repository, wheels, {.name = u"workflow_dispatch"_s, .ref = u"refs/tags/"_s + rc1});
        dryRun.run.createdAt = m_now.load() - 30min;
        m_repository.addRun(dryRun.run);
        QCOMPARE(verdict(), u"incomplete"_s);
        QCOMPARE(
            said(board().missing),
            u"wheels.yml › upload: Pushing v1.0.0-rc1 runs it, but the newest run, started by workflow_dispatch, skipped it."_s);
    }
};

SIGNALBOX_TEST(ReleaseAbsencesTest)

} // namespace signalbox

#include "ReleaseAbsencesTest.moc"
