#pragma once

#include "model/release/ReleaseBoard.h"

namespace signalbox {

/// The candidates that one is compared with, each the `previousCandidate` of the one before it.
using EarlierFacts = std::vector<CandidateFactsPtr>;

/// What is not there, though it should be or once was.
struct Absences {
    std::vector<Finding> missing;
    /// Pointed out only.
    std::vector<Finding> notes;
};

/// Why a workflow's file will not have started, if anything shows it.
QString obstacleTo(const WorkflowFacts& workflow, const CandidateFacts& facts);

/// For a workflow without a run: why it is missing, or nothing if none was to be expected.
std::optional<QString> whyMissing(const WorkflowFacts& workflow, const CandidateFacts& facts,
                                  const EarlierFacts& earlier);

/// The jobs that wait for a failed one.
struct HeldBack {
    /// The blocker says all there is to say of these.
    QSet<NodeId> byBlockers;
    QSet<NodeId> byWaived;
};

/// Within a run that has ended.
Absences absencesInRun(const WorkflowFacts& workflow, const CandidateFacts& facts, const EarlierFacts& earlier,
                       const HeldBack& heldBack);

/// Workflows that ran for an earlier candidate and are not expected of this one.
std::vector<Finding> workflowsGone(const CandidateFacts& facts, const EarlierFacts& earlier);

} // namespace signalbox
