#include "model/run/RunComparison.h"

#include "model/base/Text.h"

#include <array>
#include <map>

namespace signalbox {
namespace {

std::optional<JobChange::Kind> changeBetween(const Job& before, const Job& after)
{
    using enum JobChange::Kind;
    const Status was = before.status();
    const Status is = after.status();
    if (!hasEnded(was) || !hasEnded(is))
        return std::nullopt;
    if (is == Status::Failed)
        return was == Status::Failed ? StillFailing : NewlyFailing;
    if (was != is)
        return was == Status::Failed && is == Status::Passed ? Fixed : OtherOutcome;

    const auto took = before.duration({});
    const auto takes = after.duration({});
    if (is != Status::Passed || !took || !takes)
        return std::nullopt;
    if (std::chrono::abs(*takes - *took) < std::max<Duration>(*took / 5, std::chrono::minutes(1)))
        return std::nullopt;
    return *takes > *took ? Slower : Faster;
}

/// Whether one row stands for a whole matrix or call that GitHub never expanded, and the other is one of its jobs.
bool standsFor(const BoundRun& wholeRun, const BoundRow& whole, const BoundRun& partRun, const BoundRow& part)
{
    return whole.fit == BoundRow::Fit::Unexpanded && whole.node && part.node
        && (partRun.plan->nodes[*part.node].path + u'/').startsWith(wholeRun.plan->nodes[*whole.node].path + u'/');
}

/// For a row whose name the other run lacks: a row there that stands for it, or that it stands for.
std::optional<RowId> unexpandedKin(const BoundRun& run, RowId id, const BoundRun& other)
{
    for (const RowId kin : other.rows.ids()) {
        if (standsFor(run, run.rows[id], other, other.rows[kin])
            || standsFor(other, other.rows[kin], run, run.rows[id]))
            return kin;
    }
    return std::nullopt;
}

} // namespace

std::vector<JobChange> compareRuns(const BoundRun& before, const BoundRun& after)
{
    std::multimap<QString, RowId> unpaired;
    for (const RowId id : before.rows.ids()) {
        if (before.rows[id].fit != BoundRow::Fit::OtherCheck)
            unpaired.emplace(before.rows[id].job.name, id);
    }

    std::vector<JobChange> changes;
    for (const RowId id : after.rows.ids()) {
        const Job& job = after.rows[id].job;
        if (after.rows[id].fit == BoundRow::Fit::OtherCheck)
            continue;
        if (const auto twin = unpaired.lower_bound(job.name); twin != unpaired.end() && twin->first == job.name) {
            if (const auto kind = changeBetween(before.rows[twin->second].job, job))
                changes.push_back({*kind, twin->second, id});
            unpaired.erase(twin);
        } else if (const auto kin = unexpandedKin(after, id, before)) {
            if (const auto kind = changeBetween(before.rows[*kin].job, job))
                changes.push_back({*kind, kin, id});
        } else if (before.run.isCompleted()) {
            changes.push_back(
                {job.status() == Status::Failed ? JobChange::Kind::NewlyFailing : JobChange::Kind::Added, {}, id});
        }
    }
    if (after.run.isCompleted()) {
        for (const auto& [name, id] : unpaired) {
            if (!unexpandedKin(before, id, after))
                changes.push_back({JobChange::Kind::Gone, id, {}});
        }
    }
    std::ranges::stable_sort(changes, {}, &JobChange::kind);
    return changes;
}

QString changeName(JobChange::Kind kind)
{
    static const std::array names{u"Newly failing"_s, u"Still failing"_s, u"Fixed"_s, u"Ended differently"_s,
                                  u"Slower"_s,        u"Faster"_s,        u"Added"_s, u"Gone"_s};
    return names.at(static_cast<std::size_t>(kind));
}

const Run* runBefore(const Run& run, const std::vector<Run>& runs)
{
    const auto rank = [&run](const Run& other) { return std::pair(other.branch == run.branch, other.createdAt); };
    const Run* best = nullptr;
    for (const Run& other : runs) {
        const bool decided = other.status() == Status::Passed || other.status() == Status::Failed;
        if (decided && other.workflowId == run.workflowId && other.createdAt < run.createdAt
            && (!best || rank(other) > rank(*best)))
            best = &other;
    }
    return best;
}

} // namespace signalbox
