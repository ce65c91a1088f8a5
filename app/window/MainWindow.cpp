#include "app/window/MainWindow.h"

#include "app/startup/OpenProject.h"
#include "app/window/parts/Parts.h"
#include "model/base/Text.h"
#include "views/shell/Sidebar.h"
#include "views/shell/StartScreen.h"
#include "views/shell/StatusBar.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Page.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QStackedWidget>
#include <QWindow>

namespace signalbox {
namespace {

/// What a URL points at, over what was last selected there.
Place firstPlace(const Target& target, const std::optional<Place>& last)
{
    if (target.workflow.isEmpty() && !target.run && !target.job)
        return last.value_or(Place());
    return {.workflow = target.workflow,
            .run = target.run,
            .attempt = target.attempt,
            .job = target.job,
            .logOpen = target.job.has_value()};
}

} // namespace

MainWindow::MainWindow(Services services, Preferences& preferences)
    : m_services(std::move(services))
    , m_preferences(preferences)
    , m_stack(new QStackedWidget)
    , m_start(new StartScreen(m_actions))
    , m_status(new StatusBar(m_actions))
{
    setAcceptDrops(true);
    m_stack->addWidget(m_start);
    setCentralWidget(widgetOf(columnOf({divider(), m_stack, m_status}, 0)));
    setMinimumSize(900, 560);
    addOpenCommands();
    addAppCommands();
    addMenus();
    if (!restoreGeometry(preferences.layout(u"window"_s)))
        resize(1440, 900);

    connect(&m_actions, &Actions::refused, m_status, &StatusBar::say);
    connect(m_start, &StartScreen::openRequested, this, &MainWindow::requestOpen);
    connect(m_start, &StartScreen::finished, this, &MainWindow::showWorkspace);
    connect(m_start, &StartScreen::forgetRequested, this, [this](const QString& address) {
        m_preferences.removeRecent(address);
        showStart();
    });
    winId();
    windowHandle()->installEventFilter(this);
    showStart();
}

MainWindow::~MainWindow()
{
    closeWorkspace();
    delete centralWidget();
}

void MainWindow::open(const Result<ProjectPtr>& found)
{
    if (!found)
        return showStart(found.failure().message);
    const ProjectPtr& project = *found;
    closeWorkspace();
    m_workspace = new Workspace(project, m_actions, this);
    m_pipelines = &addPipelines(*m_workspace);
    addGraphAndGrid(*m_workspace, *m_pipelines);
    addLog(*m_workspace, *m_pipelines);
    addEditor(*m_workspace, *m_pipelines);
    addReleases(*m_workspace);
    addRunners(*m_workspace, *m_pipelines);
    m_stack->addWidget(m_workspace);
    for (QSplitter* each : m_workspace->findChildren<QSplitter*>()) {
        if (!each->objectName().isEmpty())
            each->restoreState(m_preferences.layout(each->objectName()));
    }

    const Context& context = m_workspace->context();
    const auto setPace = [this, &live = context.live] { live.setPollInterval(m_preferences.pollInterval()); };
    setPace();
    connect(&m_preferences, &Preferences::pollIntervalChanged, m_workspace, setPace);
    connect(&context.desktop, &Desktop::said, m_status, &StatusBar::say);
    connect(&m_workspace->sidebar(), &Sidebar::switcherClicked, this, &MainWindow::showSwitcher);
    m_status->setProject(&context.live);
    setWindowTitle(project->target().title().replace(u"[*]"_s, u"[*][*]"_s));

    const QString address = project->target().address();
    context.selection.amend(
        [&](Place& place) { place = firstPlace(project->target(), m_preferences.lastPlace(address)); });
    if (!project->services().isDemo)
        m_preferences.addRecent(address);
    showWorkspace();
}

void MainWindow::closeWorkspace()
{
    if (!m_workspace)
        return;
    remember();
    m_pipelines = nullptr;
    delete std::exchange(m_workspace, nullptr);
    m_status->setProject(nullptr);
    setWindowTitle({});
}

void MainWindow::remember()
{
    m_preferences.setLayout(u"window"_s, saveGeometry());
    if (!m_workspace)
        return;
    const Context& context = m_workspace->context();
    if (const Project& project = *context.live.project(); !project.services().isDemo)
        m_preferences.setLastPlace(project.target().address(), context.selection.place());
    for (const QSplitter* each : m_workspace->findChildren<QSplitter*>()) {
        if (!each->objectName().isEmpty())
            m_preferences.setLayout(each->objectName(), each->saveState());
    }
}

void MainWindow::whenMayClose(const std::function<void()>& replace)
{
    const auto later = [this, replace] { QTimer::singleShot(0, this, replace); };
    if (m_workspace)
        m_workspace->askToClose(later);
    else
        later();
}

void MainWindow::requestOpen(const QString& target)
{
    openInBackground([target, services = m_services] { return openProject(target, services); });
}

void MainWindow::openInBackground(const std::function<ProjectPtr()>& find)
{
    m_status->say(u"Opening…"_s);
    m_opening.start([find](const TaskContext&) { return find(); },
                    [this](const Result<ProjectPtr>& found) {
                        m_status->say({});
                        if (found)
                            whenMayClose([this, project = *found] { open(project); });
                        else
                            showStart(found.failure().message);
                    });
}

void MainWindow::showStart(const QString& error)
{
    m_start->setRecent(m_preferences.recent());
    m_start->setError(error);
    m_start->setReturn(m_workspace ? m_workspace->context().live.project()->target().title() : QString());
    present(m_start);
}

void MainWindow::showPage(Page* page)
{
    m_stack->addWidget(page);
    present(page);
    m_page = page;
    connect(page, &Page::finished, this, &MainWindow::showWorkspace);
}

void MainWindow::showWorkspace()
{
    if (m_workspace)
        present(m_workspace);
    else
        showStart();
}

void MainWindow::present(QWidget* widget)
{
    if (m_stack->currentWidget() != widget || !focusWidget()) {
        m_stack->setCurrentWidget(widget);
        widget->setFocus();
    }
    if (m_page)
        std::exchange(m_page, nullptr)->deleteLater();
    m_actions.refresh();
}

const Services& MainWindow::presentServices() const
{
    return m_workspace ? m_workspace->context().live.project()->services() : m_services;
}

// The native window sees every click before any widget does, and learns when it is covered or minimised.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (m_workspace && event->type() == QEvent::Expose)
        m_workspace->context().live.setWindowVisible(windowHandle()->isExposed());
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease) {
        const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
        if (button == Qt::BackButton || button == Qt::ForwardButton) {
            if (event->type() == QEvent::MouseButtonPress)
                m_actions.trigger(button == Qt::BackButton ? u"history.back"_s : u"history.forward"_s);
            return true;
        }
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_workspace && !m_mayClose) {
        m_workspace->askToClose([this] {
            m_mayClose = true;
            QTimer::singleShot(0, this, &QWidget::close);
        });
    }
    event->setAccepted(m_mayClose || !m_workspace);
    if (event->isAccepted())
        remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!event->mimeData()->urls().isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QUrl url = event->mimeData()->urls().value(0);
    const QFileInfo file(url.toLocalFile());
    event->acceptProposedAction();
    if (file.isFile() && file.suffix() != u"yml" && file.suffix() != u"yaml")
        openLogFile(this, file.filePath());
    else
        requestOpen(url.isLocalFile() ? file.filePath() : url.toString());
}

} // namespace signalbox
