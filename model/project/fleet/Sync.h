#pragma once

#include "model/project/Project.h"

namespace signalbox {

constexpr int defaultHistoryDays = 30;
constexpr int mostHistoryDays = 3650;

struct SyncProgress {
    enum class Phase { Listing, Fetching, WaitingForQuota, Done };

    Phase phase = Phase::Listing;
    /// Runs of the period that have been listed so far, and those of them whose jobs are stored.
    int runsListed = 0;
    int runsStored = 0;
    /// Runs whose jobs this sync has fetched.
    int runsFetched = 0;
    /// Every run from here on is stored, as far as GitHub would give it.
    std::optional<Time> coveredFrom;
    /// While it waits for the quota.
    std::optional<Time> resumesAt;

    /// "Fetching jobs: 120 of 392 runs".
    QString describe() const;
};

/// The time of which every run has been stored.
struct Coverage {
    Time from;
    Time until;
};

/// Unset until a sync has finished.
std::optional<Coverage> storedCoverage(const RepositoryStore& store);
/// "History is complete for the last 30 days, as of 5 min ago."
QString describeCoverage(const std::optional<Coverage>& coverage, Time now);

/// Stores the runs and jobs of the last `days`, newest first, saving as it goes. It leaves a tenth of the quota and
/// waits for a spent one. `report` is called on this thread.
SyncProgress syncHistory(Project& project, int days, const std::function<void(const SyncProgress&)>& report,
                         const std::stop_token& stop);

} // namespace signalbox
