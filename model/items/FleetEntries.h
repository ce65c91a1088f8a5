#pragma once

#include "model/items/EntryModel.h"
#include "model/items/GroupedModel.h"
#include "model/runners/Fleet.h"

namespace signalbox {

// What the lists and tables of the Runners screen hold.

/// No pool can have this name: labels are in lower case.
inline const QString wholeFleetKey = QStringLiteral("Whole fleet");

/// The whole fleet, and then its pools, the worst first and keyed by name. Empty if it has none.
std::vector<Entry> poolEntries(const Fleet& fleet);
/// Keyed by the execution's id, as a number.
std::vector<Entry> executionEntries(const Fleet& fleet, const std::vector<ExecutionId>& jobs);
/// Keyed by name: pool, runners, jobs, failed, and two queue times.
std::vector<TableGroup> fleetPoolGroups(const Fleet& fleet);
/// Keyed by the id of the job's latest failure: job, workflow, where it failed and passed.
std::vector<TableGroup> flakyJobGroups(const Fleet& fleet);

} // namespace signalbox
