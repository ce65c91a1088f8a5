#include "app/startup/OpenProject.h"
#include "app/window/MainWindow.h"
#include "app/window/parts/Parts.h"
#include "model/base/Text.h"
#include "views/settings/SettingsPage.h"
#include "views/settings/ShortcutsPage.h"
#include "views/settings/SignInPage.h"
#include "views/shell/GoToBox.h"
#include "views/shell/StartScreen.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Layouts.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QStackedWidget>

namespace signalbox {

void MainWindow::addMenus()
{
    for (const Menu which : {Menu::File, Menu::Edit, Menu::View, Menu::Go, Menu::Run, Menu::Help}) {
        QMenu* menu = menuBar()->addMenu(menuTitle(which));
        connect(menu, &QMenu::aboutToShow, this, [this, menu, which] {
            m_actions.fill(*menu, which);
            if (menu->isEmpty())
                menu->addAction(u"Open a repository first"_s)->setEnabled(false);
        });
    }
    const auto arrow = [this](Symbol symbol, const QString& name, const QString& id) {
        QAbstractButton* button = symbolButton(symbol, name, [this, id] { m_actions.trigger(id); });
        connect(&m_actions, &Actions::refreshed, button, [this, button, id] {
            const QAction* action = m_actions.find(id);
            button->setEnabled(action && action->isEnabled());
        });
        return button;
    };
    auto* arrows = new Surface(&Colors::panel);
    arrows->setLayout(rowOf({arrow(Symbol::ChevronLeft, u"Back"_s, u"history.back"_s),
                             arrow(Symbol::ChevronRight, u"Forward"_s, u"history.forward"_s)},
                            0, {0, 1, 8, 1}));
    menuBar()->setCornerWidget(arrows);
    // A command of the open repository brings it back from behind a page.
    connect(&m_actions, &Actions::aboutToRun, this, [this](const QAction* action) {
        if (m_workspace && action->parent() != this && m_stack->currentWidget() != m_workspace)
            showWorkspace();
    });
}

void MainWindow::addOpenCommands()
{
    const auto add = [this](const QString& id, const QString& text, const QKeySequence& keys,
                            std::function<void()> run) {
        m_actions.add(this, {.id = id, .text = text, .menu = Menu::File, .shortcut = keys, .run = std::move(run)});
    };
    const auto openChosen = [this](const QString& path) { requestOpen(path); };
    add(u"open.start"_s, u"Open a repository or address…"_s, Qt::CTRL | Qt::Key_O, [this] { showStart(); });
    add(u"open.folder"_s, u"Open a folder…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_O,
        [this, openChosen] { chooseFile(u"Open a checkout or a folder of workflows"_s, true, openChosen); });
    add(u"open.workflow"_s, u"Open a workflow file…"_s, {},
        [this, openChosen] { chooseFile(u"Open a workflow file"_s, false, openChosen); });
    add(u"open.log"_s, u"Open a log file…"_s, {},
        [this] { chooseFile(u"Open a log file"_s, false, [this](const QString& path) { openLogFile(this, path); }); });
    add(u"open.demo"_s, u"Open the demo"_s, {},
        [this] { openInBackground([] { return openProject({}, OpenOptions{.demo = true}); }); });
}

void MainWindow::addAppCommands()
{
    const auto add = [this](Menu menu, const QString& id, const QString& text, const QKeySequence& keys,
                            std::function<void()> run) {
        m_actions.add(this, {.id = id, .text = text, .menu = menu, .shortcut = keys, .run = std::move(run)});
    };
    add(Menu::File, u"app.signIn"_s, u"Sign in…"_s, {}, [this] {
        if (presentServices().isDemo)
            return m_workspace->context().desktop.say(u"The demo needs no account"_s);
        const auto repository = m_workspace ? m_workspace->context().live.project()->target().repository : std::nullopt;
        showSignIn(repository ? repository->host : QString());
    });
    add(Menu::File, u"app.settings"_s, u"Settings…"_s, Qt::CTRL | Qt::Key_Comma, [this] { showSettings(); });
    add(Menu::File, u"app.quit"_s, u"Quit"_s, Qt::CTRL | Qt::Key_Q, [this] { close(); });
    add(Menu::Go, u"find.anything"_s, u"Go to anything…"_s, Qt::CTRL | Qt::Key_K, [this] { showGoTo(); });
    add(Menu::Help, u"help.shortcuts"_s, u"Keyboard shortcuts"_s, Qt::Key_F1,
        [this] { showPage(new ShortcutsPage(m_actions)); });
    add(Menu::Help, u"help.about"_s, u"About Signalbox"_s, {}, [this] {
        auto* about =
            new Dialog(this, u"Signalbox "_s + QApplication::applicationVersion(),
                       u"A desktop window on GitHub Actions. It is free software under the MIT licence, and is not "
                       u"made or endorsed by GitHub."_s);
        about->addButton(u"Close"_s, Button::Kind::Primary);
        about->open();
    });
}

void MainWindow::chooseFile(const QString& title, bool folder, const std::function<void(const QString&)>& chosen)
{
    auto* dialog = new QFileDialog(this, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    dialog->setFilter(dialog->filter() | QDir::Hidden);
    connect(dialog, &QFileDialog::fileSelected, this, chosen);
    dialog->open();
}

void MainWindow::showSwitcher(const QPoint& position)
{
    QMenu* menu = m_actions.popUp({{}, u"open.start"_s, u"open.folder"_s, u"open.demo"_s}, position);
    const QString present = m_workspace->context().live.project()->target().address();
    QAction* first = menu->actions().front();
    for (const QString& address : m_preferences.recent()) {
        auto* action = new QAction(plainMenuText(addressTitle(address)), menu);
        action->setToolTip(plainTooltip(address));
        action->setCheckable(true);
        action->setChecked(address == present);
        if (address != present)
            connect(action, &QAction::triggered, this, [this, address] { requestOpen(address); });
        menu->insertAction(first, action);
    }
}

void MainWindow::showSignIn(const QString& host)
{
    auto* page = new SignInPage(presentServices(), host);
    connect(page, &SignInPage::signedIn, this, &MainWindow::refreshData);
    showPage(page);
}

void MainWindow::showSettings()
{
    auto* page = new SettingsPage(m_preferences, presentServices());
    connect(page, &SettingsPage::signInRequested, this, &MainWindow::showSignIn);
    connect(page, &SettingsPage::dataChanged, this, &MainWindow::refreshData);
    showPage(page);
}

void MainWindow::refreshData()
{
    if (m_workspace)
        m_workspace->context().live.refresh();
}

void MainWindow::showGoTo()
{
    std::vector<Destination> destinations =
        m_workspace ? m_workspace->context().finder.destinations() : std::vector<Destination>();
    for (Destination& destination : destinations) {
        destination.go = [this, go = std::move(destination.go)] {
            showWorkspace();
            go();
        };
    }
    for (const QString& address : m_preferences.recent())
        destinations.push_back({{.title = addressTitle(address), .subtitle = address, .detail = u"repository"_s},
                                [this, address] { requestOpen(address); }});
    auto* box = new GoToBox(std::move(destinations), m_actions, this);
    connect(box, &GoToBox::addressChosen, this, &MainWindow::requestOpen);
    if (m_workspace)
        connect(m_workspace, &QObject::destroyed, box, &QWidget::close);
    box->show();
}

} // namespace signalbox
