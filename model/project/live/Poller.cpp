#include "model/project/live/Poller.h"

#include "model/project/live/LiveProject.h"

#include <QPointer>

namespace signalbox {

Poller::Poller(LiveProject& live)
    : m_live(live)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] { ask(Access::Mode::Background); });
    connect(&live, &LiveProject::refreshRequested, this, &Poller::refresh);
    connect(&live, &LiveProject::paceChanged, this, [this] {
        if (m_timer.isActive())
            schedule();
    });
}

void Poller::begin(Work work)
{
    m_work = std::move(work);
    m_failuresInARow = 0;
    ask(Access::Mode::Stored);
}

void Poller::refresh()
{
    if (m_work)
        ask(Access::Mode::Foreground);
}

void Poller::stop()
{
    m_work = {};
    m_timer.stop();
    m_first.cancel();
    m_repeat.cancel();
}

void Poller::ask(Access::Mode mode)
{
    m_timer.stop();
    m_repeat.cancel();
    Task& task = mode == Access::Mode::Background ? m_repeat : m_first;
    task.start(
        [work = m_work, project = m_live.project(), mode](const TaskContext& context) {
            return work(*project, project->allowed({context.stop, mode}));
        },
        [this, mode](const Result<Answer>& answer) { receive(*answer, mode); });
}

void Poller::receive(const Answer& answer, Access::Mode mode)
{
    const bool offline = m_live.project()->services().offline;
    if (mode == Access::Mode::Stored && !offline) {
        ask(Access::Mode::Foreground);
        if (answer.succeeded)
            answer.deliver();
        return;
    }
    m_answeredAt = std::chrono::steady_clock::now();
    m_failuresInARow = answer.succeeded ? 0 : m_failuresInARow + 1;
    m_live.updateConnection();

    // Delivering may stop, restart or destroy this poller.
    const QPointer self(this);
    const Next next = answer.deliver();
    if (self && m_work && !m_first.isRunning() && !offline) {
        m_next = next;
        schedule();
    }
}

void Poller::schedule()
{
    using namespace std::chrono;
    if (m_next == Next::Never)
        return;
    const milliseconds usual = m_live.pollDelay(m_next);
    const milliseconds backedOff = std::min<milliseconds>(usual * (1 << std::min(m_failuresInARow, 5)), minutes(2));
    const auto waited = duration_cast<milliseconds>(steady_clock::now() - m_answeredAt);
    m_timer.start(std::max(std::max(usual, backedOff) - waited, milliseconds::zero()));
}

} // namespace signalbox
