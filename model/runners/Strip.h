#pragma once

#include "model/runners/Fleet.h"

namespace signalbox {

/// The time that the strips of a machine table show.
struct StripRange {
    Time from;
    Time until;

    Duration length() const { return until - from; }
    /// From 0 at the left to 1 at the right.
    double shareAt(Time time) const { return double((time - from).count()) / double(length().count()); }
    Time timeAt(double share) const { return from + Duration(std::llround(share * double(length().count()))); }

    /// At least ten minutes long, and moved or cut to lie within the history's period.
    StripRange within(const FleetHistory& history) const;
    /// Longer for a factor above 1. The time at `share` stays where it is.
    StripRange scaled(double factor, double share) const;
    /// "Jobs, last 24 hours" or "Jobs, 27 Dec 14:00 to 28 Dec 09:30".
    QString title(Time now) const;
    bool operator==(const StripRange&) const = default;
};

/// The pool's latest jobs, few enough to be told apart.
StripRange usualStripRange(const Fleet& fleet, PoolId pool);

/// A job on a strip, in pixels from its left.
struct StripBar {
    ExecutionId job{};
    double left = 0;
    double width = 0;
};

/// In the order to paint them: failures last, so that none is hidden. Of others that fall on one pixel, one is given.
std::vector<StripBar> stripBars(const Fleet& fleet, MachineId machine, StripRange range, double width);
/// The topmost at that place, or else one that is very near.
std::optional<ExecutionId> jobOnStrip(const std::vector<StripBar>& bars, double x);

} // namespace signalbox
