#include "views/inspector/Inspector.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"
#include "views/inspector/ResultStrip.h"
#include "views/widgets/Layouts.h"

#include <QScrollBar>

namespace signalbox {
namespace {

FactGroup annotationFacts(const Result<std::vector<Annotation>>& annotations)
{
    FactGroup group{u"Annotations"_s};
    if (!annotations) {
        if (annotations.failure().kind != Failure::Kind::Offline)
            group.facts.push_back({.text = annotations.failure().message, .tone = Tone::Muted});
        return group;
    }
    for (const Annotation& each : *annotations) {
        const bool isPlaced = each.line > 0 && !each.path.isEmpty() && each.path != u".github";
        const QString place = isPlaced ? u"%1:%2: "_s.arg(each.path, QString::number(each.line)) : QString();
        group.facts.push_back({.text = place + (each.title + u'\n' + each.message).trimmed(),
                               .status = each.level == u"failure" ? Status::Failed : Status::Neutral,
                               .tone = each.level == u"warning" ? Tone::Warning : Tone::Plain});
    }
    return group;
}

} // namespace

Inspector::Inspector(const Context& context, const Shown& shown)
    : Surface(&Colors::panel)
    , m_context(context)
    , m_shown(shown)
    , m_mark(new StatusMark(Status::None, 16))
    , m_title(paragraph({}, Tone::Plain, Font::Subtitle))
    , m_close(symbolButton(Symbol::Close, u"Select nothing"_s, [this] { m_context.selection.select({}); }))
    , m_summary(new FactList)
    , m_notices(columnOf({}, theme::gap, {0, 8, 0, 0}))
    , m_resultsHeading(sectionHeading({}))
    , m_results(new ResultStrip)
    , m_details(new FactList)
{
    setAccessibleName(u"Inspector"_s);
    setMinimumWidth(240);
    auto* title = rowOf({}, 8, {0, 0, 0, 4});
    title->addLayout(columnOf({m_mark, nullptr}, 0, {0, 5, 0, 0}));
    m_title->setContentsMargins(0, 3, 0, 3);
    title->addStrut(26);
    title->addWidget(m_title, 1);
    title->addWidget(m_close, 0, Qt::AlignTop);
    m_resultsHeading->setContentsMargins(0, 14, 0, 2);
    auto* column = columnOf({widgetOf(title), m_summary}, 8, {18, 14, 16, 16});
    column->addLayout(m_notices);
    column->addLayout(columnOf({m_resultsHeading, m_results, m_details, nullptr}), 1);
    m_area = scrolling(widgetOf(column));
    setLayout(columnOf({m_area}));

    connect(&shown, &Shown::changed, this, &Inspector::refresh);
    connect(&shown, &Shown::ticked, this, &Inspector::refresh);
    connect(&context.live, &LiveProject::refreshRequested, this, [this] {
        if (std::exchange(m_annotationsFailed, false)) {
            m_annotatedJob.reset();
            refresh();
        }
    });
    connect(&context.live.watcher(), &RunWatcher::detailsChanged, this, &Inspector::refresh);
    connect(&context.selection, &Selection::changed, this, [this](const Place& now, const Place& before) {
        if (now.node != before.node || now.workflow != before.workflow)
            m_area->verticalScrollBar()->setValue(0);
        refresh();
    });
    connect(m_results, &ResultStrip::opened, this, [this](const PastJob& job) {
        m_context.selection.showJob(m_context.selection.place().workflow, job.run, job.id);
    });
}

void Inspector::addNotice(QWidget* notice)
{
    m_notices->addWidget(notice);
}

void Inspector::showEvent(QShowEvent*)
{
    refresh();
}

void Inspector::refresh()
{
    if (!isVisible() || !m_shown.plan())
        return;
    const Shown::Selected job = m_shown.selected(m_context.selection.place());
    const BoundRunPtr& run = m_shown.run();
    const Facts facts(m_context, m_shown);
    loadAnnotations(job.row);

    m_title->setText(job.node ? m_shown.nameOf(job) : overviewTitle());
    m_close->setVisible(job.node.has_value());
    m_mark->setVisible(run != nullptr);
    if (run)
        m_mark->setStatus(job.instance   ? run->statusOf(*job.instance)
                              : job.node ? run->statusOf(run->plan->nodes[*job.node].instances)
                                         : run->run.status(),
                          job.row && job.row->passedOnRerun);

    std::vector<FactGroup> details = job.node ? facts.details(job) : std::vector<FactGroup>();
    details.insert(details.begin() + std::min<qsizetype>(3, std::ssize(details)), m_annotations);
    m_summary->setGroups(job.node ? std::vector{facts.summary(job)} : facts.overview());
    m_details->setGroups(details);

    const auto results = run && job.instance ? m_context.live.watcher().history()->latestResults(m_shown.nameOf(job))
                                             : std::vector<PastJob>();
    m_results->setResults(results, m_context.live.project()->now());
    m_resultsHeading->setText(results.size() == 1 ? u"Last result"_s : u"Last %1 results"_s.arg(results.size()));
    m_results->setVisible(!results.empty());
    m_resultsHeading->setVisible(!results.empty());
}

QString Inspector::overviewTitle() const
{
    if (m_shown.run())
        return u"Run %1"_s.arg(m_shown.run()->run.number);
    const std::optional<Decision>& trigger = m_shown.plan()->trigger;
    if (!trigger)
        return u"This workflow"_s;
    return !trigger->runs ? u"It may start"_s : *trigger->runs ? u"It would start"_s : u"It would not start"_s;
}

void Inspector::loadAnnotations(const BoundRow* row)
{
    const bool hasAny = row && hasEnded(row->job.status()) && row->job.status() != Status::Skipped;
    const std::optional<JobId> wanted = hasAny ? std::optional(row->job.id) : std::nullopt;
    if (std::exchange(m_annotatedJob, wanted) == wanted)
        return;
    m_annotations = {};
    if (!wanted)
        return m_annotating.cancel();
    m_annotating.start(
        [project = m_context.live.project(), job = row->job](const TaskContext& task) {
            // Passing over jobs with the arrow keys should cost no quota.
            sleepFor(std::chrono::milliseconds(200), task.stop);
            return project->runs().annotations(job, {task.stop});
        },
        [this](const Result<std::vector<Annotation>>& annotations) {
            m_annotationsFailed = !annotations;
            m_annotations = annotationFacts(annotations);
            refresh();
        });
}

} // namespace signalbox
