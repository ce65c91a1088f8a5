#pragma once

#include <algorithm>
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

/// Likewise, but it begins with the items whose `costOf` is highest, so that no core is left alone with one at the end.
template <typename Items, typename Work, typename CostOf>
auto mapInParallel(const Items& items, Work work, CostOf costOf)
{
    std::vector<std::pair<std::invoke_result_t<CostOf, const typename Items::value_type&>, std::size_t>> turns;
    turns.reserve(items.size());
    for (const auto& item : items)
        turns.emplace_back(costOf(item), turns.size());
    std::ranges::stable_sort(turns, std::greater(), [](const auto& turn) { return turn.first; });
    std::vector<std::invoke_result_t<Work, const typename Items::value_type&>> results(items.size());
    runInParallel(turns.size(),
                  [&](std::size_t turn) { results[turns[turn].second] = work(items[turns[turn].second]); });
    return results;
}

} // namespace signalbox
