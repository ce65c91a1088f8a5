#pragma once

#include "model/project/live/LiveProject.h"
#include "views/shell/Context.h"

#include <QUndoStack>
#include <QWidget>

#include <map>

class QStackedWidget;

namespace signalbox {

class Sidebar;

/// One open repository: the sidebar, the screens, and what they share. Its children are destroyed, newest first, before
/// anything in its context is.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// Calls its argument if the workspace may close: at once, or after asking the user.
    using CloseGuard = std::function<void(const std::function<void()>& proceed)>;

    Workspace(ProjectPtr project, Actions& actions, QWidget* window);
    ~Workspace() override;

    const Context& context() const { return m_context; }
    Sidebar& sidebar() const { return *m_sidebar; }

    /// A page is hidden while another screen is chosen: put off costly loading until it is shown.
    void addScreen(Screen screen, QWidget* page, QWidget* sidebarList, const QString& listHeading);
    /// A red count beside the screen's name; none for 0.
    void setBadge(Screen screen, int count);

    void setCloseGuard(CloseGuard guard) { m_closeGuard = std::move(guard); }
    void askToClose(const std::function<void()>& proceed);

private:
    void addCommands();
    void showScreen();

    LiveProject m_live;
    Selection m_selection;
    QUndoStack m_undo;
    Desktop m_desktop;
    Finder m_finder;
    const Context m_context;
    Sidebar* m_sidebar;
    QStackedWidget* m_stack;
    std::map<Screen, QWidget*> m_pages;
    CloseGuard m_closeGuard;
};

} // namespace signalbox
