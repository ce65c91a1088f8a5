#include "model/base/Task.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <tuple>

namespace signalbox {
namespace {

// Tasks mostly wait for the network, so they get their own threads rather than the one-per-core global pool.
constexpr int mostTaskThreads = 32;

/// Qt passes work between threads under locks that ThreadSanitizer cannot see. This shows it the same order.
class Handover {
public:
    void give() { m_count.fetch_add(1, std::memory_order_release); }
    void take() const { std::ignore = m_count.load(std::memory_order_acquire); }

private:
    std::atomic<unsigned> m_count = 0;
};
Handover toPool;
Handover toMainThread;

struct ReportEvent : QEvent {
    ReportEvent(std::stop_token stop, std::function<void()> report)
        : QEvent(QEvent::User)
        , stop(std::move(stop))
        , report(std::move(report))
    {
    }

    std::stop_token stop;
    std::function<void()> report;
};

/// Also the receiver of reports: it waits for its threads before it goes, so they never post to a dead object.
class TaskPool : public QThreadPool {
public:
    TaskPool()
        : QThreadPool(QCoreApplication::instance())
    {
        setMaxThreadCount(mostTaskThreads);
    }

    static TaskPool& instance()
    {
        static auto* const pool = new TaskPool;
        return *pool;
    }

protected:
    void customEvent(QEvent* event) override
    {
        toMainThread.take();
        if (const auto* posted = static_cast<ReportEvent*>(event); !posted->stop.stop_requested())
            posted->report();
    }
};

void startIn(QThreadPool& pool, std::function<void()> work)
{
    std::function<void()> run = [work = std::move(work)] {
        toPool.take();
        work();
    };
    toPool.give();
    pool.start(std::move(run));
}

int briefTasksRunning = 0;

} // namespace

void TaskContext::post(std::function<void()> report) const
{
    auto* const event = new ReportEvent(stop, std::move(report));
    toMainThread.give();
    QCoreApplication::postEvent(&TaskPool::instance(), event);
}

Task::Task(Span span)
    : m_span(span)
{
}

Task::~Task()
{
    cancel();
}

void Task::cancel()
{
    m_stop.request_stop();
    setRunning(false);
}

bool Task::allSettled()
{
    return briefTasksRunning == 0;
}

void Task::launch(std::function<Delivery(const TaskContext&)> work)
{
    cancel();
    m_stop = {};
    setRunning(true);
    startIn(TaskPool::instance(), [this, context = TaskContext{m_stop.get_token()}, work = std::move(work)] {
        if (context.stop.stop_requested())
            return;
        context.post([this, deliver = work(context)] {
            setRunning(false);
            deliver();
        });
    });
}

void Task::setRunning(bool running)
{
    if (m_span == Span::Brief)
        briefTasksRunning += static_cast<int>(running) - static_cast<int>(m_running);
    m_running = running;
}

void runToItsEnd(std::function<void()> work)
{
    static QThreadPool* pool = nullptr;
    if (!pool) {
        pool = new QThreadPool(QCoreApplication::instance());
        pool->setMaxThreadCount(1);
        // Qt Sql needs the application, which is gone by the time that its children are destroyed.
        qAddPostRoutine([] { pool->waitForDone(); });
    }
    startIn(*pool, std::move(work));
}

void sleepFor(std::chrono::milliseconds duration, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    throwIfStopped(stop);
}

} // namespace signalbox
