#include "model/run/History.h"

#include <algorithm>

namespace signalbox {
namespace {

std::optional<Duration> medianOfPasses(const std::vector<PastJob>& past, std::optional<Duration> PastJob::*measure)
{
    std::vector<Duration> values;
    for (const PastJob& job : past) {
        if (job.status == Status::Passed && job.*measure)
            values.push_back(*(job.*measure));
    }
    return medianOf(std::move(values));
}

} // namespace

std::optional<Duration> medianOf(std::vector<Duration> durations)
{
    if (durations.empty())
        return std::nullopt;
    std::ranges::sort(durations);
    return (durations[(durations.size() - 1) / 2] + durations[durations.size() / 2]) / 2;
}

std::vector<PastJob> WorkflowHistory::latestResults(const QString& name) const
{
    std::vector<PastJob> results = jobs.value(name);
    results.resize(std::min(results.size(), mostResults));
    return results;
}

std::optional<Duration> WorkflowHistory::usualDuration(const QString& name) const
{
    const auto found = jobs.find(name);
    return found == jobs.end() ? std::nullopt : medianOfPasses(*found, &PastJob::duration);
}

std::optional<Duration> WorkflowHistory::usualQueueTime(const QString& name) const
{
    const auto found = jobs.find(name);
    return found == jobs.end() ? std::nullopt : medianOfPasses(*found, &PastJob::queueTime);
}

std::optional<PastJob> WorkflowHistory::lastPass(const Job& job) const
{
    std::optional<PastJob> latest;
    for (const PastJob& past : jobs.value(job.name)) {
        if (past.status != Status::Passed || past.id == job.originalId())
            continue;
        if (!job.startedAt || past.startedAt < *job.startedAt)
            return past;
        latest = latest.value_or(past);
    }
    return latest;
}

} // namespace signalbox
