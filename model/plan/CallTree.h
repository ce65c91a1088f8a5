#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// Fills `nodes` and `roots` from `plan.workflow`, opening its calls and checking each against its callee.
void buildCallTree(Plan& plan, const CalleeReader& readCallee);

} // namespace signalbox
