#pragma once

#include "model/run/Run.h"

namespace signalbox {

/// Compresses, and adds a checksum: SQLite does not notice damage within a value.
QByteArray pack(const QByteArray& bytes);
/// Nothing if it is damaged, so that it is fetched again rather than taken for empty.
std::optional<QByteArray> unpack(const QByteArray& packed);

/// Runs and jobs as they lie in the database: CBOR arrays, to whose ends later versions may add.
QByteArray encodeRun(const Run& run);
Run decodeRun(const QByteArray& record);
QByteArray encodeJobs(const std::vector<Job>& jobs);
/// Nothing if they are damaged.
std::optional<std::vector<Job>> decodeJobs(const QByteArray& records);

} // namespace signalbox
