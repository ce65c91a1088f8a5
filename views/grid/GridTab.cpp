#include "views/grid/GridTab.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/pipelines/Shown.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QComboBox>

namespace signalbox {
namespace {

QComboBox* namedComboBox(const QString& name, int characters)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    box->setMinimumWidth(70);
    return box;
}

/// The lists give way when there is little room; their captions stay whole.
Label* captionOfControl(const QString& text)
{
    auto* label = new Label(text, Font::Small, Tone::Muted);
    label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return label;
}

/// Leaves an unchanged list alone, so that a live update does not close it under the pointer.
void offer(QComboBox& box, const QStringList& texts, int current)
{
    QStringList present;
    for (int item = 0; item < box.count(); ++item)
        present << box.itemText(item);
    if (present != texts) {
        box.clear();
        box.addItems(texts);
    }
    box.setCurrentIndex(current);
}

} // namespace

GridTab::GridTab(const Context& context, Shown& shown)
    : m_context(context)
    , m_shown(shown)
    , m_grids(namedComboBox(u"Grid"_s, 22))
    , m_kind(new Pill)
    , m_rows(namedComboBox(u"Rows"_s, 9))
    , m_columns(namedComboBox(u"Columns"_s, 9))
    , m_coloring(namedComboBox(u"Colour by"_s, 8))
    , m_coloringControls(widgetOf(rowOf({captionOfControl(u"Colour"_s), m_coloring})))
    , m_axisControls(widgetOf(
          rowOf({captionOfControl(u"Rows"_s), m_rows, captionOfControl(u"Columns"_s), m_columns, m_coloringControls})))
    , m_provenance(new Label({}, Font::Small, Tone::Muted))
    , m_failing(new Banner(Tone::Bad))
    , m_view(new GridView(context))
    , m_state(new StateView(m_view))
    , m_controls(rowOf({m_grids, nullptr, m_axisControls}))
    , m_above(columnOf({}))
    , m_below(columnOf({}))
{
    QBoxLayout* page = columnOf({m_failing}, 10, {theme::pageMargin, 14, theme::pageMargin, 12});
    QBoxLayout* description = rowOf({m_kind});
    description->addWidget(m_provenance, 1);
    page->insertLayout(0, m_controls);
    page->insertLayout(1, description);
    page->addLayout(m_above);
    page->addWidget(m_state, 1);
    page->addLayout(m_below);
    setLayout(page);
    setFocusProxy(m_view);

    m_coloring->addItems({u"Status"_s, u"Duration"_s, u"Queue time"_s, u"Runner"_s});
    connect(m_coloring, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_view->setColoring(static_cast<GridView::Coloring>(index)); });
    connect(m_rows, &QComboBox::activated, this, [this] { chooseAxis(true); });
    connect(m_columns, &QComboBox::activated, this, [this] { chooseAxis(false); });
    connect(m_grids, &QComboBox::activated, this, [this](int index) {
        m_chosenKey = m_choices[index].key;
        refresh();
    });
    for (const auto signal : {&Shown::changed, &Shown::filterChanged, &Shown::colorsByPoolChanged, &Shown::ticked})
        connect(&shown, signal, this, &GridTab::refresh);
    connect(&context.selection, &Selection::changed, this, [this](const Place& now, const Place& before) {
        if (now.node != before.node || now.instance != before.instance)
            followSelection();
    });
}

void GridTab::addControl(QWidget* widget)
{
    m_controls->addWidget(widget);
}

void GridTab::addAbove(QWidget* widget)
{
    m_above->addWidget(widget);
}

void GridTab::addBelow(QWidget* widget)
{
    m_below->addWidget(widget);
}

void GridTab::setEditing(std::optional<GridView::Editing> editing)
{
    if (editing && choice())
        m_chosenKey = choice()->key;
    m_isEditing = editing.has_value();
    m_coloringControls->setHidden(m_isEditing);
    m_view->setEditing(std::move(editing));
    refresh();
}

const GridChoice* GridTab::choice() const
{
    if (m_choices.empty() || m_plan != m_shown.plan())
        return nullptr;
    const auto chosen = std::ranges::find(m_choices, m_chosenKey, &GridChoice::key);
    const auto interest = [&](const GridChoice& choice) {
        const bool hasFailed =
            m_shown.run() && m_shown.run()->statusOf(m_plan->nodes[choice.node].instances) == Status::Failed;
        return std::pair(hasFailed, choice.grid ? m_plan->grids[*choice.grid].cells.size() : 0);
    };
    return chosen != m_choices.end() ? &*chosen : &*std::ranges::max_element(m_choices, {}, interest);
}

void GridTab::showEvent(QShowEvent*)
{
    followSelection();
}

void GridTab::followSelection()
{
    refresh();
    const std::optional<NodeId> node = choice() ? m_shown.selected(m_context.selection.place()).node : std::nullopt;
    // A cell of this grid may have a grid of its own; clicking it must not leave this one.
    if (!node)
        return;
    if (choice()->grid && m_view->currentItem() >= 0 && m_view->hasFocus()) {
        m_chosenKey = choice()->key;
        return;
    }
    if (const auto showing = choiceShowing(m_choices, *m_plan, *node)) {
        m_chosenKey = m_choices[*showing].key;
        refresh();
    }
    m_view->revealCurrent();
}

