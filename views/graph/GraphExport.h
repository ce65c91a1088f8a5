#pragma once

#include "views/graph/GraphScene.h"

namespace signalbox {

/// Saves the whole graph as SVG or PNG, by the path's suffix. It blocks, may run on any thread, and throws a Failure.
void exportGraph(const GraphScene& scene, const JobMarks& marks, const Colors& colors, const QString& path);

} // namespace signalbox
