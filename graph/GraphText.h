#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// One graph of the plans' jobs, with every call opened and every family unfolded.
QString asDot(const std::vector<PlanPtr>& plans);
QString asMermaid(const std::vector<PlanPtr>& plans);

} // namespace signalbox
