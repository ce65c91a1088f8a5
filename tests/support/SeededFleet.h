#pragma once

#include "model/run/Run.h"

#include <QMap>

#include <functional>

namespace signalbox::test {

/// An invented month of runs on three pools of machines and one of single-use runners. Whether or not it has faulty
/// machines, it has what makes innocent ones look bad: flaky jobs, commits that break a pool or one job for days,
/// machines that get more than their share of the flaky jobs, a newcomer that joins on a bad day, re-runs and
/// cancellations.
struct SeededFleet {
    unsigned seed = 1;
    bool hasFaults = false;
    /// With 36 jobs each, and their re-runs.
    int runs = 300;
    Time until;

    /// Hands over each run with the rows of all its attempts. Gives the faulty machines, with the extra share of their
    /// jobs that they fail.
    QMap<QString, double> play(const std::function<void(const Run&, const std::vector<Job>&)>& take) const;
};

} // namespace signalbox::test
