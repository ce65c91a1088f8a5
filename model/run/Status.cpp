#include "model/run/Status.h"

#include "model/base/Text.h"

#include <algorithm>
#include <array>

namespace signalbox {

Status statusFrom(QStringView status, QStringView conclusion)
{
    if (status == u"in_progress")
        return Status::Running;
    if (status == u"waiting" || status == u"pending" || conclusion == u"action_required")
        return Status::Waiting;
    if (status != u"completed" && conclusion.isEmpty())
        return Status::Queued;
    if (conclusion == u"success")
        return Status::Passed;
    if (conclusion == u"failure" || conclusion == u"timed_out" || conclusion == u"startup_failure")
        return Status::Failed;
    if (conclusion == u"cancelled")
        return Status::Cancelled;
    return conclusion == u"skipped" ? Status::Skipped : Status::Neutral;
}

bool hasEnded(Status status)
{
    return status >= Status::Passed;
}

QString statusName(Status status)
{
    static const std::array names{u"not run"_s, u"to come"_s, u"waiting"_s,   u"queued"_s,  u"running"_s,
                                  u"passed"_s,  u"failed"_s,  u"cancelled"_s, u"skipped"_s, u"neutral"_s};
    return names.at(static_cast<std::size_t>(status));
}

Status combined(Status left, Status right)
{
    using enum Status;
    constexpr std::array byWeight{None, Skipped, Neutral, Passed, Pending, Cancelled, Queued, Waiting, Running, Failed};
    return std::ranges::find(byWeight, left) < std::ranges::find(byWeight, right) ? right : left;
}

} // namespace signalbox
