#include "model/run/RunTimes.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"

#include <algorithm>
#include <set>

namespace signalbox {
namespace {

/// The level whose matrix the instance is a cell of; null if there is none.
const Level* cellLevel(const Instance& instance)
{
    const Level* level = instance.level.get();
    while (level && !level->expansion)
        level = level->parent.get();
    return level;
}

/// Unset without a `max-parallel` that is a plain number.
std::optional<std::size_t> mostAtOnce(const JobDefinition* job)
{
    const YamlNode* limit = job ? childOf(childOf(job->body, u"strategy"), u"max-parallel") : nullptr;
    return limit && limit->text.toInt() > 0 ? std::optional<std::size_t>(limit->text.toInt()) : std::nullopt;
}

class RunForecast {
public:
    RunForecast(const BoundRun& run, const WorkflowHistory& history, Time now)
        : m_run(run)
        , m_history(history)
        , m_now(now)
        , m_ends(run.plan->nodes.size())
    {
    }

    std::optional<TimeLeft> timeLeft()
    {
        Time end = m_now;
        for (const NodeId node : m_run.plan->nodes.ids()) {
            if (!m_run.plan->nodes[node].isOpenCall())
                end = std::max(end, endOf(node));
        }
        return m_judgedAny ? std::optional(TimeLeft{end - m_now, m_isLowerBound}) : std::nullopt;
    }

private:
    Time endOf(NodeId node)
    {
        if (m_ends[node])
            return *m_ends[node];
        Time end = m_now;
        const std::vector<InstanceId>& instances = m_run.plan->nodes[node].instances;
        if (!std::ranges::all_of(instances, [&](InstanceId id) { return hasEnded(m_run.statusOf(id)); })) {
            for (const NodeId needed : m_run.plan->prerequisitesOf(node))
                end = std::max(end, endOf(needed));
            end = endOfCells(instances, end);
        }
        m_ends[node] = end;
        return end;
    }

    /// Under `max-parallel`, a cell that has yet to start takes the place of the first to end.
    Time endOfCells(std::vector<InstanceId> instances, Time ready)
    {
        const std::optional<Duration> ofSiblings = medianPass(instances);
        std::erase_if(instances, [&](InstanceId id) { return !isToEnd(id); });
        std::ranges::stable_partition(instances, [&](InstanceId id) { return m_run.statusOf(id) == Status::Running; });
        // By the call that the matrix lies in.
        std::map<const Level*, std::multiset<Time>> occupiedUntil;
        Time end = ready;
        for (const InstanceId id : instances) {
            const Level* cell = cellLevel(m_run.plan->instances[id]);
            const auto limit = cell ? mostAtOnce(m_run.plan->nodes[cell->node].job) : std::nullopt;
            std::multiset<Time>& places = occupiedUntil[cell ? cell->parent.get() : nullptr];
            const Time free = limit && places.size() >= *limit ? places.extract(places.begin()).value() : m_now;
            end = std::max(end, *places.insert(std::max(m_now, endOf(id, ready, free, ofSiblings))));
        }
        return end;
    }

    bool isToEnd(InstanceId id) const
    {
        return !hasEnded(m_run.statusOf(id)) && (m_run.rowOf(id) || m_run.plan->instances[id].decision.runs != false);
    }

    Time endOf(InstanceId id, Time ready, Time free, std::optional<Duration> ofSiblings)
    {
        const Instance& instance = m_run.plan->instances[id];
        const BoundRow* row = m_run.rowOf(id);
        const Status status = m_run.statusOf(id);
        const QString& name = row ? row->job.name : instance.name;
        const std::optional<Duration> own = m_history.usualDuration(name);
        const std::optional<Duration> usual = own ? own : ofSiblings;
        m_judgedAny |= usual.has_value();
        m_isLowerBound |= !usual || status == Status::Waiting;

        const Duration queue = m_history.usualQueueTime(name).value_or(Duration::zero());
        // Earlier waits include any for a free place, so the two are not added.
        Time start = std::max(free, (row ? row->job.createdAt.value_or(m_now) : ready) + queue);
        if (status == Status::Running)
            start = row->job.startedAt.value_or(m_now);
        return start + usual.value_or(Duration::zero());
    }

    std::optional<Duration> medianPass(const std::vector<InstanceId>& instances) const
    {
        std::vector<Duration> passes;
        for (const InstanceId instance : instances) {
            const BoundRow* row = m_run.rowOf(instance);
            if (const auto took = row && row->job.status() == Status::Passed ? row->job.duration(m_now) : std::nullopt)
                passes.push_back(*took);
        }
        return medianOf(std::move(passes));
    }

    const BoundRun& m_run;
    const WorkflowHistory& m_history;
    const Time m_now;
    IdVector<NodeId, std::optional<Time>> m_ends;
    bool m_judgedAny = false;
    bool m_isLowerBound = false;
};

} // namespace

RunTally::RunTally(const BoundRun& run)
{
    for (const BoundRow& row : run.rows) {
        if (row.fit != BoundRow::Fit::OtherCheck)
            ++counts[row.job.status()];
    }
    for (const InstanceId instance : run.plan->instances.ids()) {
        if (run.statusOf(instance) == Status::Pending)
            ++counts[Status::Pending];
    }
}

int RunTally::percentDone() const
{
    int all = 0;
    int ended = 0;
    for (const auto& [status, count] : counts) {
        all += count;
        ended += hasEnded(status) ? count : 0;
    }
    return all == 0 ? 0 : 100 * ended / all;
}

QString RunTally::describe() const
{
    using enum Status;
    QStringList parts;
    for (const Status status : {Passed, Failed, Running, Queued, Waiting, Pending, Cancelled, Skipped, Neutral}) {
        if (const auto found = counts.find(status); found != counts.end())
            parts << formatCount(found->second) + u' ' + statusName(status);
    }
    return parts.isEmpty() ? u"no jobs"_s : parts.join(u" · "_s);
}

QString TimeLeft::describe() const
{
    if (duration < std::chrono::minutes(1))
        return isLowerBound ? u"time left not known"_s : u"due to end any moment"_s;
    return (isLowerBound ? u"at least %1 to go"_s : u"done in about %1"_s).arg(formatRoughly(duration));
}

std::optional<TimeLeft> estimateTimeLeft(const BoundRun& run, const WorkflowHistory& history, Time now)
{
    return run.run.isCompleted() ? std::nullopt : RunForecast(run, history, now).timeLeft();
}

Duration elapsed(const BoundRun& run, Time now)
{
    if (!run.run.isCompleted())
        return now - run.run.startedAt;
    Time end = run.run.startedAt;
    for (const BoundRow& row : run.rows) {
        if (row.fit != BoundRow::Fit::OtherCheck)
            end = std::max(end, row.job.completedAt.value_or(end));
    }
    return end - run.run.startedAt;
}

CriticalPathTimes::CriticalPathTimes(const BoundRun& run, Time now)
{
    for (const RowId id : run.criticalPath) {
        const Job& job = run.rows[id].job;
        ++jobs;
        running += job.duration(now).value_or(Duration::zero());
        queued += job.queueTime(now).value_or(Duration::zero());
    }
}

QString CriticalPathTimes::describe() const
{
    const Duration all = running + queued;
    const qint64 percent = all.count() == 0 ? 0 : qRound64(100.0 * queued.count() / all.count());
    return u"%1, %2, of which %3 (%4%) queueing"_s.arg(counted(jobs, u"job"_s), formatDuration(all),
                                                       formatDuration(queued), QString::number(percent));
}

} // namespace signalbox
