#include "tests/window/WindowFixture.h"

#include "app/startup/OpenProject.h"
#include "views/widgets/Label.h"

#include <QApplication>

namespace signalbox {
namespace {

Services themed(Services services)
{
    theme::apply(theme::Mode::Dark);
    return services;
}

QWidget* keyReceiver(QWidget& window)
{
    QWidget* top =
        QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
    if (!top && !window.isActiveWindow()) {
        // Without a window manager, nothing gives the focus back after a dialog.
        window.activateWindow();
        QCoreApplication::processEvents();
    }
    top = top ? top : &window;
    return top->focusWidget() ? top->focusWidget() : top;
}

} // namespace

WindowFixture::WindowFixture()
    : m_window(themed(offlineServices()), m_preferences)
{
    m_window.open(openProject({}, OpenOptions{.demo = true}));
    show();
}

WindowFixture::WindowFixture(const QString& target, const Services& services)
    : m_window(themed(services), m_preferences)
{
    if (!target.isEmpty())
        m_window.open(attempt([&] { return openProject(target, services); }));
    show();
}

Services WindowFixture::offlineServices()
{
    return makeServices({.offline = true});
}

void WindowFixture::settle()
{
    int quiet = 0;
    const bool settled = QTest::qWaitFor([&] { return (quiet = Task::allSettled() ? quiet + 1 : 0) > 2; }, patience);
    QVERIFY2(settled, "The window is still loading");
}

QWidget* WindowFixture::named(const QString& name)
{
    const QList<QWidget*> all = m_window.findChildren<QWidget*>();
    const auto found =
        std::ranges::find_if(all, [&](QWidget* each) { return each->isVisible() && each->accessibleName() == name; });
    return found == all.end() ? nullptr : *found;
}

bool WindowFixture::shows(const QString& text)
{
    return std::ranges::any_of(m_window.findChildren<QWidget*>(), [&](QWidget* each) {
        return each->isVisible() && each->property("text").toString().contains(text);
    });
}

bool WindowFixture::click(const QString& text)
{
    // A widget that was just put in a layout is shown by a queued event.
    QCoreApplication::processEvents();
    const QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    for (QAbstractButton* button : top->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled() && button->text() == plainMenuText(text)) {
            QTest::mouseClick(button, Qt::LeftButton);
            settle();
            return true;
        }
    }
    return false;
}

void WindowFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(keyReceiver(m_window), key, modifiers);
    settle();
}

void WindowFixture::type(const QString& text)
{
    QTest::keyClicks(keyReceiver(m_window), text);
    settle();
}

void WindowFixture::goTo(const QString& text)
{
    press(Qt::Key_K, Qt::ControlModifier);
    type(text);
    press(Qt::Key_Return);
}

void WindowFixture::show()
{
    m_window.resize(1600, 1000);
    m_window.show();
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window, patience));
    settle();
}

} // namespace signalbox
