#include "model/release/ReleaseBoard.h"

#include "model/base/Text.h"

#include <algorithm>
#include <map>

namespace signalbox {

QString releaseVerdictName(ReleaseVerdict verdict)
{
    static const std::array names{u"blocked"_s, u"running"_s, u"incomplete"_s, u"unknown"_s, u"ready"_s};
    return names.at(static_cast<std::size_t>(verdict));
}

QString outcomeName(WorkflowOutcome::State state)
{
    static const std::array names{u"not expected"_s, u"unknown"_s, u"missing"_s,
                                  u"running"_s,      u"success"_s, u"failure"_s};
    return names.at(static_cast<std::size_t>(state));
}

Finding Finding::about(const WorkflowFacts& workflow, const QString& name, const QString& detail)
{
    Finding finding{.path = workflow.path, .workflow = workflow.title(), .name = name, .detail = detail};
    if (workflow.run) {
        finding.run = workflow.run->id;
        finding.url = workflow.run->url;
    }
    return finding;
}

Finding Finding::about(const WorkflowFacts& workflow, const Job& job, const QString& detail)
{
    Finding finding = about(workflow, job.name, detail);
    finding.job = job.id;
    finding.url = job.url;
    return finding;
}

QString Finding::title() const
{
    return workflow.isEmpty() || name.isEmpty() ? workflow + name : workflow + u" › "_s + name;
}

void StageCount::add(Status status)
{
    passed += status == Status::Passed ? 1 : 0;
    failed += status == Status::Failed || status == Status::Cancelled ? 1 : 0;
    active += status == Status::Running || status == Status::Queued || status == Status::Waiting ? 1 : 0;
    ++total;
}

int ReleaseBoard::runningCount() const
{
    return static_cast<int>(std::ranges::count_if(workflows, [](const BoardWorkflow& workflow) {
        return !workflow.isAdvisory && workflow.outcome().state == WorkflowOutcome::State::Running;
    }));
}

std::vector<std::vector<Blocker>> ReleaseBoard::blockersByCause() const
{
    std::vector<std::vector<Blocker>> groups;
    std::map<std::pair<bool, QString>, std::size_t> positions;
    for (const Blocker& blocker : blockers) {
        const QString signature = blocker.cause   ? blocker.cause->signature
            : blocker.status == Status::Cancelled ? blocker.path
                                                  : blocker.title();
        const auto [position, isNew] = positions.try_emplace({blocker.counts(), signature}, groups.size());
        if (isNew)
            groups.emplace_back();
        groups[position->second].push_back(blocker);
    }
    // A cancellation is mostly the consequence of a failure.
    std::ranges::stable_sort(groups, std::greater(), [](const std::vector<Blocker>& group) {
        return std::tuple(group.front().counts(), group.front().status == Status::Failed, group.size());
    });
    return groups;
}

} // namespace signalbox
