#pragma once

#include "model/base/Id.h"

namespace signalbox {

/// Positions in one Plan. To find the same thing in another, use PlanNode::path or Instance::key.
enum class NodeId : int {};
enum class InstanceId : int {};
enum class GridId : int {};

} // namespace signalbox
