#include "model/base/Parallel.h"

#include "model/base/Failure.h"

#include <QThread>

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

namespace signalbox {

// Not the global pool: this work may wait for the network, which must not hold up layout or search.
void runInParallel(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::once_flag failed;
    std::optional<Failure> failure;
    const auto takeTurns = [&] {
        for (std::size_t position = next++; position < count; position = next++) {
            if (const auto outcome = attempt([&] { work(position); }); !outcome) {
                next = count;
                std::call_once(failed, [&] { failure = outcome.failure(); });
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min<std::size_t>(count, QThread::idealThreadCount()))
            helpers.emplace_back(takeTurns);
        takeTurns();
    }
    if (failure)
        throw Failure(*failure);
}

} // namespace signalbox
