#include "model/project/files/Git.h"
#include "model/store/Database.h"
#include "tests/github/release/ReleaseStory.h"

namespace signalbox {

/// What cannot be known never passes for ready.
class ReleaseDoubtsTest : public ReleaseStory {
    Q_OBJECT

private Q_SLOTS:
    void init() { begin(); }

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

    void anOutagesReasonIsToldOnce()
    {
        run(rc1);
        ReleaseLoader loader(project());
        loader.board(rc1, {});
        m_simulator->goAway();
        const QString doubts = said(loader.board(rc1, {}).doubts);
        QVERIFY(doubts.count(u"could not be fetched"_s) > 1);
        QCOMPARE(doubts.count(u"Check the network"_s), 1);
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

    void aDamagedFileHidesNoWorkflow()
    {
        tag(rc1, {{images, file("build: {runs-on: x, steps: [run: docker build]}\n")}});
        run(rc1);
        QCOMPARE(verdict(), u"incomplete"_s);
        m_store->database().execute(u"UPDATE blobs SET content = substr(content, 1, 20) WHERE id = ?"_s,
                                    {gitObjectId("blob", m_repository.findCommit(rc1)->files[images])});
        QCOMPARE(verdict(), u"incomplete"_s);
    }
};

SIGNALBOX_TEST(ReleaseDoubtsTest)

} // namespace signalbox

#include "ReleaseDoubtsTest.moc"
