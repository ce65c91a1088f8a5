#pragma once

#include "github/simulator/SimRepository.h"

namespace signalbox {

/// The log of a job that has ended, as a runner writes it.
QByteArray writeSimLog(const SimRepository& repository, const SimRun& run, const SimRow& row);

} // namespace signalbox
