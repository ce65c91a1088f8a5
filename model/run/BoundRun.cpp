#include "model/run/BoundRun.h"

#include "model/base/Text.h"
#include "model/plan/Grids.h"
#include "model/run/PlayedPlan.h"

#include <QSet>

namespace signalbox {
namespace {

/// A job that goes on ends after all that have ended; of two such, the one that began later is taken.
std::pair<Time, Time> endOf(const Job& job)
{
    return {hasEnded(job.status()) ? job.completedAt.value_or(Time()) : Time::max(), job.startedAt.value_or(Time())};
}

bool tookTime(const BoundRow& row)
{
    return row.job.status() != Status::Skipped && row.fit != BoundRow::Fit::OtherCheck
        && row.fit != BoundRow::Fit::Unexpanded;
}

/// Of the rows that this one waited for, directly or through skipped jobs, the last to end.
std::optional<RowId> lastPrerequisite(const BoundRun& bound, const BoundRow& row)
{
    std::optional<RowId> last;
    std::vector<InstanceId> open = row.instances;
    QSet<InstanceId> seen;
    while (!open.empty()) {
        const InstanceId instance = open.back();
        open.pop_back();
        for (const InstanceId prerequisite : bound.plan->prerequisitesOf(instance)) {
            const std::optional<RowId> id = bound.rowOfInstance[prerequisite];
            if (id && tookTime(bound.rows[*id])) {
                if (!last || endOf(bound.rows[*id].job) > endOf(bound.rows[*last].job))
                    last = id;
            } else if (!seen.contains(prerequisite)) {
                seen.insert(prerequisite);
                open.push_back(prerequisite);
            }
        }
    }
    return last;
}

std::vector<RowId> findCriticalPath(const BoundRun& bound)
{
    std::optional<RowId> current;
    for (const RowId id : bound.rows.ids()) {
        if (tookTime(bound.rows[id]) && (!current || endOf(bound.rows[id].job) >= endOf(bound.rows[*current].job)))
            current = id;
    }
    std::vector<RowId> path;
    for (; current; current = lastPrerequisite(bound, bound.rows[*current]))
        path.push_back(*current);
    std::ranges::reverse(path);
    return path;
}

} // namespace

const BoundRow* BoundRun::rowOf(InstanceId instance) const
{
    const std::optional<RowId> row = rowOfInstance[instance];
    return row ? &rows[*row] : nullptr;
}

const BoundRow* BoundRun::findRow(JobId job) const
{
    const auto found =
        std::ranges::find_if(rows, [&](const BoundRow& row) { return row.job.id == job || row.job.copyOf == job; });
    return found == rows.end() ? nullptr : &*found;
}

Status BoundRun::statusOf(InstanceId instance) const
{
    if (const BoundRow* row = rowOf(instance))
        return row->job.status();
    return run.isCompleted() ? Status::Skipped : Status::Pending;
}

Status BoundRun::statusOf(std::span<const InstanceId> instances) const
{
    Status status = Status::None;
    for (const InstanceId instance : instances)
        status = combined(status, statusOf(instance));
    return status;
}

Stage BoundRun::stageOf(const BoundRow& row) const
{
    return row.node ? plan->nodes[*row.node].stage : stageOfName(row.job.name);
}

BoundRun bindRun(const Plan& plan, Run run, const std::vector<Job>& jobs, Binding binding)
{
    QSet<std::pair<QString, QStringList>> failedEarlier;
    for (const Job& job : jobs) {
        if (job.attempt < run.attempt && job.status() == Status::Failed)
            failedEarlier.insert({job.name, job.labels});
    }
    BoundRun bound{.run = std::move(run)};
    bound.rows.reserve(jobs.size());
    for (const Job& job : jobs) {
        if (job.attempt == bound.run.attempt)
            bound.rows.add(
                {.job = job,
                 .passedOnRerun = job.status() == Status::Passed && failedEarlier.contains({job.name, job.labels})});
    }

    const NameMatcher matcher(plan);
    const IdVector<RowId, Placement> placements = placeRows(plan, matcher, bound.rows);
    for (const RowId id : bound.rows.ids())
        bound.rows[id].fit = placements[id].fit;
    Plan played = playPlan(bound, plan, matcher, placements);
    if (binding == Binding::WithGrids)
        buildGrids(played);
    bound.plan = std::make_shared<const Plan>(std::move(played));
    bound.criticalPath = findCriticalPath(bound);
    return bound;
}

PlanOptions planOptionsFor(const Run& run, const QString& repository)
{
    Value::Members github{{u"repository"_s, repository},
                          {u"repository_owner"_s, repository.section(u'/', 0, 0)},
                          {u"run_id"_s, QString::number(raw(run.id))},
                          {u"run_number"_s, QString::number(run.number)},
                          {u"event_name"_s, run.event}};
    if (run.event == u"push" || run.event == u"workflow_dispatch")
        github.emplace_back(u"ref_name"_s, run.branch);
    std::erase_if(github, [](const auto& member) { return !member.second.isTrue(); });
    return {.github = Value::partial(u"github"_s, github), .spareCells = true};
}

} // namespace signalbox
