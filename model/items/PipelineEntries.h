#pragma once

#include "model/items/EntryModel.h"
#include "model/items/GroupedModel.h"
#include "model/plan/WhatIf.h"
#include "model/project/live/LiveProject.h"
#include "model/run/RunComparison.h"

namespace signalbox {

// What the lists and tables of the Pipelines screen hold.

/// Its file is on GitHub, and has not been fetched.
bool awaitsFile(const WorkflowEntry& workflow);

/// The path of the workflow that ran last, or else of the first that an event can start. Empty if there is none.
QString firstWorkflowToShow(const std::vector<WorkflowEntry>& workflows);

/// Keyed by path. `watched` may be null.
std::vector<Entry> workflowEntries(const std::vector<WorkflowEntry>& workflows, const BoundRun* watched, Time now);
/// Keyed by path, and grouped by whether they start.
std::vector<Entry> outlookEntries(const std::vector<WorkflowOutlook>& outlooks,
                                  const std::vector<WorkflowEntry>& workflows);
/// "9 jobs run · 2 are skipped · 1 cannot be told", for a plan made with an event.
QString describeDecisions(const Plan& plan);
/// "12 jobs · 3 pools · on push and schedule".
QString describePlan(const Plan& plan);

/// Its name and status, with its time so far as the detail.
Entry stepEntry(const Step& step, Time now);
/// Keyed by the run's id.
Entry runEntry(const Run& run, Time now);

/// A problem, and the workflow to open in order to see it.
struct PlacedProblem {
    Problem problem;
    QString workflow;
};
/// Each once: those of `shown` first, which may be null, then those of the other workflows.
std::vector<PlacedProblem> allProblems(const Plan* shown, const std::vector<WorkflowEntry>& workflows);
/// Those that hold `filter`, keyed by their position, and headed by whether they are of the workflow at `shownPath`.
std::vector<Entry> problemEntries(const std::vector<PlacedProblem>& problems, const QString& shownPath,
                                  const QString& filter);
/// "2 errors and 1 warning"; empty if there are none.
QString describeProblems(const std::vector<Problem>& problems);

using InstanceFilter = std::function<bool(InstanceId)>;

/// The jobs that ask for each of `pools`, keyed by instance: job, stage, runner assigned, time. `run` may be null.
std::vector<TableGroup> poolGroups(const Plan& plan, const BoundRun* run, const QStringList& pools,
                                   const InstanceFilter& keep, Time now);
/// Keyed by the job's id: job, before, after, difference.
std::vector<TableGroup> changeGroups(const BoundRun& before, const BoundRun& after, const InstanceFilter& keep);

} // namespace signalbox
