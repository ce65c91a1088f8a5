#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMenu;

namespace signalbox {

/// The menu bar's menus. An action in `None` is still in Go to anything and the list of shortcuts.
enum class Menu { File, Edit, View, Go, Run, Help, None };

/// "&File".
QString menuTitle(Menu menu);

/// For `whyNot`: nothing if the condition holds, else the reason.
inline QString unless(bool condition, const QString& reason)
{
    return condition ? QString() : reason;
}

struct ActionSpec {
    /// "run.cancel". The part before the dot is its group: menus put a line between groups.
    QString id;
    /// "Cancel run…", with the dots if it asks something first.
    QString text;
    Menu menu = Menu::None;
    QKeySequence shortcut;
    std::function<void()> run;
    /// Why it cannot be done now, as a sentence; empty if it can.
    std::function<QString()> whyNot;
    /// Makes it a toggle, and tells its state.
    std::function<bool()> isOn;
    /// If set, the shortcut works only while the focus is in this widget, so that views can share a key.
    QWidget* scope = nullptr;
};

/// Everything that the user can command. Menus, shortcuts, buttons and Go to anything are all made from it.
class Actions : public QObject {
    Q_OBJECT

public:
    struct Registered {
        ActionSpec spec;
        QAction* action;
    };

    explicit Actions(QWidget* window);

    /// The action lasts as long as `owner`, which its functions may capture.
    QAction* add(QObject* owner, ActionSpec spec);
    /// Null if there is none.
    QAction* find(const QString& id) const;
    /// Runs it or, if it cannot be done now, emits `refused`.
    void trigger(const QString& id);
    const std::vector<Registered>& all() const { return m_actions; }

    /// Asks each action again whether it can be done. This happens by itself after any action, on a change of selection
    /// or of what is shown, and before a menu opens: call it when something else changes an answer.
    void refresh();

    /// Group by group.
    std::vector<Registered> inMenu(Menu which) const;
    /// Replaces a menu's content with the actions that belong in it.
    void fill(QMenu& menu, Menu which);
    /// Opens a context menu of these actions, without blocking. An empty id is a line; unknown ones are left out.
    QMenu* popUp(const QStringList& ids, const QPoint& globalPosition);
    /// Opens the context menu of the selected job.
    void popUpForJob(const QPoint& globalPosition);

Q_SIGNALS:
    void aboutToRun(const QAction* action);
    void refreshed();
    void refused(const QString& reason);

private:
    QWidget* m_window;
    std::vector<Registered> m_actions;
};

} // namespace signalbox
