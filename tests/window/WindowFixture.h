#pragma once

#include "app/window/MainWindow.h"
#include "tests/support/Suite.h"
#include "views/pipelines/PipelinesScreen.h"

namespace signalbox {

/// The real window, shown and loaded, for tests that click and type.
class WindowFixture {
public:
    static constexpr int patience = 60'000;

    /// On the demo.
    WindowFixture();
    /// On a folder, a file, OWNER/REPO or a URL. An empty target leaves the start screen.
    explicit WindowFixture(const QString& target, const Services& services = offlineServices());

    static Services offlineServices();
    /// Waits until no work is under way.
    static void settle();

    MainWindow& window() { return m_window; }
    const Context& context() { return m_window.workspace()->context(); }
    const Place& place() { return context().selection.place(); }
    Shown& shown() { return m_window.pipelines()->shown(); }

    /// The first visible widget of a type, in the window or a popup of it; null if there is none.
    template <typename Widget>
    Widget* find()
    {
        const QList<Widget*> all = m_window.findChildren<Widget*>();
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }
    /// The visible widget with this accessible name; null if there is none.
    QWidget* named(const QString& name);
    /// Whether a visible label or button holds this text.
    bool shows(const QString& text);

    /// Clicks the visible button with this text, the topmost dialog's first, and settles. False if there is none.
    bool click(const QString& text);
    /// Presses a key where the focus is, and settles.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    /// Types in Go to anything, and takes the first match.
    void goTo(const QString& text);

private:
    void show();

    Preferences m_preferences{Preferences::Keeping::Temporary};
    MainWindow m_window;
};

} // namespace signalbox
