#pragma once

#include "model/base/Task.h"
#include "model/project/Project.h"

#include <QTimer>

namespace signalbox {

class LiveProject;

/// Keeps one value fresh for the window: it loads what is stored, then asks GitHub, then asks again now and then, less
/// often when the window is hidden, the quota is low or GitHub is away. Main thread only; it must not outlive `live`.
class Poller : public QObject {
public:
    /// When to ask again: as for a run in progress, as for a list in which nothing is happening, or on refresh only.
    enum class Next { Soon, Later, Never };

    explicit Poller(LiveProject& live);

    /// `load(Project&, const Access&)` runs on a worker and gives a T: it captures values only.
    /// `deliver(Result<T>)` runs here and gives a Next. It does not hear of a failure to find something stored,
    /// unless the program is offline. Starting again drops the earlier work.
    template <typename Load, typename Deliver>
    void start(Load load, Deliver deliver)
    {
        begin([load = std::move(load), deliver = std::move(deliver)](Project& project, const Access& access) {
            auto outcome = attempt([&] { return load(project, access); });
            auto shared = std::make_shared<decltype(outcome)>(std::move(outcome));
            return Answer{bool(*shared), [deliver, shared] { return deliver(std::move(*shared)); }};
        });
    }

    /// Asks GitHub now.
    void refresh();
    void stop();
    /// Until GitHub's first answer or failure since `start` or `refresh`.
    bool isLoading() const { return m_first.isRunning(); }

private:
    struct Answer {
        bool succeeded = false;
        std::function<Next()> deliver;
    };
    using Work = std::function<Answer(Project&, const Access&)>;

    void begin(Work work);
    void ask(Access::Mode mode);
    void receive(const Answer& answer, Access::Mode mode);
    void schedule();

    LiveProject& m_live;
    Work m_work;
    Task m_first;
    Task m_repeat{Task::Span::Standing};
    QTimer m_timer;
    Next m_next = Next::Never;
    std::chrono::steady_clock::time_point m_answeredAt;
    int m_failuresInARow = 0;
};

} // namespace signalbox
