#include "views/log/RunFailures.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/log/LogReader.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Layouts.h"

namespace signalbox {
namespace {

/// Gives a dialog a scrolling body, and returns the column in it.
QBoxLayout* scrollingBody(Dialog& dialog)
{
    QBoxLayout* column = columnOf({}, 4);
    column->setAlignment(Qt::AlignTop);
    QScrollArea* area = scrolling(widgetOf(column));
    area->setMinimumSize(680, 340);
    dialog.body()->addWidget(area);
    dialog.addButton(u"Close"_s);
    return column;
}

} // namespace

RunFailures::RunFailures(const Context& context, Shown& shown, LogReader& reader)
    : QObject(&reader)
    , m_context(context)
    , m_shown(shown)
    , m_reader(reader)
    , m_summary(new Button(QString(), Button::Kind::Link, [this] { showGroups(); }))
{
    reader.addSummary(m_summary);
    m_summary->hide();
    const auto needsFailures = [this] {
        return failedJobs().empty() ? u"No job of this run has failed."_s : QString();
    };
    Actions& actions = context.actions;
    actions.add(this, {u"failure.next"_s, u"Next failure"_s, Menu::Go, Qt::Key_F8, [this] { step(1); }, needsFailures});
    actions.add(this,
                {u"failure.previous"_s, u"Previous failure"_s, Menu::Go, Qt::SHIFT | Qt::Key_F8, [this] { step(-1); },
                 needsFailures});
    actions.add(this,
                {u"failure.search"_s, u"Search all failed jobs…"_s, Menu::Edit, Qt::CTRL | Qt::SHIFT | Qt::Key_F,
                 [this] { searchAll(); },
                 [this, needsFailures] {
                     return m_reader.query().text.isEmpty() ? u"Type in the log's search field first."_s
                                                            : needsFailures();
                 }});
    reader.addSearchTool(new Button(actions.find(u"failure.search"_s), Button::Kind::Secondary, u"All failed jobs"_s));
    reader.addToMenu(u"failure.next"_s);
    reader.addToMenu(u"failure.previous"_s);
}

std::vector<Job> RunFailures::failedJobs() const
{
    std::vector<Job> jobs;
    if (m_shown.run()) {
        for (const BoundRow& row : m_shown.run()->rows) {
            if (row.job.status() == Status::Failed && !row.job.isOtherCheck())
                jobs.push_back(row.job);
        }
    }
    return jobs;
}

void RunFailures::refresh()
{
    std::vector<Job> failed = failedJobs();
    if (failed != m_grouped) {
        m_grouped = failed;
        m_groups.clear();
        m_grouping.cancel();
        const auto group = [project = m_context.live.project(), failed](const TaskContext& context) {
            return groupByCause(*project, failed, Access{context.stop}.background());
        };
        if (failed.size() > 1) {
            m_grouping.start(group, [this](const Result<std::vector<FailureGroup>>& groups) {
                m_groups = groups ? *groups : std::vector<FailureGroup>();
                showSummary();
            });
        }
    }
    showSummary();
}

void RunFailures::showSummary()
{
    const auto known =
        std::ranges::count_if(m_groups, [](const FailureGroup& group) { return group.cause.has_value(); });
    const QString causes = known == 1 ? u"one cause"_s : counted(known, u"cause"_s);
    m_summary->setLabel(u"%1, %2%3"_s.arg(counted(std::ssize(m_grouped), u"failed job"_s), causes,
                                          known < std::ssize(m_groups) ? u" known"_s : QString()));
    m_summary->setVisible(!m_groups.empty());
}

void RunFailures::showGroups()
{
    auto* dialog = new Dialog(&m_reader, u"Failures by cause"_s, u"F8 and Shift+F8 step through them in this order."_s);
    QBoxLayout* column = scrollingBody(*dialog);
    for (const auto& [cause, jobs] : m_groups) {
        const QString count = counted(std::ssize(jobs), u"job"_s);
        column->addWidget(new Label(u"%1: %2"_s.arg(count, cause ? cause->label : u"no log to tell"_s), Font::Strong));
        if (cause)
            column->addWidget(new Label(cause->text, Font::Mono, Tone::Bad));
        for (const Job& job : jobs) {
            const auto choose = [this, dialog, job] {
                dialog->close();
                open(job);
            };
            column->addWidget(new Button(job.name, Button::Kind::Link, choose), 0, Qt::AlignLeft);
        }
        column->addSpacing(12);
    }
    dialog->open();
}

void RunFailures::step(int direction)
{
    std::vector<Job> order = failedJobs();
    if (!m_groups.empty() && order == m_grouped) {
        order.clear();
        for (const FailureGroup& group : m_groups)
            order.insert(order.end(), group.jobs.begin(), group.jobs.end());
    }
    const Place& place = m_context.selection.place();
    const qint64 count = std::ssize(order);
    const qint64 at = std::ranges::find(order, place.job.value_or(JobId()), &Job::id) - order.begin();
    if (at == count)
        open(direction > 0 ? order.front() : order.back());
    else
        open(order[(at + (place.logOpen ? direction : 0) + count) % count]);
}

void RunFailures::searchAll()
{
    const SearchQuery query = m_reader.query();
    const std::vector<Job> jobs = failedJobs();
    auto* dialog = new Dialog(&m_reader, u"Search all failed jobs"_s, u"Lines that match “%1”"_s.arg(query.text));
    auto* progress = new Label({}, Font::Small, Tone::Muted);
    dialog->body()->addWidget(progress);
    QBoxLayout* column = scrollingBody(*dialog);
    connect(dialog, &QDialog::finished, this, [this] { m_searching.cancel(); });
    const auto add = [this, dialog, column](const JobMatches& found) {
        const auto choose = [this, dialog, job = found.job] {
            dialog->close();
            open(job);
        };
        const QString count = found.count ? counted(*found.count, u"line"_s) : u"no log"_s;
        column->addLayout(rowOf({new Button(found.job.name, Button::Kind::Link, choose), nullptr, new Label(count)}));
        column->addWidget(
            new Label(found.count ? found.sample : found.count.failure().message, Font::Mono, Tone::Muted));
    };
    const QString all = counted(std::ssize(jobs), u"job"_s);
    progress->setText(u"Searching %1…"_s.arg(all));
    const auto search = [project = m_context.live.project(), query, jobs, add](const TaskContext& context) {
        const LogSearch compiled(query);
        qint64 matching = 0;
        for (const Job& job : jobs) {
            const JobMatches found = searchJobLog(*project, job, compiled, {context.stop});
            matching += found.count && *found.count > 0 ? 1 : 0;
            if (!found.count || *found.count > 0)
                context.post([add, found] { add(found); });
        }
        return matching;
    };
    m_searching.start(search, [progress, all](const Result<qint64>& matching) {
        progress->setText(matching ? u"Found in %1 of %2."_s.arg(formatCount(*matching), all)
                                   : matching.failure().message);
    });
    dialog->open();
}

void RunFailures::open(const Job& job)
{
    const Place place = m_context.selection.place();
    m_context.selection.showJob(place.workflow, job.runId, job.id, place.attempt);
}

} // namespace signalbox
