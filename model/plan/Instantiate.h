#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// Fills `instances` and `trigger` from the plan's nodes: expands matrices, and passes inputs down and outputs along.
void instantiate(Plan& plan, const PlanOptions& options);

/// Adds only the problems that `instantiate` would.
void checkInstances(Plan& plan);

} // namespace signalbox
