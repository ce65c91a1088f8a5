#include "model/items/PipelineEntries.h"

#include "model/base/Text.h"
#include "model/run/RunTimes.h"

#include <set>

namespace signalbox {
namespace {

QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

bool isOnlyCalled(const PlanPtr& plan)
{
    return plan && plan->workflow->triggers.size() == 1 && plan->workflow->trigger(u"workflow_call");
}

Entry workflowEntry(const WorkflowEntry& workflow, const BoundRun* watched, Time now)
{
    Entry entry{.key = workflow.path, .title = workflow.title, .status = Status::None};
    const QString problems = workflow.plan ? describeProblems(workflow.plan->problems) : QString();
    const bool isWatched = watched && workflow.latestRun && watched->run.id == workflow.latestRun->id
        && watched->run.attempt >= workflow.latestRun->attempt;
    if (const Run* run = isWatched ? &watched->run : workflow.latestRun ? &*workflow.latestRun : nullptr) {
        const QString when = isWatched && !run->isCompleted() ? u"%1% done"_s.arg(RunTally(*watched).percentDone())
                                                              : formatAgo(run->startedAt, now);
        entry.status = run->status();
        entry.subtitle = dotted({run->event == u"schedule" ? run->event : run->branch, when});
    } else if (!problems.isEmpty()) {
        entry.warns = true;
        entry.subtitle = problems;
    } else if (workflow.listed && !isOnlyCalled(workflow.plan)) {
        entry.subtitle = workflow.listed->isDisabled() ? u"disabled"_s
            : workflow.neverRan                        ? u"never run"_s
                                                       : u"no recent run"_s;
    } else if (workflow.plan) {
        entry.subtitle =
            dotted({counted(std::ssize(workflow.plan->instances), u"job"_s), workflow.path.section(u'/', -1)});
    }
    QStringList lines{workflow.title, workflow.path, entry.subtitle, problems};
    lines.removeDuplicates();
    lines.removeAll(QString());
    entry.tooltip = lines.join(u'\n');
    return entry;
}

void appendGroup(std::vector<Entry>& entries, const QString& heading, const std::vector<Entry>& group)
{
    if (group.empty())
        return;
    entries.push_back(Entry::heading(heading));
    entries.insert(entries.end(), group.begin(), group.end());
}

QString outcomeOf(const BoundRun& run, std::optional<RowId> row)
{
    if (!row)
        return u"absent"_s;
    const Job& job = run.rows[*row].job;
    const auto took = hasEnded(job.status()) ? job.duration({}) : std::nullopt;
    return dotted({statusName(job.status()), took ? formatDuration(*took) : QString()});
}

QString differenceOf(const BoundRun& before, const BoundRun& after, const JobChange& change)
{
    if (change.kind != JobChange::Kind::Slower && change.kind != JobChange::Kind::Faster)
        return {};
    const Duration more = *after.rows[*change.after].job.duration({}) - *before.rows[*change.before].job.duration({});
    return (more.count() > 0 ? u'+' : u'−') + formatDuration(std::chrono::abs(more));
}

} // namespace

bool awaitsFile(const WorkflowEntry& workflow)
{
    return workflow.hasFile && !workflow.plan;
}

QString firstWorkflowToShow(const std::vector<WorkflowEntry>& workflows)
{
    const auto best = std::ranges::max_element(workflows, {}, [](const WorkflowEntry& entry) {
        return std::tuple(entry.hasFile, entry.latestRun ? entry.latestRun->createdAt : Time(),
                          !isOnlyCalled(entry.plan), entry.plan && !entry.plan->roots.empty());
    });
    return best == workflows.end() ? QString() : best->path;
}

std::vector<Entry> workflowEntries(const std::vector<WorkflowEntry>& workflows, const BoundRun* watched, Time now)
{
    std::vector<Entry> started, called, fileless, entries;
    for (const WorkflowEntry& workflow : workflows)
        (!workflow.hasFile                 ? fileless
             : isOnlyCalled(workflow.plan) ? called
                                           : started)
            .push_back(workflowEntry(workflow, watched, now));
    appendGroup(entries, u"Workflows"_s, started);
    appendGroup(entries, u"Called by others"_s, called);
    appendGroup(entries, u"Without a file here"_s, fileless);
    return entries;
}

std::vector<Entry> outlookEntries(const std::vector<WorkflowOutlook>& outlooks,
                                  const std::vector<WorkflowEntry>& workflows)
{
    std::vector<Entry> starting, undecided, idle, entries;
    for (const auto& [plan, chainedFrom] : outlooks) {
        if (isOnlyCalled(plan))
            continue;
        const Decision& trigger = *plan->trigger;
        Entry entry{.key = plan->workflow->key.path, .title = plan->workflow->title(), .subtitle = trigger.reason};
        entry.tooltip = entry.title + u'\n' + trigger.reason;
        entry.status = !trigger.runs ? Status::Pending : *trigger.runs ? Status::Passed : Status::Skipped;
        if (trigger.runs == true)
            entry.subtitle =
                chainedFrom.isEmpty() ? describeDecisions(*plan) : u"after "_s + chainedFrom.section(u'/', -1);
        (!trigger.runs ? undecided : *trigger.runs ? starting : idle).push_back(entry);
    }
    for (const WorkflowEntry& workflow : workflows | std::views::filter(awaitsFile))
        undecided.push_back({workflow.path, workflow.title, u"Select it to fetch its file"_s, Status::Pending});
    appendGroup(entries, u"Would start · %1"_s.arg(starting.size()), starting);
    appendGroup(entries, u"Cannot be told · %1"_s.arg(undecided.size()), undecided);
    appendGroup(entries, u"Would not start · %1"_s.arg(idle.size()), idle);
    return entries;
}

QString describeDecisions(const Plan& plan)
{
    const auto count = [&](std::optional<bool> runs) {
        return std::ranges::count(plan.instances, runs, [](const Instance& each) { return each.decision.runs; });
    };
    const auto some = [](qint64 number, const QString& words) {
        return number ? formatCount(number) + words : QString();
    };
    const bool isAllOpen = count(true) == 0 && count(std::nullopt) > 0;
    return dotted({isAllOpen ? QString() : counted(count(true), u"job runs"_s, u"jobs run"_s),
                   some(count(false), u" skipped"_s), some(count(std::nullopt), u" cannot be told"_s)});
}

QString describePlan(const Plan& plan)
{
    QStringList events;
    for (const Trigger& trigger : plan.workflow->triggers)
        events << trigger.event;
    const bool grows = std::ranges::any_of(plan.nodes, [](const PlanNode& node) { return !node.decidedBy.isEmpty(); });
    return dotted({plan.workflow->key.path,
                   counted(std::ssize(plan.instances), u"job"_s) + (grows ? u" or more"_s : QString()),
                   events.isEmpty() ? QString() : u"on "_s + listed(events, 4)});
}

Entry stepEntry(const Step& step, Time now)
{
    const bool toCome = step.status == Status::Queued || step.status == Status::Waiting;
    Entry entry{.title = step.name, .status = toCome ? Status::Pending : step.status};
    if (step.startedAt && !toCome && step.status != Status::Skipped)
        entry.detail = formatDuration(std::max(Duration::zero(), step.completedAt.value_or(now) - *step.startedAt));
    return entry;
}

Entry runEntry(const Run& run, Time now)
{
    return {.key = QString::number(raw(run.id)),
            .title = u"#%1  %2"_s.arg(QString::number(run.number), run.title.isEmpty() ? run.name : run.title),
            .subtitle = dotted(
                {run.branch, run.event, run.actor, run.attempt > 1 ? u"attempt %1"_s.arg(run.attempt) : QString()}),
            .status = run.status(),
            .detail = formatAgo(run.createdAt, now)};
}

std::vector<PlacedProblem> allProblems(const Plan* shown, const std::vector<WorkflowEntry>& workflows)
{
    std::vector<PlacedProblem> all;
    std::set<std::tuple<QString, Position, QString>> seen;
    const auto add = [&](const Plan& plan) {
        for (const Problem& problem : plan.problems) {
            if (seen.emplace(problem.path, problem.position, problem.message).second)
                all.push_back({problem, plan.workflow->key.path});
        }
    };
    const QString shownPath = shown && shown->workflow ? shown->workflow->key.path : QString();
    if (!shownPath.isEmpty())
        add(*shown);
    for (const WorkflowEntry& entry : workflows) {
        if (entry.plan && entry.path != shownPath)
            add(*entry.plan);
    }
    return all;
}

std::vector<Entry> problemEntries(const std::vector<PlacedProblem>& problems, const QString& shownPath,
                                  const QString& filter)
{
    std::vector<Entry> here, elsewhere, entries;
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const auto& [problem, workflow] = problems[index];
        if (!(problem.message + problem.path + problem.rule).contains(filter.trimmed(), Qt::CaseInsensitive))
            continue;
        const QString place = u"%1:%2:%3"_s.arg(problem.path, QString::number(problem.position.line),
                                                QString::number(problem.position.column));
        (workflow == shownPath ? here : elsewhere)
            .push_back({.key = QString::number(index),
                        .title = problem.message,
                        .subtitle = dotted({place, problem.rule}),
                        .status = Status::Failed,
                        .warns = !problem.isError()});
    }
    appendGroup(entries, u"In this workflow"_s, here);
    appendGroup(entries, u"In other workflows"_s, elsewhere);
    return entries;
}

