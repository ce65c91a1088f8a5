#pragma once

#include "model/release/CandidateFacts.h"

namespace signalbox {

// Questions that several of a release's rules ask of one workflow's run.

/// Its rows without other checks; none if it has no run.
std::vector<const BoundRow*> jobRows(const WorkflowFacts& workflow);

/// It began, and was not cancelled.
bool hasRun(const BoundRow& row);
/// It failed or was cancelled, and `continue-on-error` does not cover that.
bool blocks(const BoundRun& run, const BoundRow& row);

/// Whether the plan has a job of that stage that its conditions do not rule out.
bool mayRun(const Plan& plan, Stage stage);
/// The plan whose decisions hold for the workflow's run: that of the push if the push started it. It must have jobs.
const Plan& decidingPlan(const WorkflowFacts& workflow);
/// What that plan decides for a job of the run: true or false only where all the job's instances agree.
Decision decisionFor(const WorkflowFacts& workflow, NodeId node);
/// The same for any plan of the workflow.
Decision decisionIn(const Plan& plan, const WorkflowFacts& workflow, NodeId node);

/// A plan's `needs`, turned around.
class Dependants {
public:
    explicit Dependants(const Plan& plan);

    /// The jobs that wait for a row, directly or not.
    QSet<NodeId> of(const BoundRow& row) const;

private:
    const Plan& m_plan;
    IdVector<NodeId, std::vector<NodeId>> m_direct;
};

/// A job's name with those of the calls above it. A call's only job goes by the call's name.
QString nodeTitle(const Plan& plan, NodeId node);

} // namespace signalbox
