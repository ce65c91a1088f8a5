#pragma once

#include "app/startup/Arguments.h"
#include "model/project/Project.h"

namespace signalbox {

/// --days.
class PeriodOption {
public:
    void declare(Arguments& arguments);
    /// Throws a BadInput failure for an absurd period.
    int days() const;

private:
    std::optional<qint64> m_days;
};

/// Syncs, and tells how far it is on standard error. Offline, it does nothing.
void syncWithProgress(Project& project, int days);

} // namespace signalbox
