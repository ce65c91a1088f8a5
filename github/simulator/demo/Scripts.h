#pragma once

#include "github/simulator/PlannedRun.h"

namespace signalbox {

/// A run of one of the demo's workflows with each job's usual time, steps and artifacts, and no runners yet.
PlannedRun demoScript(const std::deque<SimRepository>& world, const QString& path, const Event& event);

} // namespace signalbox
