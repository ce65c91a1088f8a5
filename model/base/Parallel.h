#pragma once

#include <functional>
#include <vector>

namespace signalbox {

/// Calls `work(0)` to `work(count - 1)` on all cores, this thread included, and waits. After a Failure no more are
/// begun, and it is thrown here.
void runInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// `work(item)` for each item, in their order.
template <typename Items, typename Work>
auto mapInParallel(const Items& items, Work work)
{
    std::vector<std::invoke_result_t<Work, const typename Items::value_type&>> results(items.size());
    runInParallel(results.size(), [&](std::size_t position) { results[position] = work(items[position]); });
    return results;
}

} // namespace signalbox
