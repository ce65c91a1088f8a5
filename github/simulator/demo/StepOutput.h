#pragma once

#include "github/simulator/SimRun.h"

namespace signalbox {

/// What a step of the demo prints, told from its command.
QByteArray demoStepOutput(const SimRun& run, const SimRow& row, const SimStep& step);

/// A step's share of its job's time.
int demoStepWeight(const SimStep& step);

} // namespace signalbox
