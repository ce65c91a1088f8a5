#include "github/transport/RequestQueue.h"

#include "model/base/Failure.h"

namespace signalbox {

RequestQueue::Turn::Turn(RequestQueue& queue, const Access& access)
    : m_queue(queue)
{
    static_assert(Access::Mode::Foreground < Access::Mode::Background);
    std::unique_lock lock(queue.m_mutex);
    const auto ticket = queue.m_waiting.emplace(access.mode, ++queue.m_tickets).first;
    queue.m_changed.wait(lock, access.stop, [&] { return !queue.m_busy && ticket == queue.m_waiting.begin(); });
    queue.m_waiting.erase(ticket);
    queue.m_changed.notify_all();
    throwIfStopped(access.stop);
    queue.m_busy = true;
}

RequestQueue::Turn::~Turn()
{
    const std::lock_guard lock(m_queue.m_mutex);
    m_queue.m_busy = false;
    m_queue.m_changed.notify_all();
}

} // namespace signalbox
