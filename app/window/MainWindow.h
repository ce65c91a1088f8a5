#pragma once

#include "model/base/Task.h"
#include "views/settings/Preferences.h"
#include "views/shell/Workspace.h"

#include <QMainWindow>

class QStackedWidget;

namespace signalbox {

class Page;
class PipelinesScreen;
class StartScreen;
class StatusBar;

/// The menu bar and status bar around one of: the start screen, an open repository, or a page such as Settings.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `services` are for all but the demo, which gets its own.
    MainWindow(Services services, Preferences& preferences);
    ~MainWindow() override;

    /// Replaces what is open at once, without asking. A failure leads to the start screen, which says why.
    void open(const Result<ProjectPtr>& found);

    /// Null while nothing is open.
    Workspace* workspace() const { return m_workspace; }
    PipelinesScreen* pipelines() const { return m_pipelines; }
    Actions& commands() { return m_actions; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addOpenCommands();
    void addAppCommands();

    void closeWorkspace();
    void remember();
    /// Does `replace` once the open workspace agrees to close, and nothing in it is handling an event.
    void whenMayClose(const std::function<void()>& replace);
    void requestOpen(const QString& target);
    /// `find` reads the disk, so it runs on a worker. What is open stays until it has succeeded.
    void openInBackground(const std::function<ProjectPtr()>& find);
    void chooseFile(const QString& title, bool folder, const std::function<void(const QString&)>& chosen);
    void showSwitcher(const QPoint& position);

    void showStart(const QString& error = {});
    void showPage(Page* page);
    void showSignIn(const QString& host);
    void showSettings();
    void showGoTo();
    void refreshData();
    /// Leaves a page or the start screen, if something is open.
    void showWorkspace();
    void present(QWidget* widget);
    const Services& presentServices() const;

    const Services m_services;
    Preferences& m_preferences;
    Actions m_actions{this};
    QStackedWidget* m_stack;
    StartScreen* m_start;
    StatusBar* m_status;
    Workspace* m_workspace = nullptr;
    PipelinesScreen* m_pipelines = nullptr;
    QPointer<Page> m_page;
    bool m_mayClose = false;
    Task m_opening;
};

} // namespace signalbox