QString describeProblems(const std::vector<Problem>& problems)
{
    const auto errors = std::ranges::count_if(problems, &Problem::isError);
    QStringList parts;
    if (errors > 0)
        parts << counted(errors, u"error"_s);
    if (errors < std::ssize(problems))
        parts << counted(std::ssize(problems) - errors, u"warning"_s);
    return listed(parts);
}

std::vector<TableGroup> poolGroups(const Plan& plan, const BoundRun* run, const QStringList& pools,
                                   const InstanceFilter& keep, Time now)
{
    struct Pool {
        std::vector<TableRow> rows;
        QSet<QString> machines;
        Duration time{};
    };
    std::map<QString, Pool> byName;
    for (const InstanceId id : plan.instances.ids() | std::views::filter(keep)) {
        const Instance& instance = plan.instances[id];
        const BoundRow* row = run ? run->rowOf(id) : nullptr;
        const auto took = row ? row->job.duration(now) : std::nullopt;
        Pool& pool = byName[instance.runner.pool()];
        pool.rows.push_back({.key = instance.key,
                             .cells = {instance.name + (instance.presumed ? u" (presumed)"_s : QString()),
                                       stageName(plan.nodes[instance.node].stage),
                                       row ? row->job.runnerName : QString(), took ? formatDuration(*took) : QString()},
                             .status = run ? std::optional(run->statusOf(id)) : std::nullopt,
                             .passedOnRerun = row && row->passedOnRerun});
        pool.time += took.value_or(Duration::zero());
        if (row && !row->job.runnerName.isEmpty())
            pool.machines << row->job.runnerName;
    }

    std::vector<TableGroup> groups;
    for (auto& [name, pool] : byName) {
        const bool used = !pool.machines.isEmpty();
        groups.push_back({{.key = name,
                           .cells = {dotted({name.isEmpty() ? u"Runner not known"_s : name,
                                             counted(std::ssize(pool.rows), u"job"_s)}),
                                     QString(), used ? counted(pool.machines.size(), u"runner"_s) : QString(),
                                     used ? formatDuration(pool.time) : QString()},
                           .category = name.isEmpty() ? std::nullopt : std::optional<int>(pools.indexOf(name))},
                          std::move(pool.rows)});
    }
    return groups;
}

std::vector<TableGroup> changeGroups(const BoundRun& before, const BoundRun& after, const InstanceFilter& keep)
{
    std::vector<TableGroup> groups;
    for (const JobChange& change : compareRuns(before, after)) {
        const BoundRow& row = change.after ? after.rows[*change.after] : before.rows[*change.before];
        if (change.after && !row.instances.empty() && std::ranges::none_of(row.instances, keep))
            continue;
        if (const QString name = changeName(change.kind); groups.empty() || groups.back().head.key != name)
            groups.push_back({.head = {.key = name}});
        groups.back().rows.push_back({.key = QString::number(raw(row.job.id)),
                                      .cells = {row.job.name, outcomeOf(before, change.before),
                                                outcomeOf(after, change.after), differenceOf(before, after, change)},
                                      .status = change.after ? row.job.status() : Status::None,
                                      .passedOnRerun = row.passedOnRerun});
    }
    for (TableGroup& group : groups)
        group.head.cells = {group.head.key + u" · "_s + formatCount(std::ssize(group.rows))};
    return groups;
}

} // namespace signalbox
