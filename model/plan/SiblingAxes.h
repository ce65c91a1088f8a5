#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// A grid for jobs that were written out one by one, if what differs between them lies along axes.
std::optional<Grid> findSiblingGrid(const Plan& plan, const std::vector<NodeId>& jobs);

/// A grid of these jobs without axes yet: a cell for each, and what their ids share as its title.
Grid unplacedGrid(const Plan& plan, const std::vector<NodeId>& jobs);

/// The same for jobs that call one workflow, or that have the same kinds of steps in the same order.
QString shapeOf(const JobDefinition& job);

} // namespace signalbox
