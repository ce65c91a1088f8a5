#pragma once

#include "model/project/Access.h"

#include <condition_variable>
#include <mutex>
#include <set>

namespace signalbox {

/// Lets one request at a time through, as GitHub asks: those that somebody waits for first, otherwise in order.
class RequestQueue {
public:
    /// Waits for its turn, and holds it for as long as it lives. Throws a Cancelled failure.
    class Turn {
    public:
        Turn(RequestQueue& queue, const Access& access);
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

    private:
        RequestQueue& m_queue;
    };

private:
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::set<std::pair<Access::Mode, long long>> m_waiting;
    long long m_tickets = 0;
    bool m_busy = false;
};

} // namespace signalbox
