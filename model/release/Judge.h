#pragma once

#include "model/release/Absences.h"

namespace signalbox {

/// How long an expected run is given to appear.
constexpr Duration runAppearsWithin = std::chrono::minutes(5);

/// For someone who goes on watching: a run that has had less time than that to appear is awaited, not missing.
struct Patience {
    Time now;
    /// Stands for the time of the push while the candidate has no run at all.
    std::optional<Time> watchedSince;
};

/// Decides whether a candidate can ship. `earlier` holds at least all candidates that it is held to. Pure.
ReleaseBoard judgeRelease(const CandidateFactsPtr& facts, const EarlierFacts& earlier, const ReleaseChoices& choices,
                          const std::optional<Patience>& patience = {});

} // namespace signalbox
