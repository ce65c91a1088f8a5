#pragma once

#include "model/project/Project.h"
#include "model/release/CandidateFacts.h"

namespace signalbox {

/// How much is found out about a candidate. Each includes the one before.
enum class FactDepth {
    Runs, ///< Files, runs and jobs.
    Artifacts,
    Everything, ///< Also approvals, and what may have kept a workflow from starting.
};

/// What cannot be fetched is taken from the store and noted as a gap. `chosen` is ReleaseChoices::chosen.
CandidateFacts gatherFacts(Project& project, const ReleaseCandidate& candidate, const QSet<QString>& chosen,
                           FactDepth depth, const Access& access);

} // namespace signalbox
