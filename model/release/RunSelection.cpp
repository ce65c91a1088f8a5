#include "model/release/RunSelection.h"

#include "model/base/Parallel.h"
#include "model/base/Text.h"
#include "model/plan/WhatIf.h"

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

/// A file that is not YAML has no triggers to go by, and may well be the one that releases.
bool mayHideTrigger(const Workflow& file)
{
    return !file.document->root() && file.source().bytes().contains("push");
}

WorkflowFacts expectation(const WorkflowPtr& file, Event event, const CalleeReader& readCallee)
{
    WorkflowFacts facts{.path = file->key.path, .file = file, .trigger = decideTrigger(*file, event)};
    if (facts.trigger.runs == false && event.isTag() && file->trigger(u"create")) {
        event.name = u"create"_s;
        facts.trigger = decideTrigger(*file, event);
    }
    if (facts.trigger.runs != false)
        facts.plan = std::make_shared<Plan>(makePlan(
            file, readCallee, {.event = event, .findWarnings = false, .spareCells = true, .findGrids = false}));
    if (mayHideTrigger(*file))
        facts.trigger.runs = true;
    return facts;
}

bool isOwn(const Run& run, const QStringList& ownNames)
{
    return !run.event.startsWith(u"pull_request")
        && (run.headRepository.isEmpty() || ownNames.contains(run.headRepository, Qt::CaseInsensitive));
}

/// Whether the push started it, or somebody started it again on the candidate's ref.
bool belongsToCandidate(const Run& run, const CandidateFacts& facts, bool startsRelease)
{
    if (run.branch != facts.candidate.name || run.event == u"workflow_run")
        return false;
    const WorkflowFacts* workflow = facts.find(run.path);
    // Schedules and comments run on a branch's head too, and have nothing to do with releasing it.
    const bool isOnPurpose = !facts.candidate.isBranch || run.event == u"workflow_dispatch";
    return run.event == u"push" || run.event == u"create"
        || (isOnPurpose && (startsRelease || (workflow && workflow->trigger.runs == true)));
}

} // namespace

QMap<QString, WorkflowFacts> expectWorkflows(const Event& push, const std::vector<WorkflowPtr>& files,
                                             const CalleeReader& readCallee, const std::vector<WorkflowPtr>& followers,
                                             const CalleeReader& readFollowersCallee)
{
    QMap<QString, WorkflowFacts> workflows;
    std::vector<WorkflowPtr> chain;
    for (const WorkflowFacts& expected :
         mapInParallel(files, [&](const WorkflowPtr& file) { return expectation(file, push, readCallee); })) {
        workflows.insert(expected.path, expected);
        if (expected.plan)
            chain.push_back(expected.file);
    }
    const std::size_t started = chain.size();
    std::ranges::copy_if(followers, std::back_inserter(chain), [&](const WorkflowPtr& file) {
        return file->trigger(u"workflow_run") && !workflows.value(file->key.path).plan;
    });
    if (chain.size() == started)
        return workflows;
    for (const WorkflowOutlook& outlook : whatIf(chain, readFollowersCallee, push)) {
        const WorkflowPtr& file = outlook.plan->workflow;
        if (!outlook.chainedFrom.isEmpty())
            workflows[file->key.path] = {file->key.path, file, *outlook.plan->trigger, outlook.plan,
                                         outlook.chainedFrom};
    }
    return workflows;
}

void assignRuns(CandidateFacts& facts, const std::vector<Run>& runs, const QStringList& ownNames)
{
    const bool startsRelease = facts.startsRelease();
    for (const Run& run : runs) {
        if (run.sha != facts.candidate.sha || !isOwn(run, ownNames))
            continue;
        facts.commitMessage = run.commitMessage;
        const WorkflowFacts* known = facts.find(run.path);
        if (known && (known->run || !known->chainedFrom.isEmpty()))
            continue;
        if ((known && known->isChosen) || belongsToCandidate(run, facts, startsRelease)) {
            facts.workflows[run.path].path = run.path;
            facts.workflows[run.path].run = run;
        } else if (known && std::ranges::count(facts.otherRuns, run.path, &Run::path) == 0) {
            facts.otherRuns.push_back(run);
        }
    }
    std::erase_if(facts.otherRuns, [&](const Run& run) { return facts.find(run.path)->run.has_value(); });
}

std::optional<std::pair<Time, Time>> chainWindow(const WorkflowFacts& follower, const WorkflowFacts& upstream)
{
    if (!upstream.run)
        return std::nullopt;
    const std::optional<QStringList> types = follower.file->trigger(u"workflow_run")->filter(u"types");
    const std::optional<Time> moment =
        !types || types->contains(u"completed") ? upstream.endedAt() : upstream.run->startedAt;
    return moment ? std::optional(std::pair(*moment, *moment + 10min)) : std::nullopt;
}

std::optional<Run> matchChainedRun(const QString& path, std::pair<Time, Time> window, const std::vector<Run>& runs)
{
    std::vector<Run> fitting;
    std::ranges::copy_if(runs, std::back_inserter(fitting), [&](const Run& run) {
        return run.path == path && run.event == u"workflow_run" && window.first <= run.createdAt
            && run.createdAt <= window.second;
    });
    std::ranges::sort(fitting, {}, &Run::createdAt);
    std::optional<Run> worst;
    for (const Run& run : fitting) {
        const bool isAsNear = run.createdAt <= fitting.front().createdAt + 1min;
        if (!worst || (isAsNear && combined(worst->status(), run.status()) != worst->status()))
            worst = run;
    }
    return worst;
}

} // namespace signalbox
