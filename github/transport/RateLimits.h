#pragma once

#include "github/transport/Http.h"
#include "model/project/Access.h"
#include "model/project/RemoteValues.h"

namespace signalbox {

/// What a host's replies have said of its primary and secondary limits, in this machine's time.
class RateLimits {
public:
    /// Takes note of a reply, and tells whether it is a refusal by either limit.
    bool observe(const HttpReply& reply, Time now);

    std::optional<Quota> quota(Time now) const;
    /// Set while a request must not be sent. Background work leaves a tenth of the quota to the user's other tools.
    std::optional<Time> heldUntil(Access::Mode mode, Time now) const;
    /// Says why a request is held, and until when.
    Failure refusal(Access::Mode mode, bool hasToken, Time now) const;

private:
    std::optional<Quota> m_quota;
    Time m_pausedUntil;
    int m_refusalsInARow = 0;
};

} // namespace signalbox
