#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"
#include "model/base/Task.h"

#include <map>

namespace signalbox {
namespace {

Json runAsJson(const BoundRun& bound)
{
    Json criticalPath = Json::array();
    for (const RowId row : bound.criticalPath)
        criticalPath.push_back(raw(bound.rows[row].job.id));
    Json jobs = Json::array();
    for (const BoundRow& row : bound.rows) {
        const Job& job = row.job;
        const bool isPlaced = row.node && bound.plan->nodes[*row.node].job;
        jobs.push_back({{"id", raw(job.id)},
                        {"name", job.name},
                        {"job", isPlaced ? Json(bound.plan->nodes[*row.node].path) : Json()},
                        {"matrix", toJson(row.matrix)},
                        {"status", orNull(job.statusText)},
                        {"conclusion", orNull(job.conclusionText)},
                        {"runner_name", orNull(job.runnerName)},
                        {"carried_over", job.isCarriedOver()},
                        {"passed_on_rerun", row.passedOnRerun}});
    }
    return {{"id", raw(bound.run.id)},
            {"attempt", bound.run.attempt},
            {"status", orNull(bound.run.statusText)},
            {"conclusion", orNull(bound.run.conclusionText)},
            {"critical_path", criticalPath},
            {"jobs", jobs}};
}

/// "running: 31 passed, 1 failed".
QString tallyOf(const RunWithJobs& run)
{
    std::map<Status, int> counts;
    for (const Job& job : run.jobs)
        counts[job.status()] += job.attempt == run.run.attempt;
    QStringList parts;
    for (const auto& [status, count] : counts) {
        if (count > 0)
            parts << formatCount(count) + u' ' + statusName(status);
    }
    return statusName(run.run.status()) + u": "_s + (parts.isEmpty() ? u"no jobs"_s : parts.join(u", "));
}

QString remarkOn(const BoundRow& row, bool hasFile)
{
    QStringList remarks;
    if (row.job.isCarriedOver())
        remarks << u"carried over"_s;
    if (row.passedOnRerun)
        remarks << u"passed on re-run"_s;
    if (row.fit == BoundRow::Fit::Ambiguous)
        remarks << u"fits several places in the file"_s;
    if (row.fit == BoundRow::Fit::Unmatched && hasFile)
        remarks << u"not found in the file"_s;
    if (row.fit == BoundRow::Fit::OtherCheck)
        remarks << u"a check, not a job"_s;
    return remarks.join(u", ");
}

void printRun(const RunWithJobs& source, const BoundRun& bound, Time now)
{
    const Run& run = bound.run;
    const WorkflowPtr& file = bound.plan->workflow;
    printLine(u"%1, run %2, attempt %3, on %4 (%5)"_s.arg(file ? file->title() : run.name, QString::number(run.number),
                                                          QString::number(run.attempt), run.branch, run.sha.left(7)));
    printLine(tallyOf(source));
    printLine();
    QList<QStringList> table{{u"STATUS"_s, u"ID"_s, u"JOB"_s, u"TIME"_s, u"RUNNER"_s}};
    for (const BoundRow& row : bound.rows) {
        const std::optional<Duration> took = row.job.duration(now);
        table.append({statusName(row.job.status()), QString::number(raw(row.job.id)), row.job.name,
                      took ? formatDuration(*took) : QString(), row.job.runnerName, remarkOn(row, file != nullptr)});
    }
    printTable(table);

    QStringList path;
    for (const RowId row : bound.criticalPath)
        path << bound.rows[row].job.name;
    if (!path.isEmpty())
        printLine(u"\nCritical path: "_s + path.join(u" → "));
}

class RunCommand : public Command {
public:
    const char* summary() const override { return "Show a run's jobs in their places in its workflow"; }

    void declare(Arguments& arguments) override
    {
        arguments.text("OWNER/REPO", m_repository, "The repository, or the URL of a run");
        arguments.text("RUN_ID", m_run, "The number in the run's URL (in the demo, by default the run in progress)");
        arguments.number("--attempt", m_attempt, "Which attempt (default: the latest)",
                         std::numeric_limits<int>::max());
        arguments.flag("--watch", m_watch, "Wait for the run to end");
        arguments.number("--interval", m_interval, "Seconds between polls (default: 10)", mostSecondsBetweenPolls);
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const ProjectPtr project = openRepository(m_repository, makeServices(options));
        const RunId id = chosenRun(*project, options.demo && m_run.isEmpty() ? m_repository : m_run);
        std::optional<int> attempt = project->target().attempt;
        if (m_attempt)
            attempt = static_cast<int>(*m_attempt);

        RunWithJobs loaded = project->runs().load(id, attempt, {});
        if (m_watch && !options.offline)
            watch(*project, loaded, attempt);
        const RunPlan plan = project->runs().plan(loaded, {});
        if (plan.failure)
            printMessage(u"The jobs are shown without their workflow file. "_s + plan.failure->message);
        const BoundRun bound = bindRun(*plan.plan, loaded.run, loaded.jobs);
        if (options.wantsJson())
            printJson(runAsJson(bound));
        else
            printRun(loaded, bound, project->now());

        const Status status = bound.run.status();
        const bool endedBadly = status == Status::Failed || status == Status::Cancelled;
        return endedBadly || (m_watch && !bound.run.isCompleted()) ? ExitStatus::BadNews : ExitStatus::Fine;
    }

private:
    static RunId chosenRun(Project& project, const QString& text)
    {
        if (const qint64 number = text.toLongLong(); number > 0)
            return RunId(number);
        if (text.isEmpty() && project.target().run)
            return *project.target().run;
        if (text.isEmpty() && project.services().isDemo) {
            for (const Run& run : project.runs().list({}, Remote::largestPage, {})) {
                if (run.path == project.target().workflow)
                    return run.id;
            }
        }
        throw Failure(Failure::Kind::BadInput, u"RUN_ID must be the number in the run's URL."_s);
    }

    /// Sits out a spent quota, and an outage of some minutes.
    void watch(Project& project, RunWithJobs& loaded, std::optional<int> attemptNumber) const
    {
        constexpr int mostFailuresInARow = 10;
        const Duration interval(m_interval.value_or(10));
        QString said;
        const auto say = [&](const QString& message) {
            if (std::exchange(said, message) != message)
                printMessage(message);
        };
        Time seenAt = project.now();
        for (int failures = 0; activityOf(loaded, seenAt, project.now()) != RunActivity::Over;) {
            if (failures == 0)
                say(tallyOf(loaded));
            const std::optional<Time> resumesAt = project.remote().state().backgroundResumesAt;
            sleepFor(resumesAt ? std::max(interval, *resumesAt - project.now()) : interval * (1 + failures), {});
            Result<RunWithJobs> next = attempt([&] { return project.runs().load(loaded.run.id, attemptNumber, {}); });
            if (next) {
                seenAt = loaded == *next ? seenAt : project.now();
                loaded = std::move(*next);
                failures = 0;
                continue;
            }
            const Failure& failure = next.failure();
            const bool mayPass =
                failure.kind == Failure::Kind::Unreachable || failure.kind == Failure::Kind::RateLimited;
            if (!mayPass || ++failures == mostFailuresInARow)
                throw Failure(failure);
            say(failure.message);
        }
        if (!loaded.run.isCompleted())
            say(u"GitHub has not ended this run, though its last job ended days ago."_s);
    }

    QString m_repository;
    QString m_run;
    std::optional<qint64> m_attempt;
    std::optional<qint64> m_interval;
    bool m_watch = false;
};

const CommandEntry<RunCommand> runEntry("run");

} // namespace
} // namespace signalbox
