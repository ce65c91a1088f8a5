#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"
#include "tests/window/WindowFixture.h"
#include "views/releases/ReleaseTable.h"
#include "views/widgets/EntryList.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QTemporaryDir>

namespace signalbox {

class ReleasesScreenTest : public QObject {
    Q_OBJECT

    static void openReleases(WindowFixture& demo) { demo.press(Qt::Key_2, Qt::ControlModifier); }

    static void clickItem(QAbstractItemView* view, const QModelIndex& index)
    {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
        WindowFixture::settle();
    }

    static void choose(WindowFixture& demo, const QString& candidate)
    {
        auto* list = qobject_cast<EntryList*>(demo.named(u"Candidates"_s));
        clickItem(list, list->entries().find(candidate));
    }

    /// Shared, since the demo syncs its month each time it opens.
    std::unique_ptr<WindowFixture> m_demo;

private Q_SLOTS:
    void initTestCase() { m_demo = std::make_unique<WindowFixture>(); }
    void cleanupTestCase() { m_demo.reset(); }
    void init() { openReleases(*m_demo); }

    void theBlockingLogLineIsTwoStepsAway()
    {
        WindowFixture& demo = *m_demo;
        QCOMPARE(demo.place().candidate, u"v2.4.0-rc3"_s);
        for (const char* text : {"Blocked", "14 commits since rc2", "failing since rc1", "new in rc3", "suspect runner",
                                 "gpu-a10-07", "holds back publish-wheels",
                                 "undefined reference to `lumen::hip::stream_pool()'", "It is disabled on GitHub"})
            QVERIFY2(demo.shows(QString::fromUtf8(text)), text);
        QVERIFY(demo.click(u"Open log"_s));
        QVERIFY(demo.place().screen == Screen::Pipelines && demo.place().logOpen);
        QCOMPARE(demo.place().node, u"rocm6_2-static-test/test"_s);
    }

    void aCellOpensItsCandidatesRun()
    {
        WindowFixture& demo = *m_demo;
        auto* table = demo.find<ReleaseTable>();
        const QAbstractItemModelTester tester(table->model());
        choose(demo, u"v2.4.0-rc2"_s);
        QCOMPARE(table->model()->index(0, 1).data(Qt::AccessibleTextRole).toString(),
                 u"nightly-libraries, rc1: failure"_s);
        clickItem(table, table->model()->index(0, 1));
        QCOMPARE(demo.context().live.watcher().run()->run.branch, u"v2.4.0-rc1"_s);
    }

    void aWaiverStaysOnTheBoardAndInTheReport()
    {
        WindowFixture& demo = *m_demo;
        choose(demo, u"v2.4.0-rc3"_s);
        QVERIFY(demo.click(u"Waive…"_s));
        QVERIFY(!demo.click(u"Waive"_s));
        demo.type(u"<b>No users</b>"_s);
        QVERIFY(demo.click(u"Waive"_s));
        QVERIFY(demo.shows(u"waived: <b>No users</b>"_s));
        QVERIFY(demo.click(u"Copy report"_s));
        QVERIFY(QApplication::clipboard()->text().startsWith(u"## v2.4.0-rc3: blocked by 1\n"));
        QVERIFY(QApplication::clipboard()->text().contains(uR"(waived: \<b\>No users\</b\>)"));
        QVERIFY(demo.click(u"Remove waiver"_s));
        QVERIFY(!demo.shows(u"waived:"_s));
    }

    void oneConfirmationRerunsAllWorkflowsAndTheVerdictIsAnnounced()
    {
        WindowFixture& demo = *m_demo;
        choose(demo, u"v2.4.0-rc2"_s);
        QStringList announced;
        const QObject listener;
        connect(&demo.context().desktop, &Desktop::notified, &listener,
                [&](const QString& title) { announced << title; });
        QVERIFY(demo.click(u"Re-run failed…"_s));
        QVERIFY(demo.click(u"Re-run in 3 workflows"_s));
        QTRY_COMPARE_WITH_TIMEOUT(announced, QStringList{u"v2.4.0-rc2 is running"_s}, WindowFixture::patience);
    }

    void aBranchCanBeFollowed()
    {
        WindowFixture& demo = *m_demo;
        QVERIFY(demo.click(u"Follow a branch…"_s));
        demo.type(u"main"_s);
        demo.press(Qt::Key_Return);
        QVERIFY(qobject_cast<EntryList*>(demo.named(u"Candidates"_s))->entries().find(u"main"_s).isValid());
        QVERIFY(demo.shows(u"commits since v2.4.0-rc3"_s));
    }

    void filesWithoutARepositorySaySo()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath(u".github/workflows/ci.yml"_s), "on: push\n");
        WindowFixture local(folder.path());
        openReleases(local);
        QVERIFY(local.shows(u"These files have no releases"_s));
    }
};

SIGNALBOX_TEST(ReleasesScreenTest)

} // namespace signalbox

#include "ReleasesScreenTest.moc"
