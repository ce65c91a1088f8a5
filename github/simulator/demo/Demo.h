#pragma once

#include "github/simulator/Simulator.h"

namespace signalbox {

inline const QString demoRepository = u"demo/lumen"_s;
/// The demo opens on this workflow, whose newest run is in progress.
inline const QString demoWorkflow = u".github/workflows/release-wheels.yml"_s;

/// Serves the demo, whose story reaches its present at the clock's time now. Ids are the same on every start.
std::unique_ptr<Simulator> startDemo(const Clock& clock = systemTime);

} // namespace signalbox
