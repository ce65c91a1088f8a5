#include "model/plan/Plan.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"
#include "model/plan/CallTree.h"
#include "model/plan/Grids.h"
#include "model/plan/Instantiate.h"
#include "model/workflow/Warnings.h"

#include <QSet>

namespace signalbox {
namespace {

const Level* levelAt(const Instance& instance, NodeId node)
{
    const Level* level = instance.level.get();
    while (level && level->node != node)
        level = level->parent.get();
    return level;
}

/// The jobs inside a call that no other job in it waits for.
void appendLastJobs(const Plan& plan, NodeId id, std::vector<NodeId>& found)
{
    const PlanNode& node = plan.nodes[id];
    if (!node.isOpenCall())
        found.push_back(id);
    QSet<NodeId> needed;
    for (const NodeId child : node.children) {
        for (const NodeId need : plan.nodes[child].needs)
            needed.insert(need);
    }
    for (const NodeId child : node.children) {
        if (!needed.contains(child))
            appendLastJobs(plan, child, found);
    }
}

QString cellKey(const Level& level)
{
    const QString own = level.combination ? u"["_s + level.combination->values.toLabel() + u']' : QString();
    return level.parent ? cellKey(*level.parent) + own : own;
}

Plan planOfCalls(const WorkflowPtr& workflow, const CalleeReader& readCallee, const PlanOptions& options)
{
    Plan plan{.workflow = workflow, .problems = workflow->problems};
    buildCallTree(plan, readCallee);
    if (options.findWarnings) {
        const auto calleeOf = [&](const JobDefinition& job) {
            return plan.nodes[plan.roots[&job - workflow->jobs.data()]].callee.get();
        };
        findWarnings(*workflow, calleeOf, plan.problems);
    }
    return plan;
}

} // namespace

QString poolName(QStringList labels)
{
    // Labels ignore case.
    for (QString& label : labels) {
        if (!label.contains(u"${{"))
            label = label.toLower();
    }
    labels.sort();
    labels.removeDuplicates();
    if (labels.size() > 1)
        labels.removeAll(u"self-hosted"_s);
    return labels.join(u", "_s);
}

QString RunnerRequest::pool() const
{
    return labels.isEmpty() && !group.isEmpty() ? u"group "_s + group : poolName(labels);
}

Value Level::mergedMatrix() const
{
    return mergedMembers(parent ? parent->mergedMatrix() : Value(), combination ? combination->values : Value());
}

QString Level::fullName() const
{
    const QString own = hasGeneratedName && !hasHoles(name) ? shortenedJobName(displayText(name)) : displayText(name);
    return parent ? parent->fullName() + u" / "_s + own : own;
}

bool Level::isNameKnown() const
{
    return !hasHoles(name) && (!parent || parent->isNameKnown());
}

std::optional<NodeId> Plan::findNode(QStringView path) const
{
    const auto found = std::ranges::find_if(nodes, [&](const PlanNode& node) { return node.path == path; });
    return found == nodes.end() ? std::nullopt : std::optional(static_cast<NodeId>(found - nodes.begin()));
}

std::optional<InstanceId> Plan::findInstance(QStringView key) const
{
    const auto found = instanceByKey.find(key.toString());
    return found == instanceByKey.end() ? std::nullopt : std::optional(*found);
}

std::vector<InstanceId> Plan::prerequisitesOf(InstanceId instance) const
{
    const Level* level = instances[instance].level.get();
    while (nodes[level->node].needs.empty() && level->parent)
        level = level->parent.get();
    std::vector<InstanceId> found;
    for (const NodeId need : nodes[level->node].needs) {
        // Inside a call with a matrix, each cell waits only for its own jobs.
        const auto inSameCall = [&](InstanceId other) {
            return levelAt(instances[other], need)->parent == level->parent;
        };
        std::ranges::copy_if(nodes[need].instances, std::back_inserter(found), inSameCall);
    }
    return found;
}

std::vector<NodeId> Plan::prerequisitesOf(NodeId node) const
{
    while (nodes[node].needs.empty() && nodes[node].parent)
        node = *nodes[node].parent;
    std::vector<NodeId> found;
    for (const NodeId need : nodes[node].needs)
        appendLastJobs(*this, need, found);
    return found;
}

InstanceId Plan::addInstance(Instance instance)
{
    instance.node = instance.level->node;
    instance.name = instance.level->fullName();
    instance.matrix = instance.level->mergedMatrix();
    instance.key = nodes[instance.node].path + cellKey(*instance.level);
    if (instanceByKey.contains(instance.key))
        instance.key += u'#' + QString::number(nodes[instance.node].instances.size());

    const InstanceId id = instances.add(std::move(instance));
    instanceByKey.insert(instances[id].key, id);
    for (const Level* level = instances[id].level.get(); level; level = level->parent.get())
        nodes[level->node].instances.push_back(id);
    return id;
}

Plan makePlan(const WorkflowPtr& workflow, const CalleeReader& readCallee, const PlanOptions& options)
{
    Plan plan = planOfCalls(workflow, readCallee, options);
    instantiate(plan, options);
    if (options.findGrids)
        buildGrids(plan);
    sortProblems(plan.problems);
    return plan;
}

std::vector<Problem> findProblems(const WorkflowPtr& workflow, const CalleeReader& readCallee)
{
    Plan plan = planOfCalls(workflow, readCallee, {});
    checkInstances(plan);
    sortProblems(plan.problems);
    return std::move(plan.problems);
}

} // namespace signalbox
