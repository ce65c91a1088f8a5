#pragma once

#include "model/run/Run.h"

namespace signalbox {

/// Chooses runs. What is empty or unset chooses all.
struct RunFilter {
    std::optional<WorkflowId> workflow;
    /// A branch or a tag.
    QString branch;
    QString event;
    /// A status or a conclusion, in the API's words: "in_progress", "failure".
    QString status;
    QString sha;
    /// Both ends are included.
    std::optional<Time> createdFrom;
    std::optional<Time> createdUntil;

    bool operator==(const RunFilter&) const = default;
};

} // namespace signalbox
