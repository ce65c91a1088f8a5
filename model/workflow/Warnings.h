#pragma once

#include "model/workflow/Workflow.h"

#include <functional>

namespace signalbox {

/// The workflow that a job calls, or null if it could not be read.
using CalleeOfJob = std::function<const Workflow*(const JobDefinition&)>;

/// Adds what GitHub accepts in the file but silently gets wrong.
void findWarnings(const Workflow& workflow, const CalleeOfJob& calleeOf, std::vector<Problem>& problems);

} // namespace signalbox
