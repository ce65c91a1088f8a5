#pragma once

#include "github/simulator/SimRepository.h"
#include "model/plan/Plan.h"

namespace signalbox {

/// A run whose jobs follow from its workflow file. All that run pass.
struct PlannedRun {
    SimRun run;
    PlanPtr plan;
    /// For each of the run's jobs.
    std::vector<InstanceId> instances;

    /// The first job whose name holds the text.
    SimJob& job(QStringView namePart);
};

/// Plans the file as it is at the event's ref, whatever its triggers say. Called workflows of other repositories are
/// looked for in `world`.
PlannedRun planRun(const SimRepository& repository, const QString& path, Event event,
                   const std::deque<SimRepository>& world = {});

} // namespace signalbox
