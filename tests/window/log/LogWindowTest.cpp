#include "app/window/parts/Parts.h"
#include "tests/model/log/SampleLog.h"
#include "tests/window/WindowFixture.h"
#include "views/log/LogView.h"

#include <QClipboard>
#include <QTemporaryDir>

namespace signalbox {

class LogWindowTest : public QObject {
    Q_OBJECT

    static bool showsLine(const LogView& view, const QString& text)
    {
        return !view.visibleText().filter(text).isEmpty();
    }

private Q_SLOTS:
    void aFailureOpensAtItsCauseAndCanBeSearchedAndCompared()
    {
        WindowFixture fixture;
        fixture.press(Qt::Key_F8);
        const LogView* view = fixture.find<LogView>();
        QVERIFY(view);
        QVERIFY(fixture.shows(u"Cause: GPU not reachable (infrastructure)"_s));
        QVERIFY(showsLine(*view, u"no CUDA-capable device"_s));

        fixture.press(Qt::Key_F, Qt::ControlModifier);
        fixture.type(u"current RUNNER version"_s);
        QTRY_VERIFY(fixture.shows(u"1 of 1 matching line"_s));
        QVERIFY(fixture.click(u"Only matching lines"_s));
        QCOMPARE(view->visibleText().size(), 1);
        QVERIFY(fixture.click(u"All failed jobs"_s));
        QVERIFY(fixture.shows(u"Found in 1 of 1 job."_s));
        QVERIFY(fixture.click(u"Close"_s));
        fixture.named(u"Search the log"_s)->setFocus();
        fixture.press(Qt::Key_Escape);

        QVERIFY(fixture.click(u"Compare with last pass"_s));
        QVERIFY(fixture.shows(u"that the pass in run"_s));
    }

    void aRunningJobShowsItsSteps()
    {
        WindowFixture fixture;
        const auto& rows = fixture.shown().run()->rows;
        const Job job =
            std::ranges::find(rows, Status::Running, [](const BoundRow& row) { return row.job.status(); })->job;
        fixture.context().selection.showJob(fixture.place().workflow, job.runId, job.id);
        WindowFixture::settle();
        QVERIFY(fixture.shows(u"It will open here by itself."_s));
        QVERIFY(!fixture.find<LogView>());
    }

    void aFileFoldsWrapsAndCopies()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath(u"a.log"_s),
                        test::jobLog(QByteArray(10'000'000, 'x') + "\xff\na.c:1:1: error: no\nnote"));
        WindowFixture fixture{QString()};
        openLogFile(&fixture.window(), folder.filePath(u"a.log"_s));
        WindowFixture::settle();
        auto* view = fixture.find<LogView>();
        QCOMPARE(view->currentLine(), 7);
        QTest::keyClick(view, Qt::Key_Down, Qt::ShiftModifier);
        QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"a.c:1:1: error: no\nnote"_s);

        QVERIFY(!showsLine(*view, u"Current runner version"_s));
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {200, 5});
        QVERIFY(showsLine(*view, u"Current runner version"_s));
        view->setWrapping(true);
        WindowFixture::settle();
        QTest::keyClick(view, Qt::Key_End);
        QVERIFY(view->visibleText().filter(u"xxxx"_s).size() > 5);
        QVERIFY(showsLine(*view, u"Complete job"_s));
    }

    void aHugeLineShowsItsBeginningAtOnceAndTheRestLater()
    {
        const QTemporaryDir folder;
        const QByteArray line = "first " + QByteArray(5'000'000, 'x') + " needle";
        test::writeFile(folder.filePath(u"a.log"_s), line + "\nnext\n");
        ShownLines lines;
        lines.setLog(
            std::make_shared<const Log>(folder.filePath(u"a.log"_s), std::span<const KnownStep>(), std::stop_token()));
        QVERIFY(lines.at(1).styled.text.startsWith(u"first x") && lines.at(1).styled.text.size() < 100'000);
        WindowFixture::settle();
        QCOMPARE(lines.at(1).styled.text.size(), line.size());

        WindowFixture fixture{QString()};
        openLogFile(&fixture.window(), folder.filePath(u"a.log"_s));
        WindowFixture::settle();
        auto* view = fixture.find<LogView>();
        QTest::keyClicks(fixture.named(u"Search the log"_s), u"needle"_s);
        WindowFixture::settle();
        QVERIFY(showsLine(*view, u"x needle"_s));
        QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QGuiApplication::clipboard()->text() == QLatin1StringView(line));
    }
};

SIGNALBOX_TEST(LogWindowTest)

} // namespace signalbox

#include "LogWindowTest.moc"
