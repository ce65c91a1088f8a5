#pragma once

#include "model/run/BoundRun.h"
#include "model/run/NameMatcher.h"

namespace signalbox {

/// Where a row goes.
struct Placement {
    BoundRow::Fit fit = BoundRow::Fit::Unmatched;
    /// Unset if it has no place in the file.
    std::optional<NameFit> place;
    /// For an ambiguous row: the matrix values that all its possible places share.
    Value sharedMatrix;
};

/// Gives each row the place that its name, labels and steps fit best, and no place to two rows.
IdVector<RowId, Placement> placeRows(const Plan& plan, const NameMatcher& matcher,
                                     const IdVector<RowId, BoundRow>& rows);

} // namespace signalbox
