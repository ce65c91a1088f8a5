#include "model/project/live/LiveRelease.h"
#include "tests/github/release/ReleaseStory.h"

namespace signalbox {

/// The user's waivers, advisory marks and counted workflows.
class ReleaseChoicesTest : public ReleaseStory {
    Q_OBJECT

private Q_SLOTS:
    void init() { begin(); }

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

    void choicesAreStoredInOrderThoughTheProjectIsClosed()
    {
        const ProjectPtr opened = project();
        const RepositoryStore store = opened->store({});
        std::atomic_bool isFree = false;
        {
            ChoiceWriter(opened).write([&](const RepositoryStore&) { isFree.wait(false); }, {});
            LiveProject live(opened);
            LiveRelease release(live);
            release.apply({ReleaseSetting::Kind::Advisory, wheels});
            release.apply({ReleaseSetting::Kind::Advisory, wheels, false});
            release.apply({ReleaseSetting::Kind::Advisory, images});
        }
        isFree = true;
        isFree.notify_all();
        QTRY_COMPARE_WITH_TIMEOUT(readReleaseChoices(store).advisory, QSet{images}, 60'000);
    }
};

SIGNALBOX_TEST(ReleaseChoicesTest)

} // namespace signalbox

#include "ReleaseChoicesTest.moc"
