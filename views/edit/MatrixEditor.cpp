#include "views/edit/MatrixEditor.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/edit/AskForTexts.h"
#include "views/edit/AxesPanel.h"
#include "views/edit/DiffPanel.h"
#include "views/edit/EditSession.h"
#include "views/edit/EffectsPanel.h"
#include "views/edit/UsesDialog.h"
#include "views/edit/Wrapping.h"
#include "views/grid/GridTab.h"
#include "views/pipelines/PipelinesScreen.h"
#include "views/widgets/Layouts.h"

#include <QComboBox>

namespace signalbox {
namespace {

/// The axis whose values an edit changes; empty for other edits.
QString axisOfEdit(const MatrixEdit& change)
{
    return std::visit(
        [](const auto& one) {
            if constexpr (requires { one.axis; })
                return one.axis;
            else
                return QString();
        },
        change);
}

} // namespace

MatrixEditor::MatrixEditor(const Context& context, PipelinesScreen& screen, GridTab& tab, EditSession& session)
    : QObject(&session)
    , m_context(context)
    , m_screen(screen)
    , m_tab(tab)
    , m_session(session)
    , m_axes(new AxesPanel)
    , m_origin(new Banner)
    , m_notice(new Banner)
    , m_saveProblem(new Banner)
    , m_effects(new EffectsPanel(context, session))
    , m_diff(new DiffPanel(session))
    , m_unsaved(new Pill)
    , m_above(new FittingScrollArea(columnOf({m_origin, m_axes})))
    , m_below(new FittingScrollArea(columnOf({m_saveProblem, m_notice, m_effects})))
{
    addCommands();
    addHeaderButtons();
    m_diff->setParent(&screen);
    m_diff->hide();
    m_notice->hide();
    tab.addControl(new Button(context.actions.find(u"matrix.edit"_s), Button::Kind::Secondary, u"Edit"_s));
    tab.addAbove(m_above);
    tab.addBelow(m_below);

    connect(m_axes, &AxesPanel::editRequested, this, [this](const MatrixEdit& change) {
        if (m_target)
            apply(EditTarget(*m_target), change);
    });
    connect(m_axes, &AxesPanel::usesRequested, this, &MatrixEditor::showUses);
    connect(m_axes, &AxesPanel::sourceRequested, this, &MatrixEditor::showSource);
    connect(m_effects, &EffectsPanel::refreshed, tab.view().viewport(), qOverload<>(&QWidget::update));
    connect(&tab, &GridTab::gridChanged, this, &MatrixEditor::refresh);
    connect(&context.live, &LiveProject::workflowsChanged, this, &MatrixEditor::refresh);
    connect(&session, &EditSession::changed, this, [this] {
        m_notice->hide();
        m_effects->refresh();
        refresh();
        m_context.actions.refresh();
    });
    connect(&context.selection, &Selection::changed, this, [this](const Place& now, const Place& before) {
        if (m_isEditing && !now.fileOnly)
            setEditing(false);
        if (now.workflow != before.workflow) {
            m_notice->hide();
            m_effects->refresh();
        }
        refresh();
    });
    refresh();
}

void MatrixEditor::addCommands()
{
    const auto needsFile = [this] {
        const Place& place = m_context.selection.place();
        return place.screen == Screen::Pipelines && m_session.file(place.workflow) ? QString()
                                                                                   : u"No workflow file is shown."_s;
    };
    const auto needsEdits = [this] {
        return m_session.unsaved().isEmpty() ? u"There are no unsaved edits."_s : QString();
    };
    const auto askForUses = [this] {
        askForTexts(&m_screen, u"Find a value in all workflows"_s, u"3.9 also finds cp39 and py39."_s, {{u"Value"_s}},
                    u"Find"_s, [this](const QStringList& texts) { showUses(texts[0], {}); });
    };
    Actions& actions = m_context.actions;
    actions.add(this,
                {u"matrix.edit"_s, u"Edit the matrix"_s, Menu::Edit, Qt::CTRL | Qt::Key_M,
                 [this] { setEditing(!m_isEditing); }, needsFile, [this] { return m_isEditing; }});
    actions.add(this,
                {u"matrix.add"_s, u"Give a job a matrix…"_s, Menu::Edit, {}, [this] { askForMatrix(); }, needsFile});
    actions.add(this, {u"matrix.uses"_s, u"Find a value in all workflows…"_s, Menu::Edit, {}, askForUses});
    const QString save =
        m_context.live.project()->hasCheckout() ? u"Save the edits"_s : u"Save the edits as a patch…"_s;
    actions.add(this,
                {u"edits.save"_s, save, Menu::File, QKeySequence::Save, [this] { m_session.save(); }, needsEdits});
    if (m_context.live.project()->hasCheckout())
        actions.add(this,
                    {u"edits.patch"_s,
                     u"Save the edits as a patch…"_s,
                     Menu::File,
                     {},
                     [this] { m_session.savePatch(); },
                     needsEdits});
    actions.add(this,
                {u"edits.copy"_s,
                 u"Copy the edits as a patch"_s,
                 Menu::File,
                 {},
                 [this] { m_session.copyPatch(); },
                 needsEdits});
    actions.add(
        this,
        {u"edits.discard"_s, u"Discard the edits"_s, Menu::File, {}, [this] { m_session.discard(); }, needsEdits});
}

void MatrixEditor::addHeaderButtons()
{
    const Actions& actions = m_context.actions;
    const QString save = m_context.live.project()->hasCheckout() ? u"Save"_s : u"Save patch…"_s;
    m_buttons = widgetOf(rowOf({new Button(actions.find(u"undo.undo"_s)),
                                new Button(actions.find(u"edits.copy"_s), Button::Kind::Secondary, u"Copy patch"_s),
                                new Button(actions.find(u"edits.save"_s), Button::Kind::Primary, save)}));
    m_screen.header().addPill(m_unsaved);
    m_screen.header().addButton(m_buttons);
}

void MatrixEditor::setEditing(bool editing)
{
    if (editing) {
        m_context.selection.go([](Place& place) {
            place = {.workflow = place.workflow, .fileOnly = true, .tab = Tab::Grid, .node = place.node};
        });
    }
    m_isEditing = editing;
    const auto adjust = [this](const Grid&, const GridCell& cell, CellLook& look) {
        const PlanPtr& plan = m_screen.shown().plan();
        look.isNew = m_tab.choice() && std::ranges::any_of(cell.instances, [&](InstanceId instance) {
                         return m_effects->isAdded(plan->instances[instance].key);
                     });
        if (cell.mark == GridCell::Mark::Excluded && m_target)
            look.detail = u"click to bring back"_s;
    };
    const auto activate = [this](const Grid& grid, const GridCell& cell) { toggle(grid, cell); };
    m_tab.setEditing(editing ? std::optional(GridView::Editing{activate, adjust}) : std::nullopt);
    refresh();
    m_context.actions.refresh();
}

void MatrixEditor::refresh()
{
    const bool hasEdits = !m_session.unsaved().isEmpty();
    const bool isInView = m_isEditing && m_context.selection.place().tab == Tab::Grid;
    m_unsaved->set(hasEdits ? u"edited, not saved"_s : QString(), Tone::Warning);
    m_buttons->setVisible(isInView || hasEdits);
    m_above->setVisible(m_isEditing);
    m_below->setVisible(m_isEditing);
    m_saveProblem->set(Tone::Bad, u"Not saved"_s, m_session.saveProblem(), u"Your edits are still here."_s);
    m_saveProblem->setSteps({{u"Copy patch"_s, [this] { m_session.copyPatch(); }},
                             {u"Discard the edits"_s, [this] { m_session.discard(); }}});
    m_saveProblem->setVisible(!m_session.saveProblem().isEmpty());
    if (std::exchange(m_showsDiff, isInView) != isInView)
        m_screen.setSidePanel(isInView ? m_diff : nullptr);
    if (!isInView)
        return;
    showTarget();

    const PlanPtr& plan = m_screen.shown().plan();
    const std::optional<NodeId> awaited = plan && m_tab.choice() ? plan->findNode(m_awaitedJob) : std::nullopt;
    if (awaited && plan->nodes[*awaited].job->matrix) {
        m_context.selection.select(std::exchange(m_awaitedJob, {}));
        m_tab.followSelection();
    }
}

void MatrixEditor::showTarget()
{
    const PlanPtr plan = m_screen.shown().plan();
    const GridChoice* choice = m_tab.choice();
    const bool isInferred = choice && choice->grid && plan->grids[*choice->grid].kind == Grid::Kind::Inferred;
    m_target = choice && !isInferred ? editTargetOf(*plan, choice->node) : std::nullopt;
    if (m_target)
        m_context.live.needPlan(m_target->path);
    const WorkflowPtr file = m_target ? m_session.file(m_target->path) : nullptr;
    const Value matrix = file ? writtenMatrix(*file, m_target->site) : Value();
    if (matrix.members().empty())
        m_target.reset();
    m_axes->setVisible(m_target.has_value());
    m_origin->setVisible(!m_target || file->isGenerated);
    const NextStep giveMatrix{u"Give a job a matrix…"_s, [this] { askForMatrix(); }};
    const NextStep goThere{u"Go to its source"_s, [this] { showSource(); }};
    if (!m_target) {
        const QString why = !choice ? u"No job here has a matrix yet."_s
            : isInferred            ? u"These are separate jobs, each written out: there is no matrix to edit."_s
                                    : u"These values are computed, or written in a file that is not open."_s;
        m_origin->set(Tone::Accent, {}, why);
        return m_origin->setSteps(choice ? std::vector{goThere, giveMatrix} : std::vector{giveMatrix});
    }
    m_origin->set(Tone::Warning, {}, generatedWarning(*file));
    m_origin->setSteps({});

    const Value saved = writtenMatrix(*m_session.savedFile(m_target->path), m_target->site);
    const JobDefinition* job = m_target->site.json.isEmpty() ? file->job(m_target->site.job) : nullptr;
    m_axes->setContent({matrix, saved, job && job->strategy ? literalValue(*job->strategy) : Value()});
}

void MatrixEditor::showSource()
{
    const GridChoice* choice = m_tab.choice();
    if (!choice)
        return;
    const Plan& plan = *m_screen.shown().plan();
    const PlanNode& own = plan.nodes[choice->node];
    const PlanNode& node = plan.nodes[plan.findNode(own.decidedBy).value_or(choice->node)];
    if (node.job) {
        const YamlNode* place = node.job->matrix ? node.job->matrix : node.job->key;
        m_context.selection.showSource(node.file->key.display(), node.file->source().lineAt(place->range.begin));
    }
}

void MatrixEditor::showNotice(Tone tone, const QString& text, const std::vector<NextStep>& steps)
{
    m_notice->set(tone, {}, text);
    m_notice->setSteps(steps);
    m_notice->show();
}

void MatrixEditor::apply(const EditTarget& target, const MatrixEdit& change)
{
    const WorkflowPtr before = m_session.file(target.path);
    if (!before)
        return;
    const auto edited = attempt([&] { return applyEdit(*before, target.site, change); });
    if (!edited)
        return showNotice(Tone::Bad, edited.failure().message);
    if (edited->file->bytes() == before->bytes())
        return;
    m_session.change(u"Edit the matrix"_s, {edited->file});
    if (!edited->otherJobs.isEmpty())
        showNotice(Tone::Warning, u"Through an anchor, this also changes %1."_s.arg(listed(edited->otherJobs, 8)));
    else if (m_session.file(target.path) != before)
        offerElsewhere(target, *before, change);
}

void MatrixEditor::offerElsewhere(const EditTarget& target, const Workflow& before, const MatrixEdit& change)
{
    const QString axis = axisOfEdit(change);
    const QStringList jobs = jobsWithSameAxis(before, target.site, axis);
    if (jobs.isEmpty())
        return;
    const auto applyThere = [this, path = target.path, jobs, change] {
        const auto file = attempt([&] {
            WorkflowPtr edited = m_session.file(path);
            for (const QString& job : jobs)
                edited = applyEdit(*edited, {job}, change).file;
            return edited;
        });
        if (file)
            m_session.change(u"Edit the matrices"_s, {*file});
        else
            showNotice(Tone::Bad, file.failure().message);
    };
    showNotice(Tone::Warning, u"%1 had the same %2 axis."_s.arg(listed(jobs), axis),
               {{u"Apply the edit there too"_s, applyThere}});
}

void MatrixEditor::toggle(const Grid& grid, const GridCell& cell)
{
    const WorkflowPtr file = m_target ? m_session.file(m_target->path) : nullptr;
    if (!file)
        return;
    const Value::Members values = writtenValuesOf(grid, cell, writtenMatrix(*file, m_target->site));
    const bool isExcluded = cell.mark == GridCell::Mark::Excluded;
    apply(EditTarget(*m_target), isExcluded ? MatrixEdit(edit::Restore{values}) : edit::Exclude{values});
}

void MatrixEditor::askForMatrix()
{
    const WorkflowPtr file = m_session.file(m_context.selection.place().workflow);
    if (!file)
        return;
    auto* jobs = new QComboBox;
    for (const JobDefinition& job : file->jobs) {
        if (!job.matrix)
            jobs->addItem(job.id);
    }
    jobs->setCurrentText(m_context.selection.place().node);
    const auto add = [this, jobs, path = file->key.path](const QStringList& texts) {
        setEditing(true);
        m_awaitedJob = jobs->currentText();
        apply({path, {m_awaitedJob}}, edit::AddAxis{texts[0], splitAtCommas(texts[1])});
    };
    Dialog* dialog = askForTexts(&m_screen, u"Give a job a matrix"_s, {},
                                 {{u"First axis"_s}, {u"Values, with commas between"_s}}, u"Add"_s, add);
    dialog->body()->addWidget(captioned(u"Job"_s, jobs));
}

void MatrixEditor::showUses(const QString& value, const QString& axis)
{
    setEditing(m_session.file(m_context.selection.place().workflow) != nullptr);
    (new UsesDialog(&m_screen, m_context, m_session, value, axis))->open();
}

} // namespace signalbox
