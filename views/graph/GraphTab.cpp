#include "views/graph/GraphTab.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/graph/GraphExport.h"
#include "views/graph/Minimap.h"
#include "views/pipelines/Shown.h"
#include "views/widgets/Card.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"

#include <QFileDialog>

namespace signalbox {
namespace {

constexpr qreal zoomStep = 1.25;

} // namespace

GraphTab::GraphTab(const Context& context, Shown& shown)
    : m_context(context)
    , m_shown(shown)
    , m_view(new GraphView(context))
    , m_minimap(new Minimap(*m_view))
{
    setLayout(columnOf({m_view}));
    setFocusProxy(m_view);
    addCommands();
    addControls();

    connect(&shown, &Shown::changed, this, &GraphTab::rebuild);
    connect(&shown, &Shown::colorsByPoolChanged, this, &GraphTab::refreshMarks);
    connect(&shown, &Shown::filterChanged, this, [this] {
        refreshMarks();
        if (isCurrent())
            m_view->revealMatch();
    });
    connect(&context.selection, &Selection::changed, this, [this](const Place& now, const Place& before) {
        refreshMarks();
        if (isCurrent() && (now.node != before.node || now.instance != before.instance))
            m_view->revealSelection();
    });
    connect(m_view, &GraphView::foldRequested, this, &GraphTab::toggleFold);
    connect(m_view, &GraphView::looksChanged, this, &GraphTab::refreshControls);
    connect(&shown, &Shown::ticked, this, &GraphTab::refreshMarks);
    refreshControls();
}

void GraphTab::addCommands()
{
    const auto needsGraph = [this] {
        return isVisible() && m_view->scene() ? QString() : u"The graph is not being shown."_s;
    };
    const auto add = [&](const QString& id, const QString& text, const QKeySequence& key, std::function<void()> run) {
        m_context.actions.add(this, {id, text, Menu::View, key, std::move(run), needsGraph, {}, this});
    };
    add(u"graph.zoomIn"_s, u"Zoom in"_s, Qt::Key_Plus, [this] { m_view->zoomBy(zoomStep); });
    add(u"graph.zoomOut"_s, u"Zoom out"_s, Qt::Key_Minus, [this] { m_view->zoomBy(1 / zoomStep); });
    add(u"graph.actualSize"_s, u"Actual size"_s, Qt::Key_1, [this] { m_view->zoomBy(1 / m_view->camera().scale()); });
    add(u"graph.fit"_s, u"Fit the graph"_s, Qt::Key_0, [this] { m_view->steer(&Camera::fit); });
    add(u"graph.fold"_s, u"Open or close the selected card"_s, Qt::Key_Space, [this] {
        if (const std::optional<CardId> card = m_view->selectedCard())
            toggleFold(*card);
    });
    add(u"graph.openAll"_s, u"Unfold all cards"_s, Qt::Key_BracketRight, [this] { foldAll(true); });
    add(u"graph.closeAll"_s, u"Fold all cards"_s, Qt::Key_BracketLeft, [this] { foldAll(false); });
    m_context.actions.add(this,
                          {u"export.graph"_s,
                           u"Export the graph…"_s,
                           Menu::File,
                           {},
                           [this] { askWhereToExport(); },
                           [this] { return m_shown.plan() ? QString() : u"No workflow is being shown."_s; }});
}

void GraphTab::addControls()
{
    const auto button = [this](const QString& label, const QString& id) {
        auto* made = new Button(label, Button::Kind::Link, [this, id] { m_context.actions.trigger(id); });
        const QAction* action = m_context.actions.find(id);
        made->setAccessibleName(action->text());
        made->setToolTip(u"%1 (%2)"_s.arg(action->text(), action->shortcut().toString(QKeySequence::NativeText)));
        return made;
    };
    m_zoom = button({}, u"graph.actualSize"_s);
    m_foldAll = new Button({}, Button::Kind::Link, [this] {
        foldAll(std::ranges::any_of(m_view->scene()->graph().cards, &GraphCard::isFolded));
    });
    m_legend = new Label(u"━  critical path"_s, Font::Small, Tone::Accent);
    m_legend->setToolTip(u"The chain of jobs that decides when the run ends"_s);

    auto* controls = new Card;
    controls->setCursor(Qt::ArrowCursor);
    controls->setAttribute(Qt::WA_NoMousePropagation);
    controls->setLayout(rowOf({button(u" − "_s, u"graph.zoomOut"_s), m_zoom, button(u" + "_s, u"graph.zoomIn"_s),
                               button(u"Fit"_s, u"graph.fit"_s), m_foldAll, m_legend},
                              12, {8, 4, 12, 4}));
    QBoxLayout* bottom = rowOf({controls, nullptr, m_minimap}, theme::gap, {16, 0, 16, GraphView::floatingMargin});
    bottom->setAlignment(controls, Qt::AlignBottom);
    QBoxLayout* overlay = columnOf({nullptr});
    overlay->addLayout(bottom);
    // The controls float over the graph, and must not decide how small it can get.
    overlay->setSizeConstraint(QLayout::SetNoConstraint);
    m_view->setLayout(overlay);
    m_view->setMinimumSize(200, 120);
}

void GraphTab::showEvent(QShowEvent*)
{
    isCurrent() ? refreshMarks() : rebuild();
}

QString GraphTab::workflowPath() const
{
    return m_shown.run() ? m_shown.run()->run.path : m_shown.plan()->workflow->key.path;
}

bool GraphTab::isCurrent() const
{
    return m_view->scene() && m_view->scene()->plan() == m_shown.plan();
}

JobMarks GraphTab::marks() const
{
    return {m_shown, m_context.selection.place(), m_context.live.project()->now()};
}

void GraphTab::rebuild()
{
    m_layout.cancel();
    if (!m_shown.plan() || isHidden())
        return;
    m_layout.start([plan = m_shown.plan(), run = m_shown.run(), folding = m_foldings.value(workflowPath())](
                       const TaskContext&) { return std::make_shared<const GraphScene>(plan, run, folding); },
                   [this](const auto& scene) { adopt(*scene); });
}

void GraphTab::adopt(GraphScenePtr scene)
{
    const bool isSamePlan = isCurrent();
    const bool anew = std::exchange(m_framed, workflowPath()) != workflowPath();
    m_view->setScene(std::move(scene), marks(), anew);
    if (const auto anchor = std::exchange(m_anchor, std::nullopt); anchor && isSamePlan) {
        const GraphScene& shown = *m_view->scene();
        const QRectF frame = shown.layout().frames[shown.graph().cardOfNode[anchor->first]];
        m_view->steer([&](Camera& camera) {
            camera.pan(anchor->second - camera.toView(frame).topLeft());
            camera.reveal(frame);
        });
    }
    refreshMarks();
    m_context.actions.refresh();
}

void GraphTab::refreshMarks()
{
    if (!isCurrent() || isHidden())
        return;
    m_view->setMarks(marks());
    m_minimap->invalidate();
}

void GraphTab::refreshControls()
{
    const GraphScenePtr& scene = m_view->scene();
    m_zoom->setLabel(u"%1%"_s.arg(std::max(1, qRound(m_view->camera().scale() * 100))));
    m_foldAll->setVisible(scene && std::ranges::any_of(scene->graph().cards, [](const GraphCard& card) {
                              return !card.foldKey.isEmpty();
                          }));
    m_foldAll->setLabel(scene && std::ranges::any_of(scene->graph().cards, &GraphCard::isFolded) ? u"Unfold all"_s
                                                                                                 : u"Fold all"_s);
    m_legend->setVisible(scene && scene->run() && scene->run()->criticalPath.size() > 1 && !m_view->selectedCard());
    m_minimap->setVisible(scene && !m_view->camera().showsAll());
    m_minimap->update();
}

void GraphTab::toggleFold(CardId id)
{
    const GraphScene& scene = *m_view->scene();
    // From a job inside a call, it is the call that closes.
    while (scene.graph().cards[id].foldKey.isEmpty() && scene.graph().cards[id].parent)
        id = *scene.graph().cards[id].parent;
    const GraphCard& card = scene.graph().cards[id];
    if (card.foldKey.isEmpty() || !isCurrent())
        return;
    m_foldings[workflowPath()].choices.insert(card.foldKey, card.isFolded());
    m_anchor = {card.nodes.front(), m_view->camera().toView(scene.layout().frames[id]).topLeft()};
    rebuild();
}

void GraphTab::foldAll(bool open)
{
    if (!m_shown.plan())
        return;
    m_foldings.insert(workflowPath(), {.fallback = open});
    m_framed.clear();
    rebuild();
}

void GraphTab::askWhereToExport()
{
    const auto save = [this](const QString& path) {
        if (!m_shown.plan())
            return;
        m_export.start([write = exporter(), path](const TaskContext&) { write(path); },
                       [this, path](const auto& saved) {
                           m_context.desktop.say(saved ? u"Exported to "_s + path : saved.failure().message);
                       });
    };
    QFileDialog* dialog =
        askWhereToSave(this, u"Export the graph"_s, QFileInfo(workflowPath()).completeBaseName() + u".svg"_s,
                       u"SVG (*.svg);;PNG (*.png)"_s, save);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.first(3).toLower()); });
}

std::function<void(const QString&)> GraphTab::exporter() const
{
    return [laidOut = isCurrent() && !m_layout.isRunning() ? m_view->scene() : nullptr, plan = m_shown.plan(),
            run = m_shown.run(), folding = m_foldings.value(workflowPath()),
            marks = JobMarks(m_shown, {}, m_context.live.project()->now()),
            colors = theme::colors()](const QString& path) {
        const GraphScenePtr scene = laidOut ? laidOut : std::make_shared<const GraphScene>(plan, run, folding);
        exportGraph(*scene, marks, colors, path);
    };
}

} // namespace signalbox
