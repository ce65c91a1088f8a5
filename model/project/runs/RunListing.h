#pragma once

#include "model/project/Project.h"

namespace signalbox {

/// GitHub's side of the workflow list.
struct RunListing {
    std::optional<Repository> repository;
    std::vector<ListedWorkflow> workflows;
    /// The latest stored run of each workflow.
    std::vector<Run> latestRuns;
    /// Workflows that have no run among the repository's newest, so that the stored one may be out of date.
    std::vector<WorkflowId> quietWorkflows;
    /// When GitHub last confirmed it.
    std::optional<Time> updatedAt;
    bool isFresh = false;
};

/// Two conditional requests, and one for each unfinished run that they no longer list.
RunListing loadRunListing(Project& project, const Access& access);

} // namespace signalbox
