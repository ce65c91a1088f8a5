#include "tests/window/WindowFixture.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTimer>
#include <QWindow>

namespace signalbox {

/// Clicks and types at random over the demo. SIGNALBOX_WALK_STEPS and SIGNALBOX_WALK_SEED make another walk.
class RandomWalkTest : public QObject {
    Q_OBJECT

    QRandomGenerator m_random;

    template <typename List>
    auto anyOf(const List& items)
    {
        return items[m_random.bounded(static_cast<int>(items.size()))];
    }

    static QWidget* topOf(WindowFixture& fixture)
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            return popup;
        return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &fixture.window();
    }

    /// Half of the time anywhere, and else within some control, so that small ones are hit too.
    QPoint anyPoint(QWidget& top)
    {
        QList<QWidget*> controls = top.findChildren<QWidget*>();
        controls.removeIf([&](const QWidget* each) {
            return !each->isVisible() || each->window() != &top || each->focusPolicy() == Qt::NoFocus;
        });
        const QWidget* within = controls.isEmpty() || m_random.bounded(2) ? &top : anyOf(controls);
        const QPoint point(m_random.bounded(std::max(1, within->width())),
                           m_random.bounded(std::max(1, within->height())));
        const QPoint inTop = within->mapTo(&top, point);
        return top.rect().contains(inTop) && !inTop.isNull() ? inTop : top.rect().center();
    }

    void useMouse(QWidget& top)
    {
        const QPoint point = anyPoint(top);
        const QPointer<QWindow> window = top.windowHandle();
        const QPoint onScreen = top.mapToGlobal(point);
        const QPoint moved = point + QPoint(m_random.bounded(-200, 200), m_random.bounded(-200, 200));
        const QPoint end = top.rect().contains(moved) ? moved : point;
        // A new popup's window has not yet taken its widget's size, and Qt Test warns of a click outside it.
        const auto inside = [&](QPoint at) {
            return QPoint(std::min(at.x(), window->width() - 1), std::min(at.y(), window->height() - 1));
        };
        // Any click may close a popup, and its window with it.
        const int choice = m_random.bounded(10);
        if (choice < 6) {
            QTest::mouseClick(window, Qt::LeftButton, {}, inside(point));
        } else if (choice == 6) {
            QTest::mouseClick(window, Qt::RightButton, {}, inside(point));
            QContextMenuEvent menu(QContextMenuEvent::Mouse, point, onScreen);
            if (window)
                QCoreApplication::sendEvent(window, &menu);
        } else if (choice == 7) {
            QTest::mousePress(window, Qt::LeftButton, {}, inside(point));
            if (window)
                QTest::mouseMove(window, inside(end));
            if (window)
                QTest::mouseRelease(window, Qt::LeftButton, {}, inside(end));
        } else {
            QWheelEvent wheel(point, onScreen, {}, {0, anyOf(QList{-360, -120, 120, 360})}, {},
                              anyOf(QList{Qt::NoModifier, Qt::ControlModifier}), Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(window, &wheel);
        }
    }

    void useKeyboard(WindowFixture& fixture, QWidget& top)
    {
        QList<QKeyCombination> keys{Qt::Key_Up,     Qt::Key_Down,   Qt::Key_Down,   Qt::Key_Left,
                                    Qt::Key_Right,  Qt::Key_Tab,    Qt::Key_Tab,    Qt::Key_End,
                                    Qt::Key_Return, Qt::Key_Escape, Qt::Key_Escape, Qt::Key_Space,
                                    Qt::Key_3,      Qt::Key_U,      Qt::Key_Delete, Qt::Key_Backspace};
        if (&top == &fixture.window() && m_random.bounded(2)) {
            keys.clear();
            for (const auto& [spec, action] : fixture.window().commands().all()) {
                if (!spec.shortcut.isEmpty() && spec.id != u"app.quit")
                    keys << spec.shortcut[0];
            }
        }
        const QKeyCombination key = anyOf(keys);
        QTest::keyClick(top.windowHandle(), key.key(), key.keyboardModifiers());
    }

    static void checkNames(const QWidget& window)
    {
        for (const QWidget* each : window.findChildren<QWidget*>()) {
            const bool isPart = qobject_cast<QComboBox*>(each->parent())
                || each->window()->inherits("QComboBoxPrivateContainer") || each->window()->inherits("QFileDialog");
            if (!each->isVisible() || !(each->focusPolicy() & Qt::TabFocus) || each->focusProxy() || isPart)
                continue;
            const bool named = !each->accessibleName().isEmpty()
                || (each->inherits("QAbstractButton") && !each->property("text").toString().isEmpty());
            QVERIFY2(named,
                     qPrintable(u"A %1 in a %2 has no accessible name"_s.arg(
                         QLatin1String(each->metaObject()->className()),
                         QLatin1String(each->parent()->metaObject()->className()))));
        }
    }

private Q_SLOTS:
    void endsWithoutCrashOrWarning()
    {
        // The offscreen platform warns of each thing that it cannot do, such as grabbing the keyboard.
        QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
        const int steps = qEnvironmentVariableIsSet("SIGNALBOX_WALK_STEPS")
            ? qEnvironmentVariableIntValue("SIGNALBOX_WALK_STEPS")
            : 300;
        m_random.seed(qEnvironmentVariableIntValue("SIGNALBOX_WALK_SEED"));
        WindowFixture fixture;
        // Some of Qt's own menus, such as a scroll bar's, do not return from the click until they are closed.
        QTimer waitingUser;
        waitingUser.callOnTimeout([] {
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
        });
        for (int step = 0; step < steps && !QTest::currentTestFailed(); ++step) {
            waitingUser.start(std::chrono::seconds(1));
            QWidget* top = topOf(fixture);
            if (qobject_cast<QFileDialog*>(top))
                top->close();
            else if (!fixture.window().isVisible())
                fixture.window().show();
            else if (!fixture.window().workspace()->isVisible() && top == &fixture.window() && m_random.bounded(4) == 0)
                fixture.context().actions.trigger(u"screen.pipelines"_s);
            else if (m_random.bounded(5) < 3)
                useMouse(*top);
            else
                useKeyboard(fixture, *top);

            QTest::qWait(1);
            if (!QApplication::activeWindow())
                fixture.window().activateWindow();
            if (step % 500 == 0)
                qInfo("Step %d", step);
            if (step % 25 == 0) {
                WindowFixture::settle();
                checkNames(fixture.window());
            }
        }
        WindowFixture::settle();
    }
};

SIGNALBOX_TEST(RandomWalkTest)

} // namespace signalbox

#include "RandomWalkTest.moc"