void GridTab::refresh()
{
    if (isHidden() || !m_shown.plan())
        return;
    if (m_plan != m_shown.plan()) {
        m_plan = m_shown.plan();
        m_choices = gridChoices(*m_plan);
    }
    const GridChoice* chosen = choice();
    for (QWidget* part : std::initializer_list<QWidget*>{m_kind, m_axisControls, m_provenance, m_failing}) {
        if (!chosen || !chosen->grid)
            part->hide();
    }
    m_grids->setVisible(chosen != nullptr);
    if (chosen) {
        showChoice(*chosen);
    } else {
        m_state->showEmpty(u"This workflow has no grid"_s,
                           u"None of its jobs has a matrix, and no group of them differs along axes."_s,
                           {{u"Show the graph"_s, [this] { m_context.selection.showTab(Tab::Graph); }}});
    }
    Q_EMIT gridChanged();
}

void GridTab::showChoice(const GridChoice& choice)
{
    // A grid that nobody chose gives way to one with a failure, unless it is being edited.
    if (m_isEditing)
        m_chosenKey = choice.key;
    QStringList titles;
    std::ranges::transform(m_choices, std::back_inserter(titles), &GridChoice::title);
    offer(*m_grids, titles, static_cast<int>(&choice - m_choices.data()));
    m_grids->setToolTip(plainTooltip(choice.title));
    const PlanNode& node = m_plan->nodes[choice.node];
    if (!choice.grid) {
        const auto showLine = [this, file = node.file->key.display(),
                               line = node.file->source().lineAt(node.job->matrix->range.begin)] {
            m_context.selection.showSource(file, line);
        };
        m_state->showEmpty(u"Decided at run time by "_s + node.decidedBy,
                           m_shown.run() ? u"The grid fills in when this run lists its jobs."_s
                                         : u"Choose a run, and the grid is rebuilt from its jobs."_s,
                           {{u"Show the matrix in the source"_s, showLine}});
        return;
    }

    const Grid& grid = m_plan->grids[*choice.grid];
    arrange(choice, grid);
    m_view->setGrid({m_shown, m_context.selection.place(), m_context.live.project()->now()}, *choice.grid,
                    m_arrangement);
    m_state->showContent();
    m_axisControls->show();
    m_kind->set(grid.presumed ? u"presumed"_s : gridKindName(grid.kind), grid.presumed ? Tone::Warning : Tone::Muted);
    if (m_isEditing)
        m_kind->hide();
    m_provenance->setText(u"%1 over %2. %3"_s.arg(counted(grid.filledCount(), u"cell"_s), grid.describeAxes(),
                                                  gridProvenance(*m_plan, grid)));
    m_provenance->show();
    const QStringList failing = m_shown.run() ? failingThroughout(grid, *m_shown.run()) : QStringList();
    m_failing->set(Tone::Bad, {}, u"Every cell with %1 failed."_s.arg(failing.join(u", and every one with "_s)));
    m_failing->setVisible(!failing.isEmpty());
}

void GridTab::arrange(const GridChoice& choice, const Grid& grid)
{
    QStringList names;
    std::ranges::transform(grid.axes, std::back_inserter(names), &GridAxis::name);
    const auto chosen = m_chosenAxes.constFind(choice.key);
    const bool isChosen =
        chosen != m_chosenAxes.constEnd() && (names.contains(chosen->first) || names.contains(chosen->second));
    m_arrangement = !isChosen ? GridArrangement::suiting(grid)
                              : GridArrangement::choosing(grid, static_cast<int>(names.indexOf(chosen->first)),
                                                          static_cast<int>(names.indexOf(chosen->second)));
    const QStringList withNone = names + QStringList{u"none"_s};
    const auto leading = [&](const std::vector<int>& axes) {
        return axes.empty() ? static_cast<int>(names.size()) : axes.front();
    };
    offer(*m_rows, names.size() == 1 ? withNone : names, leading(m_arrangement.rowAxes));
    offer(*m_columns, withNone, leading(m_arrangement.columnAxes));
    if (m_isEditing && names.size() == 2)
        m_chosenAxes.insert(
            choice.key, {names.value(leading(m_arrangement.rowAxes)), names.value(leading(m_arrangement.columnAxes))});
}

void GridTab::chooseAxis(bool forRows)
{
    const GridChoice* chosen = choice();
    if (!chosen || !chosen->grid)
        return;
    const std::vector<GridAxis>& axes = m_plan->grids[*chosen->grid].axes;
    const auto nameAt = [&](int index) { return index < std::ssize(axes) ? axes[index].name : QString(); };
    const auto leading = [&](const std::vector<int>& side) {
        return side.empty() ? QString() : axes[side.front()].name;
    };
    QString rows = nameAt(m_rows->currentIndex());
    QString columns = nameAt(m_columns->currentIndex());
    // Taking the other side's axis swaps the two.
    if (rows == columns && forRows)
        columns = leading(m_arrangement.rowAxes);
    else if (rows == columns)
        rows = leading(m_arrangement.columnAxes);
    m_chosenKey = chosen->key;
    m_chosenAxes.insert(chosen->key, {rows, columns});
    refresh();
}

} // namespace signalbox
