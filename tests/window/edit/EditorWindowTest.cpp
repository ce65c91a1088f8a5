#include "model/base/Files.h"
#include "tests/window/WindowFixture.h"
#include "views/grid/GridView.h"

#include <QApplication>
#include <QTemporaryDir>

namespace signalbox {

class EditorWindowTest : public QObject {
    Q_OBJECT

    const QByteArray m_original = "on: push\njobs:\n  test:\n    runs-on: x\n    strategy:\n      matrix:\n"
                                  "        # oldest first\n        python: ['3.9', '3.13']\n        os: [linux, mac]\n"
                                  "    steps: [{run: x}]\n";
    std::unique_ptr<QTemporaryDir> m_folder;

    QString path(const QString& name = u"ci.yml"_s) const { return m_folder->filePath(u".github/workflows/"_s + name); }

    static void clickOn(WindowFixture& fixture, const QString& name, int fromRight = 0)
    {
        QTRY_VERIFY(fixture.named(name));
        QWidget* widget = fixture.named(name);
        QTest::mouseClick(widget, Qt::LeftButton, {},
                          fromRight > 0 ? QPoint(widget->width() - fromRight, 12) : QPoint());
        WindowFixture::settle();
    }

    static void answer(WindowFixture& fixture, const QString& text, const QString& button)
    {
        fixture.type(text);
        QVERIFY(fixture.click(button));
    }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        test::writeFile(path(), m_original);
    }

    void addsAValueExcludesACellAndSaves()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_2, Qt::AltModifier);
        QVERIFY(fixture.click(u"Edit"_s));
        clickOn(fixture, u"Add a value to python"_s);
        answer(fixture, u"3.14"_s, u"Add"_s);
        auto* grid = fixture.find<GridView>();
        QCOMPARE(grid->itemCount(), 6);
        QVERIFY(fixture.shows(u"4 → 6"_s));
        int cell = 0;
        while (cell < 5 && !grid->itemName(cell).contains(u"3.14, mac"))
            ++cell;
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->itemRect(cell).center());
        WindowFixture::settle();
        QVERIFY(fixture.shows(u"4 → 5"_s));
        QCOMPARE(readFile(path()), m_original);

        QVERIFY(fixture.click(u"Save"_s));
        QCOMPARE(readFile(path()),
                 QByteArray(m_original)
                     .replace("'3.13']", "'3.13', '3.14']")
                     .replace("mac]\n", "mac]\n        exclude:\n          - python: '3.14'\n            os: mac\n"));
        QVERIFY(fixture.click(u"Undo"_s) && fixture.click(u"Undo"_s) && fixture.click(u"Save"_s));
        QCOMPARE(readFile(path()), m_original);
    }

    void aFileChangedMeanwhileIsKeptAndClosingAsks()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        clickOn(fixture, u"python: 3.9"_s, 8);
        test::writeFile(path(), m_original + "# theirs\n");
        QVERIFY(fixture.click(u"Save"_s));
        QVERIFY(fixture.shows(u"has changed on disk"_s) && fixture.shows(u"edited, not saved"_s));
        QCOMPARE(readFile(path()), m_original + "# theirs\n");
        fixture.window().close();
        QTRY_VERIFY(fixture.shows(u"Save your edits?"_s));
    }

    void enterOnClosingSavesAndThenCloses()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        clickOn(fixture, u"python: 3.9"_s, 8);
        fixture.window().close();
        QTRY_VERIFY(QApplication::activeModalWidget() && QApplication::activeModalWidget()->isActiveWindow());
        fixture.press(Qt::Key_Return);
        QTRY_VERIFY(!fixture.window().isVisible());
        QCOMPARE(readFile(path()), QByteArray(m_original).replace("'3.9', ", ""));
    }

    void anEditDuringASaveIsSavedByTheNext()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        clickOn(fixture, u"python: 3.9"_s, 8);
        // No event loop runs between these, so the first save has not ended.
        fixture.context().actions.trigger(u"edits.save"_s);
        QTest::keyClick(fixture.named(u"os: mac"_s), Qt::Key_Delete);
        fixture.context().actions.trigger(u"edits.save"_s);
        WindowFixture::settle();
        QCOMPARE(readFile(path()), QByteArray(m_original).replace("'3.9', ", "").replace(", mac", ""));
        QVERIFY(!fixture.shows(u"edited, not saved"_s));
    }

    void aValueIsDraggedToAnotherPlace()
    {
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        QWidget* chip = fixture.named(u"os: mac"_s);
        const QPoint target = chip->mapFromGlobal(fixture.named(u"os: linux"_s)->mapToGlobal(QPoint(12, 12)));
        QTest::mousePress(chip, Qt::LeftButton, {}, {12, 12});
        QTest::mouseMove(chip, target);
        QTest::mouseRelease(chip, Qt::LeftButton, {}, target);
        fixture.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(readFile(path()).contains("[mac, linux]"));
    }

    void droppingAValueEverywhereIsOneStep()
    {
        test::writeFile(path(u"more.yml"_s), m_original);
        WindowFixture fixture(m_folder->path());
        fixture.context().actions.trigger(u"matrix.uses"_s);
        WindowFixture::settle();
        fixture.type(u"3.9"_s);
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.click(u"Drop 2 uses"_s) && fixture.click(u"Save"_s));
        QVERIFY(!readFile(path()).contains("3.9") && !readFile(path(u"more.yml"_s)).contains("3.9"));
        QVERIFY(fixture.click(u"Undo"_s) && fixture.click(u"Save"_s));
        QCOMPARE(readFile(path()) + readFile(path(u"more.yml"_s)), m_original + m_original);
    }

    void aGeneratedFileNeedsAYes()
    {
        test::writeFile(path(), "# @generated by tools/make_ci.py. DO NOT EDIT.\n" + m_original);
        WindowFixture fixture(m_folder->path());
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        clickOn(fixture, u"python: 3.9"_s, 8);
        QVERIFY(fixture.shows(u"tools/make_ci.py"_s) && !fixture.shows(u"edited, not saved"_s));
        QVERIFY(fixture.click(u"Edit it"_s));
        QVERIFY(fixture.shows(u"edited, not saved"_s));
    }
};

SIGNALBOX_TEST(EditorWindowTest)

} // namespace signalbox

#include "EditorWindowTest.moc"
