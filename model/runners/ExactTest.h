#pragma once

#include <span>

namespace signalbox {

/// The executions of one job, or of one pool: the ones under test, and those that they are compared with.
struct Stratum {
    int runs = 0;
    int failures = 0;
    int otherRuns = 0;
    int otherFailures = 0;

    /// What the others' rate predicts for `runs`.
    double expected() const { return otherRuns == 0 ? failures : double(runs) * otherFailures / otherRuns; }
};

/// The chance of at least this many failures in all, if within each stratum they fell on its executions at random:
/// Fisher's exact test, stratified. Where it is plainly above one in a hundred it is given as 1.
double chanceOfSoManyFailures(std::span<const Stratum> strata);

} // namespace signalbox
