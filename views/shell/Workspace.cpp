#include "views/shell/Workspace.h"

#include "model/base/Text.h"
#include "views/shell/Sidebar.h"
#include "views/widgets/Layouts.h"

#include <QStackedWidget>

namespace signalbox {

Workspace::Workspace(ProjectPtr project, Actions& actions, QWidget* window)
    : QWidget(window)
    , m_live(std::move(project))
    , m_desktop(window, *m_live.project())
    , m_context{m_live, m_selection, actions, m_undo, m_desktop, m_finder}
    , m_sidebar(new Sidebar(m_selection))
    , m_stack(new QStackedWidget)
{
    setLayout(rowOf({splitter(u"sidebar"_s, Qt::Horizontal, {{m_sidebar, 240}, {m_stack, 0}})}));
    addCommands();

    const auto name = [this] {
        m_sidebar->setRepository(m_live.repository() ? m_live.repository()->fullName
                                                     : m_live.project()->target().title());
    };
    name();
    connect(&m_live, &LiveProject::workflowsChanged, this, name);
    connect(&m_selection, &Selection::changed, this, &Workspace::showScreen);
    connect(&m_selection, &Selection::changed, &actions, &Actions::refresh);
    connect(&m_undo, &QUndoStack::indexChanged, &actions, &Actions::refresh);
    connect(&m_live, &LiveProject::connectionChanged, &actions, &Actions::refresh);
}

Workspace::~Workspace()
{
    for (QObject* shared : std::initializer_list<QObject*>{&m_live, &m_selection, &m_undo})
        shared->blockSignals(true);
    while (!children().isEmpty())
        delete children().last();
}

void Workspace::addScreen(Screen screen, QWidget* page, QWidget* sidebarList, const QString& listHeading)
{
    m_pages[screen] = page;
    m_stack->addWidget(page);
    m_sidebar->addScreen(screen, sidebarList, listHeading);
    m_context.actions.add(page,
                          {.id = u"screen."_s + screenIds().at(raw(screen)),
                           .text = screenName(screen),
                           .menu = Menu::Go,
                           .shortcut = Qt::CTRL | Qt::Key(Qt::Key_1 + raw(screen)),
                           .run = [this, screen, page] {
                               m_selection.showScreen(screen);
                               page->setFocus(Qt::ShortcutFocusReason);
                           }});
    showScreen();
}

void Workspace::setBadge(Screen screen, int count)
{
    m_sidebar->setBadge(screen, count);
}

void Workspace::askToClose(const std::function<void()>& proceed)
{
    if (m_closeGuard)
        m_closeGuard(proceed);
    else
        proceed();
}

void Workspace::addCommands()
{
    Actions& actions = m_context.actions;
    actions.add(this,
                {.id = u"history.back"_s,
                 .text = u"Back"_s,
                 .menu = Menu::Go,
                 .shortcut = Qt::ALT | Qt::Key_Left,
                 .run = [this] { m_selection.back(); },
                 .whyNot = [this] { return unless(m_selection.canGoBack(), u"This is where you began."_s); }});
    actions.add(this,
                {.id = u"history.forward"_s,
                 .text = u"Forward"_s,
                 .menu = Menu::Go,
                 .shortcut = Qt::ALT | Qt::Key_Right,
                 .run = [this] { m_selection.forward(); },
                 .whyNot = [this] { return unless(m_selection.canGoForward(), u"You have not gone back."_s); }});
    actions.add(this,
                {.id = u"undo.undo"_s,
                 .text = u"Undo"_s,
                 .menu = Menu::Edit,
                 .shortcut = Qt::CTRL | Qt::Key_Z,
                 .run = [this] { m_undo.undo(); },
                 .whyNot = [this] { return unless(m_undo.canUndo(), u"There is no edit to undo."_s); }});
    actions.add(this,
                {.id = u"undo.redo"_s,
                 .text = u"Redo"_s,
                 .menu = Menu::Edit,
                 .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
                 .run = [this] { m_undo.redo(); },
                 .whyNot = [this] { return unless(m_undo.canRedo(), u"There is no edit to redo."_s); }});
    actions.add(
        this,
        {.id = u"data.refresh"_s, .text = u"Refresh"_s, .menu = Menu::View, .shortcut = Qt::Key_F5, .run = [this] {
             m_live.refresh();
         }});
}

void Workspace::showScreen()
{
    const Screen screen = m_selection.place().screen;
    m_sidebar->showScreen(screen);
    if (const auto page = m_pages.find(screen); page != m_pages.end()) {
        m_stack->setCurrentWidget(page->second);
        setFocusProxy(page->second);
    }
}

} // namespace signalbox
