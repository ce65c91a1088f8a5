#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// Fills `grids`, and each node's `grid`, from the plan's instances.
void buildGrids(Plan& plan);

/// The grids of those siblings that are one job written out many times, along axes.
std::vector<Grid> inferGrids(const Plan& plan, const std::vector<NodeId>& siblings, int& nextFamily);

} // namespace signalbox
