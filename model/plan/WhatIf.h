#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// What one workflow does when an event happens.
struct WorkflowOutlook {
    /// Planned with the event that reaches it: `trigger` is set.
    PlanPtr plan;
    /// If it starts through `workflow_run`: the path of the workflow whose run starts it.
    QString chainedFrom;
};

/// Plans every workflow of a repository for the event, following `workflow_run` chains. In the order given.
std::vector<WorkflowOutlook> whatIf(const std::vector<WorkflowPtr>& workflows, const CalleeReader& readCallee,
                                    const Event& event);

} // namespace signalbox
