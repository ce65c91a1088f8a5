#include "model/runners/Strip.h"

#include "model/base/Text.h"
#include "model/runners/FleetWords.h"

#include <array>

namespace signalbox {

using namespace std::chrono;

StripRange StripRange::within(const FleetHistory& history) const
{
    const Duration kept = std::min<Duration>(std::max<Duration>(length(), minutes(10)), history.until - history.from);
    const Time begin = std::clamp(from, history.from, history.until - kept);
    return {begin, begin + kept};
}

StripRange StripRange::scaled(double factor, double share) const
{
    return {timeAt(share - share * factor), timeAt(share + (1 - share) * factor)};
}

QString StripRange::title(Time now) const
{
    if (now - until > minutes(5) || length() % hours(1) != Duration::zero())
        return u"Jobs, %1 to %2"_s.arg(momentInWords(from), momentInWords(until));
    const bool inDays = length() > days(1) && length() % days(1) == Duration::zero();
    return u"Jobs, last "_s
        + (inDays ? counted(length() / days(1), u"day"_s) : counted(length() / hours(1), u"hour"_s));
}

StripRange usualStripRange(const Fleet& fleet, PoolId pool)
{
    constexpr qint64 jobsInView = 20;
    const FleetHistory& history = fleet.history;
    const std::vector<MachineId>& machines = fleet.pools[pool].machines;
    for (const days length : {days(1), days(3), days(7), days(14)}) {
        const StripRange range{history.until - length, history.until};
        qint64 jobs = 0;
        for (const MachineId machine : machines) {
            const std::vector<ExecutionId>& all = fleet.machines[machine].executions;
            jobs += all.end() - std::ranges::lower_bound(all, range.from, {}, [&](ExecutionId id) {
                        return history.executions[id].startedAt;
                    });
        }
        if (jobs >= jobsInView * std::ssize(machines))
            return range.within(history);
    }
    return {history.from, history.until};
}

std::vector<StripBar> stripBars(const Fleet& fleet, MachineId machine, StripRange range, double width)
{
    constexpr double narrowest = 3;
    const FleetHistory& history = fleet.history;
    const std::vector<ExecutionId>& all = fleet.machines[machine].executions;
    const auto startOf = [&](ExecutionId id) { return history.executions[id].startedAt; };
    // A job on a self-hosted runner may run for five days.
    const auto first = std::ranges::lower_bound(all, range.from - days(5), {}, startOf);

    std::array<std::vector<StripBar>, 2> layers;
    for (const ExecutionId id : std::span(first, std::ranges::upper_bound(all, range.until, {}, startOf))) {
        const Execution& job = history.executions[id];
        const Time end = job.status() == Status::Running ? history.until : job.startedAt + job.duration();
        if (end < range.from)
            continue;
        const double left = std::clamp(range.shareAt(job.startedAt) * width, 0.0, std::max(0.0, width - narrowest));
        const double right = std::max(left + narrowest, std::min(1.0, range.shareAt(end)) * width - 1);
        std::vector<StripBar>& layer = layers.at(fleet.weights[id].failed);
        if (layer.empty() || right >= layer.back().left + layer.back().width + 1 || left >= layer.back().left + 1)
            layer.push_back({id, left, right - left});
    }
    layers[0].insert(layers[0].end(), layers[1].begin(), layers[1].end());
    return layers[0];
}

std::optional<ExecutionId> jobOnStrip(const std::vector<StripBar>& bars, double x)
{
    for (const double slack : {0.0, 3.0}) {
        const auto found = std::find_if(bars.rbegin(), bars.rend(), [&](const StripBar& bar) {
            return x >= bar.left - slack && x <= bar.left + bar.width + slack;
        });
        if (found != bars.rend())
            return found->job;
    }
    return std::nullopt;
}

} // namespace signalbox
