#include "tests/support/Suite.h"
#include "tests/window/WindowFixture.h"
#include "views/runners/MachineTable.h"
#include "views/widgets/EntryList.h"

#include <QApplication>
#include <QClipboard>

namespace signalbox {

class RunnersScreenTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_window;

    MachineTable& openGpuPool()
    {
        m_window->context().selection.showRunners({}, u"gpu-a10-07"_s);
        WindowFixture::settle();
        return *m_window->find<MachineTable>();
    }

private Q_SLOTS:
    void initTestCase() { m_window = std::make_unique<WindowFixture>(); }
    void cleanupTestCase() { m_window.reset(); }

    void opensOnTheSuspectsAndTheirCauses()
    {
        m_window->press(Qt::Key_3, Qt::ControlModifier);
        QVERIFY(m_window->shows(u"gpu-a10-07 is failing jobs that pass elsewhere, since"_s));
        QVERIFY(m_window->shows(u"mac-m2-05"_s));
        QVERIFY(!m_window->shows(u"gpu-a10-03"_s));
        QVERIFY(m_window->shows(u"Common causes: GPU"_s));
        QVERIFY(m_window->click(u"Copy fleet report"_s));
        QVERIFY(QApplication::clipboard()->text().startsWith(u"## Runners of demo/lumen"));
        QVERIFY(m_window->click(u"Open pool"_s));
        QVERIFY(m_window->find<MachineTable>());
    }

    void theLookAlikeIsCleared()
    {
        MachineTable& table = openGpuPool();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.machines().find(u"gpu-a10-03"_s)).center());
        QVERIFY(m_window->shows(u"gpu-a10-03 failed because of broken commits"_s));
    }

    void aDragZoomsAndAClickOpensTheJob()
    {
        MachineTable& table = openGpuPool();
        const QRect strip = table.stripRect(table.currentIndex()).toRect();
        const Duration before = table.range().length();
        QTest::mousePress(table.viewport(), Qt::LeftButton, {}, strip.center());
        QTest::mouseMove(table.viewport(), strip.bottomRight());
        QTest::mouseRelease(table.viewport(), Qt::LeftButton, {}, strip.bottomRight());
        QVERIFY(table.range().length() < before * 0.6);

        const Fleet& fleet = *table.machines().fleet();
        const StripBar bar = stripBars(fleet, *fleet.findMachine(u"gpu-a10-07"_s), table.range(), strip.width()).back();
        const JobId expected = fleet.history.executions[bar.job].id;
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          {strip.left() + int(bar.left + bar.width / 2), strip.center().y()});
        WindowFixture::settle();
        QCOMPARE(m_window->place().job, expected);
        QVERIFY(m_window->place().logOpen);
    }

    void theKeyboardReachesAFailureThatIsBlamedOnTheRunner()
    {
        openGpuPool().setFocus();
        m_window->press(Qt::Key_Left, Qt::ShiftModifier);
        m_window->press(Qt::Key_Return);
        QCOMPARE(m_window->place().screen, Screen::Pipelines);
        QVERIFY(m_window->shows(u"Probably the runner"_s));
    }
};

SIGNALBOX_TEST(RunnersScreenTest)

} // namespace signalbox

#include "RunnersScreenTest.moc"
