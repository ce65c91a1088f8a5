#pragma once

#include "model/release/CandidateFacts.h"
#include "model/store/RepositoryStore.h"

namespace signalbox {

/// One of the user's decisions about releases, to be made or taken back.
struct ReleaseSetting {
    enum class Kind { Advisory, Chosen, FollowedBranch, Waiver };

    Kind kind;
    /// A workflow's path, a branch, or a Finding::waiverKey.
    QString subject;
    bool isOn = true;
    /// Of a waiver.
    QString note;
};

void saveReleaseSetting(const RepositoryStore& store, const ReleaseSetting& setting);
ReleaseChoices readReleaseChoices(const RepositoryStore& store);

} // namespace signalbox
