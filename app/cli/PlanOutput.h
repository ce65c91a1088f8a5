#pragma once

#include "app/cli/Output.h"
#include "model/plan/Plan.h"

namespace signalbox {

/// One workflow of `graph --format json`.
Json planAsJson(const Plan& plan);

/// One workflow of `graph`, for people.
void printPlan(const Plan& plan);

} // namespace signalbox
