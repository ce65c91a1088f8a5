#pragma once

#include "model/runners/FleetWords.h"

namespace signalbox {

/// A report for an issue or a chat. `site` is "https://host", for links to the jobs; empty gives none.
QString fleetMarkdown(const Fleet& fleet, const CommonCauses& causes, const QString& site);
QString machineMarkdown(const Fleet& fleet, MachineId machine, const CommonCauses& causes, const QString& site);

/// A line for each machine, of one pool or of all. No cell is taken for a formula by a spreadsheet.
QString machinesCsv(const Fleet& fleet, std::optional<PoolId> pool = {});

/// Name, runners, jobs, failures, and the median and 95th percentile of the queue time.
QStringList poolCells(const Fleet& fleet, PoolId pool);
/// Name, workflow and figures.
QStringList flakyCells(const Fleet& fleet, const FlakyJob& job);

/// With numbers in their order: "gpu-9" before "gpu-10".
std::vector<MachineId> machinesByName(const Fleet& fleet, std::optional<PoolId> pool);
/// Suspects first, then slow ones and look-alikes, then by name.
std::vector<MachineId> machinesByConcern(const Fleet& fleet, std::optional<PoolId> pool = {});
QString jobUrl(const Fleet& fleet, ExecutionId job, const QString& site);

} // namespace signalbox
