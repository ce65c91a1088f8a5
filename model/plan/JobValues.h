#pragma once

#include "model/expression/Expression.h"
#include "model/plan/Plan.h"

/// The parts of one job, each evaluated in a given scope.
namespace signalbox {

/// Whether the job's `if` holds. `scope.succeeded` says whether all that it waits for ran.
Decision decideCondition(const Workflow& file, const JobDefinition& job, const Scope& scope);

/// Sets the level's names from its combination.
void nameLevel(Level& level, const Workflow& file, const JobDefinition& job, const Scope& scope);

RunnerRequest requestedRunner(const Value& runsOn);

/// The `inputs` context of the workflow that the job calls.
Value calleeInputs(const Workflow& file, const JobDefinition& job, const Workflow& callee, const Scope& scope);

/// The `steps` context after the job: unknown, but for matrices that a step is presumed to hand on.
Value presumedSteps(const Workflow& file, const JobDefinition& job, const Scope& scope);

/// The scope with one more context, or another value for one.
Scope withContext(Scope scope, const QString& name, const Value& value);

} // namespace signalbox
