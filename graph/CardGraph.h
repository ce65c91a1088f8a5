#pragma once

#include "model/plan/Plan.h"

#include <QHash>

namespace signalbox {

/// A position in one CardGraph.
enum class CardId : int {};

/// What the graph draws for a job, a call or a family of jobs.
struct GraphCard {
    enum class Kind {
        Job, ///< Also a call of a workflow with one job.
        ClosedCall,
        OpenCall, ///< A frame around its children.
        Family,
    };

    Kind kind = Kind::Job;
    /// The node's path; for a family, "*" and its first job's. It names the card across plans.
    QString key;
    QString title;
    Stage stage = Stage::Other;
    /// One, or a family's.
    std::vector<NodeId> nodes;
    std::vector<InstanceId> instances;
    /// Drawn inside the card.
    std::optional<GridId> grid;
    /// What opens, closes, folds or unfolds it in Folding::choices; empty if nothing can.
    QString foldKey;

    std::optional<CardId> parent;
    std::vector<CardId> children;
    /// Siblings, without those that the others imply.
    std::vector<CardId> needs;
    /// The length of the longest chain of `needs` that ends here.
    int depth = 0;

    bool isFolded() const { return kind == Kind::Family || kind == Kind::ClosedCall; }
};

/// Which calls are open and which families unfolded.
struct Folding {
    /// True opens or unfolds. Without a choice, calls are open while the graph stays small, and families are folded.
    QHash<QString, bool> choices;
    /// The choice for all that have none of their own.
    std::optional<bool> fallback;
};

struct CardGraph {
    /// Parents come before their children.
    IdVector<CardId, GraphCard> cards;
    std::vector<CardId> roots;
    /// The card that shows each node, or hides it inside.
    IdVector<NodeId, CardId> cardOfNode;

    /// Per card, whether it waits for this one or is waited for by it, at any distance, or is this one or holds it.
    IdVector<CardId, bool> relativesOf(CardId card) const;
};

CardGraph makeCardGraph(const Plan& plan, const Folding& folding);

/// The job that a chain of calls, each of a workflow with one job, ends in.
NodeId soleDescendant(const Plan& plan, NodeId node);

} // namespace signalbox
