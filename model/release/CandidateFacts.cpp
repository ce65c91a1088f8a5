#include "model/release/CandidateFacts.h"

#include "model/release/RunReading.h"

#include <algorithm>

namespace signalbox {

QString WorkflowFacts::title() const
{
    return file ? file->title() : path.section(u'/', -1);
}

std::optional<Time> WorkflowFacts::endedAt() const
{
    if (!run || !run->isCompleted())
        return std::nullopt;
    // `updatedAt` also moves when logs are deleted.
    std::optional<Time> last;
    for (const BoundRow* row : jobRows(*this))
        last = std::max(last, row->job.completedAt);
    return last.value_or(run->updatedAt);
}

const WorkflowFacts* CandidateFacts::find(const QString& path) const
{
    const auto found = workflows.find(path);
    return found == workflows.end() ? nullptr : &*found;
}

std::optional<Time> CandidateFacts::startedAt() const
{
    std::optional<Time> first;
    for (const WorkflowFacts& workflow : workflows) {
        if (workflow.run)
            first = std::min(first.value_or(Time::max()), workflow.run->createdAt);
    }
    return first;
}

bool CandidateFacts::starts(Stage stage) const
{
    return std::ranges::any_of(
        workflows, [stage](const WorkflowFacts& workflow) { return workflow.plan && mayRun(*workflow.plan, stage); });
}

} // namespace signalbox
