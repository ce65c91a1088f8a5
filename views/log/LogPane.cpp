#include "views/log/LogPane.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "model/project/live/LiveProject.h"
#include "views/log/RunFailures.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

namespace signalbox {
namespace {

QString describeRunnerChanges(const std::vector<RunnerChange>& changes)
{
    QStringList parts;
    const auto orNone = [](const QString& value) { return value.isEmpty() ? u"none"_s : value; };
    for (const auto& [name, before, now] : changes)
        parts << u"%1: %2 → %3"_s.arg(name, orNone(before), orNone(now));
    return parts.isEmpty() ? u"The runner and its image are the same."_s : parts.join(u" · "_s);
}

} // namespace

LogPane::LogPane(const Context& context, Shown& shown)
    : LogReader(context.actions)
    , m_context(context)
    , m_shown(shown)
    , m_failures(new RunFailures(context, shown, *this))
    , m_comparisonNotice(new Banner)
{
    QAction* compare = context.actions.add(this,
                                           {u"log.compare"_s, u"Compare with last pass"_s, Menu::View,
                                            Qt::CTRL | Qt::Key_D, [this] { toggleComparison(); },
                                            [this] { return log() ? QString() : u"No log is open."_s; },
                                            [this] { return m_isComparing; }});
    addButton(new Button(compare));
    addButton(new Button(u"Open on GitHub"_s, Button::Kind::Secondary,
                         [this] { m_context.desktop.openLink(m_job ? m_job->url : QString()); }));
    addButton(symbolButton(Symbol::Close, u"Close the log"_s,
                           [this] { m_context.selection.go([](Place& place) { place.logOpen = false; }); }));
    addNotice(m_comparisonNotice);
    m_comparisonNotice->hide();

    m_retry.setSingleShot(true);
    m_retry.setInterval(std::chrono::seconds(3));
    connect(&m_retry, &QTimer::timeout, this, &LogPane::load);
    connect(this, &LogReader::said, &context.desktop, &Desktop::say);
    connect(&context.selection, &Selection::changed, this, &LogPane::follow);
    connect(&shown, &Shown::changed, this, &LogPane::follow);
    connect(&context.live, &LiveProject::refreshRequested, this, [this] {
        if (m_job && hasEnded(m_job->status()) && !log() && !m_loading.isRunning())
            load();
    });
    connect(&shown, &Shown::ticked, this, [this] {
        if (m_job && !hasEnded(m_job->status()))
            showSteps();
    });
}

void LogPane::follow()
{
    const Place& place = m_context.selection.place();
    const BoundRow* row = place.logOpen && place.job && m_shown.run() ? m_shown.run()->findRow(*place.job) : nullptr;
    const std::optional<Job> before = std::exchange(m_job, row ? std::optional(row->job) : std::nullopt);
    if (row)
        m_failures->refresh();
    const bool isSameJob = before && m_job && before->id == m_job->id;
    if (before == m_job || (isSameJob && hasEnded(before->status()) && hasEnded(m_job->status())))
        return;
    m_loading.cancel();
    m_retry.stop();
    endComparison();
    setLog(nullptr);
    if (!m_job)
        return state().showLoading(u"Loading the job"_s);
    if (!hasEnded(m_job->status()))
        return showSteps();
    // A log can lag its job's end by some seconds.
    const bool hasJustEnded =
        isSameJob || (m_job->completedAt && m_context.live.project()->now() - *m_job->completedAt < Duration(60));
    m_retriesLeft = hasJustEnded ? 20 : 0;
    state().showLoading(u"Loading the log"_s);
    load();
}

void LogPane::load()
{
    const auto work = [this, project = m_context.live.project(), job = *m_job](const TaskContext& context) {
        const Access access{context.stop};
        qint64 reported = 0;
        const auto progress = [&](qint64 received, qint64) {
            if (constexpr qint64 step = 2'000'000; received / step > std::exchange(reported, received) / step)
                context.post([this, received] { state().showLoading(u"Loading the log"_s, formatBytes(received)); });
        };
        const Result<LogPtr> log = attempt([&] { return openJobLog(*project, job, access, progress); });
        if (!log) {
            return Loaded{Missing{log.failure(), annotationsIfAny(*project, job, access)},
                          causeOfJob(*project, job, nullptr, access)};
        }
        context.post([this, log = *log] { setLog(log); });
        return Loaded{std::nullopt, causeOfJob(*project, job, log->get(), access)};
    };
    m_loading.start(work, [this](const Result<Loaded>& loaded) {
        if (!loaded)
            return m_context.desktop.say(loaded.failure().message);
        setCause(loaded->cause);
        if (loaded->missing)
            showMissing(*loaded->missing);
    });
}

QBoxLayout* LogPane::showInstead(const QString& title, const QString& text)
{
    QBoxLayout* column = showInPlaceOfLines();
    column->addWidget(new Label(title, Font::Strong));
    column->addWidget(paragraph(text, Tone::Muted));
    return column;
}

void LogPane::showSteps()
{
    QBoxLayout* column = showInstead(u"%1 is %2"_s.arg(m_job->name, statusName(m_job->status())),
                                     u"GitHub hands out a log when its job has ended. It will open here by itself."_s);
    const Time now = m_context.live.project()->now();
    for (const Step& step : m_job->steps) {
        const Entry entry = stepEntry(step, now);
        column->addLayout(rowOf({new StatusMark(*entry.status), new Label(entry.title),
                                 new Label(entry.detail, Font::Small, Tone::Muted), nullptr}));
    }
}

void LogPane::showMissing(const Missing& missing)
{
    const Failure& failure = missing.failure;
    const bool hasExpired = failure.kind == Failure::Kind::Gone;
    if (!hasExpired && failure.kind != Failure::Kind::NotFound)
        return state().showFailure(failure, m_context.stepsAfter(failure, [this] { load(); }));
    if (!hasExpired && m_retriesLeft-- > 0)
        m_retry.start();
    QBoxLayout* column = showInstead(hasExpired ? u"The log has expired"_s : u"This job has no log"_s, failure.message);
    for (const Annotation& annotation : missing.annotations) {
        const Tone tone = annotation.level == "failure"_L1 ? Tone::Bad : Tone::Warning;
        column->addWidget(new Banner(
            tone, annotation.title.isEmpty() ? capitalised(annotation.level) : annotation.title, annotation.message));
    }
}

void LogPane::toggleComparison()
{
    if (m_isComparing)
        return endComparison();
    m_isComparing = true;
    m_comparisonNotice->set(Tone::Accent, {}, u"Comparing with the last pass…"_s);
    m_comparisonNotice->setSteps({{u"Show all lines"_s, [this] { endComparison(); }}});
    m_comparisonNotice->show();
    const auto work = [project = m_context.live.project(), workflow = m_shown.run()->run.workflowId, job = *m_job,
                       log = log()](const TaskContext& context) {
        return compareWithLastPass(*project, workflow, job, *log, {context.stop});
    };
    m_comparing.start(work, [this](const Result<LastPassComparison>& comparison) { showComparison(comparison); });
}

void LogPane::showComparison(const Result<LastPassComparison>& comparison)
{
    if (!comparison)
        return m_comparisonNotice->set(Tone::Warning, u"Nothing to compare with"_s, comparison.failure().message);
    const PastJob& pass = comparison->pass;
    const QString title = u"%1 that the pass in run %2 lacks (%3, %4)"_s.arg(
        counted(std::ssize(comparison->newLines), u"line"_s), QString::number(pass.runNumber), pass.branch,
        formatAgo(pass.startedAt, m_context.live.project()->now()));
    m_comparisonNotice->set(Tone::Accent, title, describeRunnerChanges(comparison->runnerChanges));
    const auto openPass = [this, pass] { m_context.selection.showJob({}, pass.run, pass.id, pass.attempt); };
    m_comparisonNotice->setSteps({{u"Open the pass"_s, openPass}, {u"Show all lines"_s, [this] { endComparison(); }}});
    setComparison(std::make_shared<const std::vector<LineNumber>>(comparison->newLines));
}

void LogPane::endComparison()
{
    m_comparing.cancel();
    m_comparisonNotice->hide();
    if (std::exchange(m_isComparing, false))
        setComparison(nullptr);
}

} // namespace signalbox
