#pragma once

#include "model/run/Placement.h"

namespace signalbox {

/// Sets `plan` and `rowOfInstance`, and each row's place: the file's plan, with what only the run can tell filled in.
void buildPlayedPlan(BoundRun& bound, const Plan& written, const NameMatcher& matcher,
                     const IdVector<RowId, Placement>& placements);

} // namespace signalbox
