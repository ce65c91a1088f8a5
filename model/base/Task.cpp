#include "model/base/Task.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <condition_variable>
#include <mutex>

namespace signalbox {
namespace {

// Tasks mostly wait for the network, so they get their own threads rather than the one-per-core global pool.
constexpr int mostTaskThreads = 32;

// Also the receiver of deliveries: it waits for its threads before it goes, so they never post to a dead object.
QThreadPool& taskPool()
{
    static QThreadPool* const pool = [] {
        auto* created = new QThreadPool(QCoreApplication::instance());
        created->setMaxThreadCount(mostTaskThreads);
        return created;
    }();
    return *pool;
}

int briefTasksRunning = 0;

} // namespace

void TaskContext::post(std::function<void()> report) const
{
    auto unlessStale = [stop = stop, report = std::move(report)] {
        if (!stop.stop_requested())
            report();
    };
    QMetaObject::invokeMethod(&taskPool(), std::move(unlessStale), Qt::QueuedConnection);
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
    taskPool().start([this, context = TaskContext{m_stop.get_token()}, work = std::move(work)] {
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

void sleepFor(std::chrono::milliseconds duration, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    throwIfStopped(stop);
}

} // namespace signalbox
