#pragma once

#include "model/project/live/LiveFleet.h"
#include "views/shell/Context.h"

namespace signalbox {

class Banner;

/// The ways from a verdict to its evidence, which all parts of the Runners screen share. Copy it.
struct FleetLinks {
    Context context;
    LiveFleet& source;
    /// The parent of dialogs.
    QWidget* screen;

    /// At its log; a job of another repository, on GitHub.
    void openJob(const Fleet& fleet, ExecutionId job) const;
    void showEvidence(const FleetPtr& fleet, MachineId machine) const;
    void copyReport(const Fleet& fleet, MachineId machine) const;
    /// Puts a machine's verdict on a banner, with `first` before the usual next steps.
    void fill(Banner& banner, const FleetPtr& fleet, MachineId machine, std::vector<NextStep> first = {}) const;
};

} // namespace signalbox
