#pragma once

#include "model/base/Failure.h"

#include <chrono>
#include <functional>
#include <memory>

namespace signalbox {

/// What running work may do besides compute: learn that it is no longer wanted, and report on the way.
struct TaskContext {
    std::stop_token stop;

    /// Calls `report` on the main thread, unless the task has been cancelled or replaced by then.
    void post(std::function<void()> report) const;
};

/// A slot for background work, in which only the newest may deliver. Use it from the main thread.
///
/// Starting again, cancelling or destroying the slot stops the earlier work and drops its result, so `deliver` may
/// capture the slot's owner. `work` may outlive the owner: it captures values and shared pointers only.
class Task {
public:
    /// Standing work, such as watching a run, does not count for `allSettled`.
    enum class Span { Brief, Standing };

    explicit Task(Span span = Span::Brief);
    ~Task();
    Q_DISABLE_COPY_MOVE(Task)

    /// `work(const TaskContext&)` returns a T or throws a Failure; `deliver(Result<T>)` runs on the main thread.
    template <typename Work, typename Deliver>
    void start(Work work, Deliver deliver)
    {
        launch([work = std::move(work), deliver = std::move(deliver)](const TaskContext& context) mutable {
            auto outcome = attempt([&] { return work(context); });
            auto shared = std::make_shared<decltype(outcome)>(std::move(outcome));
            return Delivery([deliver = std::move(deliver), shared]() mutable { deliver(std::move(*shared)); });
        });
    }

    void cancel();
    bool isRunning() const { return m_running; }

    /// Whether no brief task anywhere has a result to deliver: the program has loaded what it was asked for.
    static bool allSettled();

private:
    using Delivery = std::function<void()>;
    void launch(std::function<Delivery(const TaskContext&)> work);
    void setRunning(bool running);

    Span m_span;
    std::stop_source m_stop;
    bool m_running = false;
};

/// Runs `work` off the main thread, after all that was given to this function before. Nothing cancels it, and the
/// program does not end until it has run. Use it from the main thread.
void runToItsEnd(std::function<void()> work);

/// Sleeps, and throws a Cancelled failure as soon as `stop` is requested.
void sleepFor(std::chrono::milliseconds duration, const std::stop_token& stop);

} // namespace signalbox
