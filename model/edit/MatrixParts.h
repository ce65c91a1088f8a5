#pragma once

#include "model/expression/Value.h"

/// The parts of a matrix as it is written.
namespace signalbox {

inline const QString includeKey = QStringLiteral("include");
inline const QString excludeKey = QStringLiteral("exclude");

/// The keys of a matrix other than `include` and `exclude`, with their values.
Value::Members axesOf(const Value& matrix);
/// The entries of `include` or `exclude`; none where they are computed.
Value::Items entriesIn(const Value& matrix, const QString& list);
/// Whether an entry names this value under this axis.
bool mentions(const Value& entry, const QString& axis, const Value& value);
/// For each `include` entry, whether it makes a job of its own. Nothing if the matrix cannot be expanded.
std::optional<std::vector<bool>> ownJobEntries(const Value& matrix);

} // namespace signalbox
