#pragma once

#include "model/plan/Plan.h"

namespace signalbox {

/// A grid that a plan has, or will have once a run has decided its matrix.
struct GridChoice {
    /// Names it across plans of one workflow.
    QString key;
    QString title;
    /// Its job, or the first of a family.
    NodeId node{};
    /// Unset while the matrix is unknown.
    std::optional<GridId> grid;
};

std::vector<GridChoice> gridChoices(const Plan& plan);

/// The position of the choice that best shows a job: its own grid, else that of a call above it or a job inside it.
std::optional<std::size_t> choiceShowing(const std::vector<GridChoice>& choices, const Plan& plan, NodeId node);

/// Where a grid's values come from, as a sentence; empty for a plain `strategy.matrix`.
QString gridProvenance(const Plan& plan, const Grid& grid);

} // namespace signalbox
