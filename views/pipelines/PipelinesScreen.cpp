#include "views/pipelines/PipelinesScreen.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "views/inspector/Inspector.h"
#include "views/pipelines/PipelineHeader.h"
#include "views/pipelines/PipelineNotice.h"
#include "views/whatif/WhatIfBar.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QAction>
#include <QLineEdit>
#include <QTabBar>

namespace signalbox {
namespace {

QString tabName(Tab tab)
{
    return capitalised(tabIds().at(raw(tab)));
}

} // namespace

PipelinesScreen::PipelinesScreen(const Context& context)
    : m_context(context)
    , m_loader(context, m_shown)
    , m_header(new PipelineHeader(context, m_shown, m_loader))
    , m_commands(context, m_shown, m_loader, this)
    , m_tabBar(new QTabBar)
    , m_filter(lineEdit(u"Filter"_s))
    , m_mainButton(
          new Button({}, Button::Kind::Primary, [this] { m_context.actions.trigger(m_commands.mainAction()); }))
    , m_pages(new QStackedWidget)
    , m_state(new StateView(m_pages))
    , m_inspector(new Inspector(context, m_shown))
    , m_side(new QStackedWidget)
    , m_logArea(widgetOf(columnOf({})))
{
    m_tabBar->setAccessibleName(u"Views of the pipeline"_s);
    m_tabBar->setExpanding(false);
    m_tabBar->setUsesScrollButtons(false);
    m_filter->setMaximumWidth(276);
    m_filter->setFixedHeight(28);
    m_mainButton->setObjectName(u"mainAction"_s);
    auto* footer = rowOf({});
    footer->addWidget(m_tabBar, 0, Qt::AlignBottom);
    footer->addStretch(1);
    footer->addWidget(m_filter, 100, Qt::AlignTop);
    m_header->setFooter(footer);
    m_header->setMainButton(m_mainButton);

    auto* whatIf = new WhatIfBar(context, m_loader);
    m_header->addButton(new Button(context.actions.find(u"pick.whatIf"_s)));
    m_side->addWidget(m_inspector);
    auto* content = columnOf({new PipelineNotice(context, m_shown, m_loader)}, 0);
    content->addWidget(m_state, 1);
    m_beside = splitter(u"inspector"_s, Qt::Horizontal, {{widgetOf(content), 0}, {m_side, m_inspectorWidth}});
    auto* all = columnOf({m_header, whatIf}, 0);
    all->addWidget(splitter(u"log"_s, Qt::Vertical, {{m_beside, 620}, {m_logArea, 380}}), 1);
    setLayout(all);
    addCommands();

    connect(m_tabBar, &QTabBar::currentChanged, this,
            [this](int index) { m_context.selection.showTab(std::next(m_tabs.begin(), index)->first); });
    connect(m_filter, &QLineEdit::textChanged, &m_shown, &Shown::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, &m_shown, &Shown::filterEntered);
    connect(&m_loader, &PipelineLoader::changed, this, &PipelinesScreen::refresh);
    connect(&context.live, &LiveProject::connectionChanged, this, &PipelinesScreen::refresh);
    connect(&m_second, &QTimer::timeout, this, [this] {
        if (!isVisible() || window()->isMinimized())
            return;
        m_header->refresh();
        Q_EMIT m_shown.ticked();
    });
    refresh();
}

// The children refer to the members, which would otherwise go first.
PipelinesScreen::~PipelinesScreen()
{
    m_tabBar->blockSignals(true);
    while (!children().isEmpty())
        delete children().last();
}

PageHeader& PipelinesScreen::header() const
{
    return *m_header;
}

void PipelinesScreen::addTab(Tab tab, QWidget* page)
{
    const QSignalBlocker quiet(m_tabBar);
    const auto added = m_tabs.emplace(tab, page).first;
    m_tabBar->insertTab(static_cast<int>(std::distance(m_tabs.begin(), added)), tabName(tab));
    m_tabBar->updateGeometry();
    m_pages->addWidget(page);
    m_context.actions.add(page,
                          {.id = u"tab."_s + tabIds().at(raw(tab)),
                           .text = tabName(tab),
                           .menu = Menu::View,
                           .shortcut = Qt::ALT | Qt::Key(Qt::Key_1 + raw(tab)),
                           .run =
                               [this, tab, page] {
                                   window()->setAttribute(Qt::WA_KeyboardFocusChange);
                                   m_context.selection.showTab(tab);
                                   page->setFocus(Qt::ShortcutFocusReason);
                               },
                           .isOn = [this, tab] { return m_context.selection.place().tab == tab; }});
    refresh();
}

QWidget* PipelinesScreen::tab(Tab tab) const
{
    const auto found = m_tabs.find(tab);
    return found == m_tabs.end() ? nullptr : found->second;
}

void PipelinesScreen::setLogPane(QWidget* pane)
{
    m_logArea->layout()->addWidget(pane);
}

void PipelinesScreen::setSidePanel(QWidget* panel)
{
    if (panel && m_side->indexOf(panel) < 0)
        m_side->addWidget(panel);
    const bool hadPanel = m_side->currentWidget() != m_inspector;
    m_side->setCurrentWidget(panel ? panel : m_inspector);
    if (hadPanel != (panel != nullptr)) {
        const int width = panel ? m_beside->width() * 2 / 5 : m_inspectorWidth;
        if (panel && m_side->isVisible())
            m_inspectorWidth = m_side->width();
        m_beside->setSizes({m_beside->width() - m_beside->handleWidth() - width, width});
    }
    refresh();
}

void PipelinesScreen::addCommands()
{
    m_context.actions.add(this,
                          {.id = u"pane.inspector"_s,
                           .text = u"Inspector"_s,
                           .menu = Menu::View,
                           .shortcut = Qt::CTRL | Qt::Key_I,
                           .run =
                               [this] {
                                   m_wantsInspector = !m_wantsInspector;
                                   refresh();
                               },
                           .isOn = [this] { return m_wantsInspector; }});
    m_context.actions.add(this,
                          {.id = u"pane.pools"_s,
                           .text = u"Colour the graph by pool"_s,
                           .menu = Menu::View,
                           .run = [this] { m_shown.setColorsByPool(!m_shown.colorsByPool()); },
                           .isOn = [this] { return m_shown.colorsByPool(); }});
    m_context.actions.add(this,
                          {.id = u"find.filter"_s,
                           .text = u"Filter jobs"_s,
                           .menu = Menu::Edit,
                           .shortcut = Qt::Key_Slash,
                           .run = [this] {
                               m_context.selection.showScreen(Screen::Pipelines);
                               m_filter->setFocus(Qt::ShortcutFocusReason);
                               m_filter->selectAll();
                           }});
    m_context.actions.add(this,
                          {.id = u"find.clear"_s,
                           .text = u"Clear the filter"_s,
                           .shortcut = Qt::Key_Escape,
                           .run =
                               [this] {
                                   m_filter->clear();
                                   m_pages->currentWidget()->setFocus(Qt::ShortcutFocusReason);
                               },
                           .scope = m_filter});
}

void PipelinesScreen::refresh()
{
    const Place& place = m_context.selection.place();
    // The focus stays with the tabs while one gives way to another or to a message.
    const bool hadFocus = m_state->isAncestorOf(window()->focusWidget());
    const QWidget* proxyBefore = focusProxy();
    const QSignalBlocker quiet(m_tabBar);
    int index = 0;
    for (const auto& [tab, page] : m_tabs) {
        const auto problems = tab == Tab::Problems && m_shown.plan() ? std::ssize(m_shown.plan()->problems) : 0;
        if (const QString text = tabName(tab) + (problems ? u" · "_s + formatCount(problems) : QString());
            text != m_tabBar->tabText(index)) {
            m_tabBar->setTabText(index, text);
            m_tabBar->updateGeometry();
        }
        if (tab == place.tab) {
            m_tabBar->setCurrentIndex(index);
            m_pages->setCurrentWidget(page);
        }
        ++index;
    }
    m_filter->setPlaceholderText(place.tab == Tab::Source         ? u"Find in the file   /"_s
                                     : place.tab == Tab::Problems ? u"Filter problems   /"_s
                                                                  : u"Filter jobs, runners, values   /"_s);
    m_logArea->setVisible(place.logOpen && place.job && m_shown.run());
    m_side->setVisible(m_shown.plan() && (m_wantsInspector || m_side->currentWidget() != m_inspector));

    showState();
    setFocusProxy(m_state->showsContent() ? m_pages->currentWidget() : m_state);
    if (hadFocus && focusProxy() != proxyBefore)
        setFocus();

    m_context.actions.refresh();
    const QAction* action = m_context.actions.find(m_commands.mainAction());
    m_mainButton->setVisible(action && m_side->currentWidget() == m_inspector);
    if (action) {
        m_mainButton->setLabel(action->iconText());
        m_mainButton->setEnabled(action->isEnabled());
        m_mainButton->setToolTip(action->statusTip().isEmpty() ? QString() : action->toolTip());
    }

    if (!m_shown.run() || m_shown.run()->run.isCompleted())
        m_second.stop();
    else if (!m_second.isActive())
        m_second.start(std::chrono::seconds(1));
}

void PipelinesScreen::showState()
{
    LiveProject& live = m_context.live;
    Selection& selection = m_context.selection;
    const Place& place = selection.place();
    const PlanPtr& plan = m_shown.plan();
    const auto retry = [&live] { live.refresh(); };
    const NextStep openAnother = m_context.openAnother();

    if (plan && (!plan->nodes.empty() || place.tab == Tab::Source || place.tab == Tab::Problems))
        return m_state->showContent();
    if (plan && !plan->problems.empty()) {
        const Problem& first = plan->problems.front();
        return m_state->showFailure(
            {Failure::Kind::BadInput,
             u"%1, line %2: %3"_s.arg(first.path, QString::number(first.position.line), first.message)},
            {{u"Show the line"_s, [&selection, first] { selection.showSource(first.path, first.position.line); }}});
    }
    if (plan)
        return m_state->showEmpty(u"No jobs"_s, u"GitHub lists no jobs for this run."_s, {{u"Refresh"_s, retry}});
    if (const auto failure = m_loader.runFailure() ? m_loader.runFailure() : live.workflowsFailure()) {
        std::vector<NextStep> steps = m_context.stepsAfter(*failure, retry);
        steps.push_back(openAnother);
        return m_state->showFailure(*failure, steps);
    }
    if (m_loader.awaitsRun() || m_loader.runs().isLoading())
        return m_state->showLoading(u"Loading the run…"_s);
    if (m_loader.entry() && awaitsFile(*m_loader.entry())) {
        if (live.project()->services().offline)
            return m_state->showFailure({Failure::Kind::Offline, place.workflow + u" has not been fetched."_s},
                                        {openAnother});
        return m_state->showLoading(u"Fetching the file…"_s, live.connection().message);
    }
    if (live.isLoadingWorkflows())
        return m_state->showLoading(u"Reading workflows…"_s, live.project()->target().title());
    if (live.workflows().empty())
        return m_state->showEmpty(
            u"No workflows"_s,
            u"There is no workflow file in .github/workflows. One that is added there appears here."_s,
            {openAnother, {u"Refresh"_s, retry}});
    m_state->showEmpty(u"No such workflow file"_s,
                       place.workflow + u" is not among the files, and no run of it is known."_s,
                       {{u"Show another workflow"_s, [&selection] { selection.showWorkflow({}); }}});
}

} // namespace signalbox
