#pragma once

#include "app/startup/OpenOptions.h"
#include "model/project/Project.h"

namespace signalbox {

/// The user's store and hosts, of which nothing is opened yet. With `demo`: a simulator and a temporary store, which
/// last as long as any copy of the services does.
Services makeServices(const OpenOptions& options);

/// Opens a TARGET; in the demo it is ignored. It reads no workflow and asks no server. Throws a BadInput failure.
/// A program that opens several keeps one Services, so that they share each host's queue and quota.
ProjectPtr openProject(const QString& target, const Services& services);
ProjectPtr openProject(const QString& target, const OpenOptions& options);

/// For commands that need runs: like `openProject`, but OWNER/REPO is never taken for a folder, and files that belong
/// to no repository are a BadInput failure.
ProjectPtr openRepository(const QString& target, const Services& services);

} // namespace signalbox
