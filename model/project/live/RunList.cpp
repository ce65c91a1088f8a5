#include "model/project/live/RunList.h"

namespace signalbox {
namespace {

constexpr int runsAtFirst = 50;

} // namespace

RunList::RunList(LiveProject& live, QObject* parent)
    : QObject(parent)
    , m_poller(live)
{
}

void RunList::setFilter(const std::optional<RunFilter>& filter)
{
    if (std::exchange(m_filter, filter) == filter)
        return;
    m_wanted = runsAtFirst;
    m_runs.clear();
    m_failure.reset();
    if (filter)
        load();
    else
        m_poller.stop();
    Q_EMIT changed();
}

bool RunList::mayHaveMore() const
{
    return m_filter && std::ssize(m_runs) >= m_wanted;
}

void RunList::loadMore()
{
    if (!mayHaveMore())
        return;
    m_wanted = (m_wanted / Remote::largestPage + 1) * Remote::largestPage;
    load();
    Q_EMIT changed();
}

void RunList::load()
{
    m_poller.start(
        [filter = *m_filter, wanted = m_wanted](Project& project, const Access& access) {
            // Later polls look for news at the top only.
            if (access.mode != Access::Mode::Background)
                return project.runs().list(filter, wanted, access);
            project.runs().list(filter, runsAtFirst, access);
            return project.runs().list(filter, wanted, access.stored());
        },
        [this](Result<std::vector<Run>> result) {
            m_failure = result ? std::nullopt : std::optional(result.failure());
            if (result)
                m_runs = std::move(*result);
            Q_EMIT changed();
            return Poller::Next::Later;
        });
}

} // namespace signalbox
