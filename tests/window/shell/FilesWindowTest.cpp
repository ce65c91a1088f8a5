#include "app/startup/OpenProject.h"
#include "tests/window/WindowFixture.h"
#include "views/source/SourceView.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/GroupedTable.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTemporaryDir>

namespace signalbox {

/// The window on workflow files alone.
class FilesWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    void write(const QString& name, const QByteArray& content)
    {
        test::writeFile(m_folder->filePath(u".github/workflows/"_s + name), content);
    }

    static QStringList titles(WindowFixture& fixture, const QString& list)
    {
        QStringList all;
        std::ranges::transform(qobject_cast<EntryList*>(fixture.named(list))->entries().entries(),
                               std::back_inserter(all), &Entry::title);
        return all;
    }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        write(u"ci.yml"_s,
              "\xEF\xBB\xBFname: CI <b>&amp;\r\n"
              "on:\r\n"
              "  push: {branches: [main]}\r\n"
              "  workflow_dispatch: {inputs: {ship: {type: boolean, default: false}}}\r\n"
              "jobs:\r\n"
              "  build:\r\n"
              "    uses: ./.github/workflows/make.yml\r\n"
              "  upload:\r\n"
              "    needs: build\r\n"
              "    if: inputs.ship\r\n"
              "    runs-on: small\r\n"
              "    steps: [{name: Publish wheels, run: twine upload}]\r\n");
        write(u"make.yml"_s, "on: workflow_call\njobs:\n  compile:\n    runs-on: big\n    steps: [{run: make}]\n");
        write(u"tags.yml"_s,
              "name: Tags\non: {push: {tags: ['v*']}}\njobs:\n  a:\n    needs: nothing\n    runs-on: x\n    steps: "
              "[{run: a}]\n");
    }

    void theStartScreenOpensWhatIsTypedOrSaysWhyNot()
    {
        WindowFixture fixture{QString()};
        fixture.type(u"no such thing"_s);
        fixture.press(Qt::Key_Return);
        QVERIFY(!fixture.window().workspace());
        QVERIFY(std::ranges::any_of(fixture.window().findChildren<QLabel*>(), [](QLabel* label) {
            return label->isVisible() && label->text().contains(u"no such thing");
        }));
        fixture.press(Qt::Key_A, Qt::ControlModifier);
        fixture.type(m_folder->path());
        fixture.press(Qt::Key_Return);
        QTRY_VERIFY(fixture.window().workspace());
        WindowFixture::settle();
        QCOMPARE(titles(fixture, u"Workflows"_s),
                 (QStringList{u"Workflows"_s, u"CI <b>&amp;"_s, u"Tags"_s, u"Called by others"_s, u"make.yml"_s}));
    }

    void theGraphHasTheFocusOnceItHasLoaded()
    {
        WindowFixture fixture(m_folder->path());
        QVERIFY(fixture.window().pipelines()->tab(Tab::Graph)->isAncestorOf(fixture.window().focusWidget()));
    }

    void aDroppedFileOpens()
    {
        WindowFixture fixture{QString()};
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(m_folder->filePath(u".github/workflows/tags.yml"_s))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&fixture.window(), &enter);
        QCoreApplication::sendEvent(&fixture.window(), &drop);
        QTRY_VERIFY(fixture.window().workspace() && fixture.shown().plan());
        QCOMPARE(fixture.place().workflow, u".github/workflows/tags.yml"_s);
    }

    void cursorAndSelectionFollowEachOther()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_4, Qt::AltModifier);
        auto* source = fixture.find<SourceView>();
        fixture.context().selection.select(u"build/compile"_s);
        QCOMPARE(source->file()->key.fileName(), u"make.yml"_s);
        QCOMPARE(source->line(), 3);

        fixture.context().selection.select(u"build"_s);
        QCOMPARE(source->line(), 6);
        source->setFocus();
        fixture.press(Qt::Key_Down);
        QCOMPARE(fixture.place().node, u"build"_s);
        fixture.press(Qt::Key_Down);
        QCOMPARE(fixture.place().node, u"upload"_s);
        QVERIFY(fixture.shows(u"Publish wheels"_s) && fixture.shows(u"ci.yml:8"_s));

        fixture.press(Qt::Key_Slash);
        fixture.type(u"SHIP"_s);
        QCOMPARE(source->line(), 10);
        fixture.press(Qt::Key_Return);
        QCOMPARE(source->line(), 4);
    }

    void aProblemLeadsToItsLineAndBack()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_6, Qt::AltModifier);
        auto* list = qobject_cast<EntryList*>(fixture.named(u"Problems"_s));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(1, 0)).center());
        QCOMPARE(fixture.find<SourceView>()->line(), 5);
        QVERIFY(fixture.find<SourceView>()->problemsAt(5).contains(u"nothing"));
        fixture.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(fixture.place().tab, Tab::Problems);
        QCOMPARE(fixture.place().workflow, u".github/workflows/ci.yml"_s);
    }

    void aFileThatBreaksOnDiskSaysSoInPlace()
    {
        WindowFixture fixture(m_folder->path());
        write(u"ci.yml"_s, "on: push\njobs: [\n");
        QTRY_VERIFY_WITH_TIMEOUT(fixture.shows(u"This cannot be read"_s), WindowFixture::patience);
        QVERIFY(fixture.click(u"Show the line"_s));
        QVERIFY(fixture.find<SourceView>()->toPlainText().contains(u"jobs: ["));
    }

    void whatIfAnswersForEveryWorkflowAndJob()
    {
        write(u"tags.yml"_s, "name: Tags\non: {push: {tags: ['v*']}}\njobs: {a: {runs-on: x, steps: [{run: a}]}}\n");
        WindowFixture fixture(m_folder->path());
        QVERIFY(fixture.click(u"What if…"_s));
        QCOMPARE(titles(fixture, u"Workflows"_s).first(2), (QStringList{u"Would start · 1"_s, u"CI <b>&amp;"_s}));
        QVERIFY(fixture.shows(u"1 job runs · 1 skipped"_s));
        fixture.press(Qt::Key_Down);
        QCOMPARE(titles(fixture, u"Workflows"_s).at(1), u"Tags"_s);
        QVERIFY(fixture.shows(u"It would not start"_s));

        fixture.press(Qt::Key_End);
        QCOMPARE(fixture.shown().whatIfEvent()->name, u"workflow_dispatch"_s);
        QVERIFY(fixture.named(u"ship"_s));
        QTest::keyClick(fixture.named(u"ship"_s), Qt::Key_Space);
        QTRY_VERIFY(fixture.shows(u"2 jobs run"_s));
        fixture.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(!fixture.shown().whatIfEvent());
    }

    void poolsAreListedAndFiltered()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_5, Qt::AltModifier);
        const QAbstractItemModel* pools = fixture.find<GroupedTable>()->model();
        QCOMPARE(pools->rowCount(), 2);
        fixture.press(Qt::Key_Slash);
        fixture.type(u"big"_s);
        QCOMPARE(pools->rowCount(), 1);
        QCOMPARE(pools->index(0, 0, pools->index(0, 0)).data().toString(), u"build / compile"_s);
        fixture.type(u"ger"_s);
        QVERIFY(fixture.click(u"Clear the filter"_s));
        QCOMPARE(pools->rowCount(), 2);
    }

    void goToAnythingFindsJobsAndCommands()
    {
        WindowFixture fixture(m_folder->path());
        fixture.goTo(u"build comp"_s);
        fixture.goTo(u"timeline"_s);
        QCOMPARE(fixture.place().node, u"build/compile"_s);
        QVERIFY(fixture.shows(u"belong to no repository"_s));
    }

    void goToAnythingFindsACalledJobOfAnotherWorkflowInOneStep()
    {
        WindowFixture fixture(m_folder->path());
        fixture.goTo(u"tags.yml"_s);
        const Place before = fixture.place();
        QCOMPARE(before.workflow, u".github/workflows/tags.yml"_s);
        fixture.goTo(u"build compile"_s);
        QCOMPARE(fixture.place().workflow, u".github/workflows/ci.yml"_s);
        QCOMPARE(fixture.place().node, u"build/compile"_s);
        fixture.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(fixture.place() == before);
    }

    void theKeysGoOnFromAProblemInItsFile()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_6, Qt::AltModifier);
        fixture.press(Qt::Key_Down);
        fixture.press(Qt::Key_Return);
        QCOMPARE(fixture.window().focusWidget(), fixture.find<SourceView>());
    }

    void escapeEndsAWhatIf()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(fixture.shown().whatIfEvent());
        fixture.press(Qt::Key_Escape);
        QVERIFY(!fixture.shown().whatIfEvent());
    }

    void theShortcutsScrollByKeyboard()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_F1);
        fixture.press(Qt::Key_PageDown);
        QVERIFY(fixture.find<QScrollArea>()->verticalScrollBar()->value() > 0);
        fixture.press(Qt::Key_Escape);
        QVERIFY(fixture.window().workspace()->isVisible());
    }

    void aMistypedAddressAsksNothingOfWhatIsOpen()
    {
        WindowFixture fixture(m_folder->path());
        bool wasAsked = false;
        fixture.window().workspace()->setCloseGuard([&](const std::function<void()>&) { wasAsked = true; });
        fixture.press(Qt::Key_O, Qt::ControlModifier);
        fixture.type(u"no such thing"_s);
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.shows(u"There is no file or folder"_s) && !wasAsked);
    }

    void theNextStartHasTheSameSizeAndPanes()
    {
        // Qt restores no more than fits the screen, and the screen of tests is narrower than the window can be.
        const int height = 570;
        int dragged = 0;
        for (const bool isFirst : {true, false}) {
            Preferences preferences(Preferences::Keeping::Stored);
            MainWindow window(WindowFixture::offlineServices(), preferences);
            window.open(openProject(m_folder->path(), WindowFixture::offlineServices()));
            if (isFirst)
                window.resize(1400, height);
            window.show();
            WindowFixture::settle();
            auto* sidebar = window.findChild<QSplitter*>(u"sidebar"_s);
            if (isFirst) {
                const int usual = sidebar->sizes().first();
                QTest::mousePress(sidebar->handle(1), Qt::LeftButton, {}, {0, 50});
                QTest::mouseMove(sidebar->handle(1), {-40, 50});
                QTest::mouseRelease(sidebar->handle(1), Qt::LeftButton, {}, {0, 50});
                dragged = sidebar->sizes().first();
                QVERIFY(dragged != usual);
            }
            QCOMPARE(window.height(), height);
            window.resize(1400, height);
            QCOMPARE(sidebar->sizes().first(), dragged);
            QVERIFY(window.close());
        }
    }

    void closingWaitsForTheGuard()
    {
        WindowFixture fixture(m_folder->path());
        std::function<void()> proceed;
        fixture.window().workspace()->setCloseGuard([&](const std::function<void()>& given) { proceed = given; });
        QVERIFY(!fixture.window().close());
        proceed();
        QTRY_VERIFY(!fixture.window().isVisible());
    }

    void theNextStartShowsTheSamePlace()
    {
        for (const bool isFirst : {true, false}) {
            Preferences preferences(Preferences::Keeping::Stored);
            MainWindow window(WindowFixture::offlineServices(), preferences);
            window.open(openProject(isFirst ? m_folder->path() : preferences.recent().value(0),
                                    WindowFixture::offlineServices()));
            Selection& selection = window.workspace()->context().selection;
            if (isFirst)
                selection.go([](Place& place) {
                    place = {.workflow = u".github/workflows/tags.yml"_s, .tab = Tab::Pools, .node = u"a"_s};
                });
            QCOMPARE(selection.place().tab, Tab::Pools);
            QCOMPARE(selection.place().node, u"a"_s);
        }
    }
};

SIGNALBOX_TEST(FilesWindowTest)

} // namespace signalbox

#include "FilesWindowTest.moc"
