#pragma once

#include "views/pipelines/PipelineLoader.h"

namespace signalbox {

/// For Go to anything: every workflow with each of its jobs and its latest run, and more runs of the one being shown.
std::vector<Destination> pipelineDestinations(const Context& context, const Shown& shown, const PipelineLoader& loader);

} // namespace signalbox
