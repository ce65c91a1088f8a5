#include "tests/github/release/ReleaseStory.h"

namespace signalbox {

/// Which runs belong to a candidate.
class ReleaseRunsTest : public ReleaseStory {
    Q_OBJECT

private Q_SLOTS:
    void init() { begin(); }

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

    void aLaggingIndexHidesNoNewerFailure()
    {
        run(rc1);
        QCOMPARE(verdict(), u"ready"_s);
        m_now = m_now.load() + 1h;
        run(rc1, wheels, ending(u"test"_s, u"failure"_s));
        m_simulator->setFaults({.staleIndex = true});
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

    void noTagIsGuessedAmongManyPackages()
    {
        for (int package = 0; package < 20; ++package)
            m_repository.tag(u"part%1/v1.0.0"_s.arg(package));
        QVERIFY_THROWS_EXCEPTION(Failure, board());
    }
};

SIGNALBOX_TEST(ReleaseRunsTest)

} // namespace signalbox

#include "ReleaseRunsTest.moc"
