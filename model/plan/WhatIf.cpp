#include "model/plan/WhatIf.h"

#include "model/base/Parallel.h"
#include "model/base/Text.h"

namespace signalbox {

std::vector<WorkflowOutlook> whatIf(const std::vector<WorkflowPtr>& workflows, const CalleeReader& readCallee,
                                    const Event& event)
{
    constexpr int longestChain = 3;
    const auto planFor = [&](const WorkflowPtr& workflow, const Event& reaching) {
        return std::make_shared<Plan>(makePlan(workflow, readCallee, {.event = reaching}));
    };

    std::vector<WorkflowOutlook> outlooks = mapInParallel(
        workflows, [&](const WorkflowPtr& workflow) { return WorkflowOutlook{planFor(workflow, event)}; });
    std::vector<std::size_t> started;
    for (std::size_t position = 0; position < outlooks.size(); ++position) {
        if (outlooks[position].plan->trigger->runs != false)
            started.push_back(position);
    }

    for (int link = 0; link < longestChain; ++link) {
        for (const std::size_t upstream : std::exchange(started, {})) {
            const Workflow& source = *workflows[upstream];
            Event chained{.name = u"workflow_run"_s,
                          .ref = link == 0 && event.isRefKnown() ? event.fullRef() : QString(),
                          .repository = event.repository,
                          .defaultBranch = event.defaultBranch,
                          .upstreamWorkflow = source.name.isEmpty() ? source.key.path : source.name,
                          .upstreamEvent = link == 0 ? event.name : u"workflow_run"_s};
            for (std::size_t follower = 0; follower < workflows.size(); ++follower) {
                const Trigger* trigger = workflows[follower]->trigger(chained.name);
                if (!trigger || outlooks[follower].plan->trigger->runs != false)
                    continue;
                // Every run passes through all the activity types.
                const QStringList types = trigger->filter(u"types").value_or(QStringList());
                chained.action = types.contains(u"completed") ? QString() : types.value(0);
                if (decideTrigger(*workflows[follower], chained).runs == false)
                    continue;
                const std::shared_ptr<Plan> plan = planFor(workflows[follower], chained);
                if (!outlooks[upstream].plan->trigger->runs)
                    plan->trigger = {std::nullopt, u"It follows \"%1\", which may not start."_s.arg(source.title()),
                                     plan->trigger->line};
                outlooks[follower] = {plan, source.key.path};
                started.push_back(follower);
            }
        }
    }
    return outlooks;
}

} // namespace signalbox
