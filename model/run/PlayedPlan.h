#pragma once

#include "model/run/Placement.h"

namespace signalbox {

/// The file's plan without grids, with what only the run can tell filled in. Sets `rowOfInstance` and each row's place.
Plan playPlan(BoundRun& bound, const Plan& written, const NameMatcher& matcher,
              const IdVector<RowId, Placement>& placements);

} // namespace signalbox
