#pragma once

#include "model/release/CandidateFacts.h"

namespace signalbox {

/// Works out from the files at a candidate which of them it starts. `followers` are the default branch's files, of
/// which those count that `workflow_run` chains to a started one.
QMap<QString, WorkflowFacts> expectWorkflows(const Event& push, const std::vector<WorkflowPtr>& files,
                                             const CalleeReader& readCallee, const std::vector<WorkflowPtr>& followers,
                                             const CalleeReader& readFollowersCallee);

/// Gives each workflow the run that counts, and fills in `otherRuns`. `runs` are newest first and may hold any.
/// `ownNames` are the repository's, present and former.
void assignRuns(CandidateFacts& facts, const std::vector<Run>& runs, const QStringList& ownNames);

/// When the run that `upstream` starts through `workflow_run` would be created; unset if that is yet to come.
std::optional<std::pair<Time, Time>> chainWindow(const WorkflowFacts& follower, const WorkflowFacts& upstream);
/// The follower's run in that window. Only time links the two, so of several that fit as well, the worst is taken.
std::optional<Run> matchChainedRun(const QString& path, std::pair<Time, Time> window, const std::vector<Run>& runs);

} // namespace signalbox
