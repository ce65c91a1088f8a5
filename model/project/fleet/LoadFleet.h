#pragma once

#include "model/project/fleet/Sync.h"
#include "model/runners/FleetWords.h"
#include "model/runners/Suspects.h"

namespace signalbox {

/// Judges what is stored of the last `days` of repositories that share their runners. It opens no connection; a
/// repository of which nothing is stored adds nothing.
FleetPtr loadFleet(const std::vector<ProjectPtr>& projects, int days, const std::stop_token& stop);

/// Reads the logs and annotations of each suspect's latest failures. Those that cannot be had are passed over.
CommonCauses findCommonCauses(const std::vector<ProjectPtr>& projects, const Fleet& fleet, const Access& access);

/// The suspects of the usual period, from stored history alone: judged again only after a sync, or a quarter of an
/// hour. Without history there are none. In the window, ask again on LiveProject::historyChanged.
SuspectList storedSuspects(Project& project, const Access& access);

/// The other repositories that the user has said share this one's runners.
QStringList sharingRepositories(Project& project, const Access& access);
void setSharingRepositories(const RepositoryStore& store, const QStringList& fullNames);
/// The project, and a sibling for each of those.
std::vector<ProjectPtr> withSiblings(const ProjectPtr& project, const QStringList& fullNames);

} // namespace signalbox
