#include "model/release/RunReading.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"

#include <algorithm>

namespace signalbox {

std::vector<const BoundRow*> jobRows(const WorkflowFacts& workflow)
{
    std::vector<const BoundRow*> rows;
    if (!workflow.jobs)
        return rows;
    for (const BoundRow& row : workflow.jobs->rows) {
        if (row.fit != BoundRow::Fit::OtherCheck)
            rows.push_back(&row);
    }
    return rows;
}

bool hasRun(const BoundRow& row)
{
    const Status status = row.job.status();
    return status == Status::Passed || status == Status::Failed || status == Status::Running;
}

bool blocks(const BoundRun& run, const BoundRow& row)
{
    const Status status = row.job.status();
    if (status != Status::Failed)
        return status == Status::Cancelled;
    // Where the file leaves it open, a run that passed all the same settles it.
    const bool mayFail = row.fit == BoundRow::Fit::Exact && run.plan->instances[row.instances.front()].mayFail;
    const JobDefinition* job = row.node ? run.plan->nodes[*row.node].job : nullptr;
    const bool isOpen = !job || job->callee || childOf(job->body, u"continue-on-error");
    return !mayFail && !(isOpen && run.run.status() == Status::Passed);
}

bool mayRun(const Plan& plan, Stage stage)
{
    return std::ranges::any_of(plan.instances, [&](const Instance& instance) {
        return plan.nodes[instance.node].stage == stage && instance.decision.runs != false;
    });
}

const Plan& decidingPlan(const WorkflowFacts& workflow)
{
    return workflow.plan && (workflow.wasPushed() || !workflow.chainedFrom.isEmpty()) ? *workflow.plan
                                                                                      : *workflow.jobs->plan;
}

Decision decisionFor(const WorkflowFacts& workflow, NodeId node)
{
    return decisionIn(decidingPlan(workflow), workflow, node);
}

Decision decisionIn(const Plan& plan, const WorkflowFacts& workflow, NodeId node)
{
    // Plans of the same files number their jobs alike, which spares a search for each of thousands.
    const QString& path = workflow.jobs->plan->nodes[node].path;
    const bool isInPlace = raw(node) < std::ssize(plan.nodes) && plan.nodes[node].path == path;
    const std::optional<NodeId> same = isInPlace ? node : plan.findNode(path);
    if (!same || plan.nodes[*same].instances.empty())
        return {};
    const std::vector<InstanceId>& instances = plan.nodes[*same].instances;
    const Decision& first = plan.instances[instances.front()].decision;
    const bool agree = std::ranges::all_of(
        instances, [&](InstanceId other) { return plan.instances[other].decision.runs == first.runs; });
    return agree ? first : Decision();
}

Dependants::Dependants(const Plan& plan)
    : m_plan(plan)
    , m_direct(plan.nodes.size())
{
    for (const NodeId node : plan.nodes.ids()) {
        if (plan.nodes[node].isOpenCall())
            continue;
        for (const NodeId needed : plan.prerequisitesOf(node))
            m_direct[needed].push_back(node);
    }
}

QSet<NodeId> Dependants::of(const BoundRow& row) const
{
    std::vector<NodeId> open;
    open.reserve(row.instances.size());
    for (const InstanceId instance : row.instances)
        open.push_back(m_plan.instances[instance].node);
    QSet<NodeId> found;
    while (!open.empty()) {
        const NodeId node = open.back();
        open.pop_back();
        for (const NodeId dependant : m_direct[node]) {
            if (!found.contains(dependant))
                open.push_back(*found.insert(dependant));
        }
    }
    return found;
}

QString nodeTitle(const Plan& plan, NodeId node)
{
    const PlanNode& job = plan.nodes[node];
    if (!job.parent)
        return job.title;
    const QString call = nodeTitle(plan, *job.parent);
    return plan.nodes[*job.parent].children.size() == 1 ? call : call + u" / "_s + job.title;
}

} // namespace signalbox
