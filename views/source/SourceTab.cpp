#include "views/source/SourceTab.h"

#include "model/base/Text.h"
#include "views/source/SourceView.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QComboBox>

namespace signalbox {

SourceTab::SourceTab(const Context& context, const Shown& shown)
    : Surface(&Colors::well)
    , m_context(context)
    , m_shown(shown)
    , m_fileChoice(new QComboBox)
    , m_version(new Label({}, Font::Small, Tone::Muted))
    , m_view(new SourceView)
    , m_problem(new Banner)
{
    m_fileChoice->setAccessibleName(u"File"_s);
    m_fileChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_fileChoice->setMinimumWidth(160);
    m_fileChoice->setMaximumWidth(420);
    QWidget* bar =
        widgetOf(rowOf({m_fileChoice, m_version, nullptr}, 12, {theme::pageMargin, 10, theme::pageMargin, 6}));
    m_problemArea = widgetOf(columnOf({m_problem}, 0, {theme::gap, 4, theme::gap, theme::gap}));
    m_state = new StateView(widgetOf(columnOf({bar, m_view, m_problemArea}, 0)));
    setLayout(columnOf({m_state}));
    setFocusProxy(m_view);

    connect(&shown, &Shown::changed, this, &SourceTab::refresh);
    connect(&context.selection, &Selection::changed, this, &SourceTab::refresh);
    connect(&shown, &Shown::filterChanged, this, [this] { seek(false); });
    connect(&shown, &Shown::filterEntered, this, [this] { seek(true); });
    connect(m_view, &SourceView::lineChosen, this, &SourceTab::selectAt);
    connect(m_fileChoice, &QComboBox::activated, this,
            [this](int index) { m_context.selection.showSource(m_files.at(index)->key.display(), 1); });
}

void SourceTab::showEvent(QShowEvent*)
{
    refresh();
}

void SourceTab::refresh()
{
    if (!isVisible() || !m_shown.plan())
        return;
    if (!m_shown.plan()->workflow)
        return m_state->showEmpty(u"No file"_s, u"This run's workflow file could not be had, or it has none."_s);
    m_state->showContent();
    const bool isNewPlan = std::exchange(m_plan, m_shown.plan()) != m_shown.plan();
    if (isNewPlan)
        listFiles();

    const Place& place = m_context.selection.place();
    const std::optional<NodeId> selected = m_shown.selected(place).node;
    const PlanNode* node = selected && m_plan->nodes[*selected].job ? &m_plan->nodes[*selected] : nullptr;
    std::pair asked(place.sourceFile, place.sourceLine);
    if (place.sourceLine == 0 && node)
        asked = {node->file->key.display(), node->file->source().lineAt(node->job->key->range.begin)};

    const int index = std::max(m_fileChoice->findText(asked.first), 0);
    const WorkflowPtr& file = m_files.at(index);
    const bool isNewFile = !m_view->file() || m_view->file()->key != file->key;
    m_fileChoice->setCurrentIndex(index);
    m_fileChoice->setToolTip(plainTooltip(m_fileChoice->currentText()));
    if (isNewPlan || isNewFile) {
        std::vector<Problem> problems;
        std::ranges::copy_if(m_plan->problems, std::back_inserter(problems),
                             [name = file->key.display()](const Problem& problem) { return problem.path == name; });
        m_view->setFile(file, std::move(problems));
    }
    if ((std::exchange(m_asked, asked) != asked || isNewFile) && asked.second > 0)
        m_view->goToLine(asked.second);
    m_view->setMarked(node && node->file == file ? std::optional(node->job->range()) : std::nullopt);

    const QString problems = m_view->problemsAt(m_view->line());
    m_problem->set(problems.startsWith(u"Error") ? Tone::Bad : Tone::Warning, {}, problems);
    m_problemArea->setVisible(!problems.isEmpty());
}

void SourceTab::listFiles()
{
    std::vector<WorkflowPtr> files{m_plan->workflow};
    QStringList names{m_plan->workflow->key.display()};
    for (const PlanNode& node : m_plan->nodes) {
        if (node.callee && !names.contains(node.callee->key.display())) {
            files.push_back(node.callee);
            names << node.callee->key.display();
        }
    }
    if (std::exchange(m_files, files) != files) {
        m_fileChoice->clear();
        m_fileChoice->addItems(names);
    }
    const QString called =
        files.size() > 1 ? u" · calls "_s + counted(std::ssize(files) - 1, u"other file"_s) : QString();
    m_version->setText((m_shown.run() ? u"at commit "_s + m_shown.run()->run.sha.left(7) : u"as it is now"_s) + called);
}

void SourceTab::seek(bool onward)
{
    const QString sought = m_shown.filter().trimmed();
    m_view->setSought(sought);
    if (m_view->isVisible() && !sought.isEmpty() && !m_view->goToSought(onward))
        m_context.desktop.say(u"“%1” is not in this file"_s.arg(sought));
}

void SourceTab::selectAt(int line)
{
    const WorkflowPtr file = m_view->file();
    const Source& source = file->source();
    const ByteRange text = source.line(std::min(line, source.lineCount()));
    const JobDefinition* job =
        file->jobAt(text.begin + (source.slice(text).size() - source.slice(text).trimmed().size()));
    if (!job)
        job = file->jobAt(text.begin);

    // A called file's job stands once for each call: stay within the call that is selected.
    const QString present = m_context.selection.place().node;
    QString best;
    qsizetype longestShared = -1;
    for (const PlanNode& node : m_plan->nodes) {
        const qsizetype shared = std::ranges::mismatch(node.path, present).in1 - node.path.begin();
        if (job && node.job == job && std::exchange(longestShared, std::max(longestShared, shared)) < shared)
            best = node.path;
    }
    m_context.selection.amend([&](Place& place) {
        if (!best.isEmpty() && best != place.node) {
            place.clearJob();
            place.node = best;
        }
        place.sourceFile = file->key.display();
        place.sourceLine = line;
    });
}

} // namespace signalbox
