#include "github/simulator/PlannedRun.h"

#include "model/expression/PartialText.h"

#include <algorithm>

namespace signalbox {

namespace {

WorkflowPtr readWithOutputs(const SimRepository& repository, const QString& ref, const FileKey& key)
{
    const SimCommit* commit = repository.findCommit(ref);
    QByteArray bytes = commit ? commit->files.value(key.path) : QByteArray();
    for (auto output = repository.outputs.begin(); output != repository.outputs.end(); ++output)
        bytes.replace(output.key(), QByteArray('\'' + *output + '\''));
    return readWorkflow(key, bytes);
}

/// GitHub lists a skipped job under the name of the innermost level that has something to be skipped for.
QString nameWhenSkipped(const Plan& plan, const Instance& instance)
{
    const Level* level = instance.level.get();
    while (level->parent && plan.nodes[level->node].needs.empty() && !plan.nodes[level->node].job->condition)
        level = level->parent.get();
    QString name = displayText(level->unexpandedName);
    while ((level = level->parent.get()))
        name.prepend(displayText(level->name) + u" / "_s);
    return name;
}

SimJob plannedJob(const Plan& plan, const Instance& instance, const SimRepository& repository)
{
    SimJob job{.name = instance.name,
               .conclusion = instance.decision.runs == false ? u"skipped"_s : u"success"_s,
               .labels = instance.runner.labels,
               .steps = {},
               .environment = instance.environment,
               .mayFail = instance.mayFail,
               .unexpandedName = nameWhenSkipped(plan, instance)};
    for (const StepDefinition& step : plan.nodes[instance.node].job->steps)
        job.steps.append({.name = step.title, .command = step.run.isEmpty() ? step.uses : step.run});
    const auto runner = std::ranges::find(repository.runners, job.labels, &SimRunner::labels);
    if (runner != repository.runners.end())
        job.runner = runner->name;
    return job;
}

/// Adds an instance's job after those it needs, unless it is there, and gives its position.
int addPlannedJob(PlannedRun& planned, InstanceId instance, const SimRepository& repository)
{
    const auto found = std::ranges::find(planned.instances, instance);
    if (found != planned.instances.end())
        return static_cast<int>(found - planned.instances.begin());
    SimJob job = plannedJob(*planned.plan, planned.plan->instances[instance], repository);
    for (const InstanceId needed : planned.plan->prerequisitesOf(instance))
        job.needs << addPlannedJob(planned, needed, repository);
    planned.run.jobs.push_back(std::move(job));
    planned.instances.push_back(instance);
    return static_cast<int>(planned.instances.size()) - 1;
}

} // namespace

SimJob& PlannedRun::job(QStringView namePart)
{
    const auto found = std::ranges::find_if(run.jobs, [&](const SimJob& job) { return job.name.contains(namePart); });
    if (found == run.jobs.end())
        throw Failure(Failure::Kind::NotFound, u"%1 has no job like %2."_s.arg(run.path, namePart));
    return *found;
}

PlannedRun planRun(const SimRepository& repository, const QString& path, Event event,
                   const std::deque<SimRepository>& world)
{
    const auto ownerOf = [&](const FileKey& key) {
        const auto other = std::ranges::find(world, key.repository, &SimRepository::name);
        return other == world.end() ? nullptr : &*other;
    };
    const CalleeReader read = [&](const FileKey& key) -> Result<WorkflowPtr> {
        if (key.isLocal())
            return readWithOutputs(repository, event.ref, key);
        if (const SimRepository* owner = ownerOf(key))
            return readWithOutputs(*owner, key.ref, key);
        return Failure(Failure::Kind::NotFound, u"There is no repository %1."_s.arg(key.repository));
    };
    event.repository = repository.name;
    event.defaultBranch = repository.defaultBranch;
    PlannedRun planned{.run = {.path = path, .event = event.name, .branch = event.fullRef().section(u'/', 2)}};
    planned.plan =
        std::make_shared<Plan>(makePlan(*read({.path = path}), read, {.event = event, .findWarnings = false}));
    for (const InstanceId instance : planned.plan->instances.ids())
        addPlannedJob(planned, instance, repository);

    for (const PlanNode& node : planned.plan->nodes) {
        const SimRepository* owner = node.callee ? ownerOf(node.callee->key) : nullptr;
        if (const SimCommit* commit = owner ? owner->findCommit(node.callee->key.ref) : nullptr) {
            const ReferencedWorkflow called{node.callee->key.display(), commit->sha};
            if (std::ranges::count(planned.run.referencedWorkflows, called) == 0)
                planned.run.referencedWorkflows.push_back(called);
        }
    }
    return planned;
}

} // namespace signalbox
