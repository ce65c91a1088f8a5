#pragma once

#include "model/run/Run.h"

namespace signalbox {

/// Runs and jobs as they lie in the database: CBOR arrays, to whose ends later versions may add.
QByteArray encodeRun(const Run& run);
Run decodeRun(const QByteArray& record);
QByteArray encodeJobs(const std::vector<Job>& jobs);
std::vector<Job> decodeJobs(const QByteArray& records);

} // namespace signalbox
