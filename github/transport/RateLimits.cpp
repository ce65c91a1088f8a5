#include "github/transport/RateLimits.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// The two clocks may differ, and both count whole seconds: waiting one more is never too early.
Time resetOnOurClock(const HttpReply& reply, Time now)
{
    const Time reset{Duration(reply.headers.value("x-ratelimit-reset").toLongLong())};
    const Duration ahead = reset - reply.sentAt.value_or(now);
    return now + std::clamp<Duration>(ahead, Duration::zero(), std::chrono::hours(24)) + Duration(1);
}

} // namespace

bool RateLimits::observe(const HttpReply& reply, Time now)
{
    const auto& headers = reply.headers;
    const bool tellsQuota = headers.value("x-ratelimit-limit").toInt() > 0 && headers.contains("x-ratelimit-remaining");
    if (tellsQuota && headers.value("x-ratelimit-resource", "core") == "core") {
        m_quota = {headers.value("x-ratelimit-limit").toInt(), headers.value("x-ratelimit-remaining").toInt(),
                   resetOnOurClock(reply, now)};
    }
    if (reply.status != 403 && reply.status != 429) {
        m_refusalsInARow = 0;
        return false;
    }
    if (const int seconds = headers.value("retry-after").toInt(); seconds > 0)
        m_pausedUntil = now + Duration(seconds + 1);
    else if (tellsQuota && headers.value("x-ratelimit-remaining").toInt() == 0)
        m_pausedUntil = resetOnOurClock(reply, now);
    else if (reply.status == 429 || reply.body.toLower().contains("secondary rate limit"))
        m_pausedUntil = now + Duration((60 << std::min(m_refusalsInARow++, 5)) + 1);
    else
        return false;
    return true;
}

std::optional<Quota> RateLimits::quota(Time now) const
{
    if (m_quota && now >= m_quota->resetsAt)
        return Quota{m_quota->limit, m_quota->limit, now + std::chrono::hours(1)};
    return m_quota;
}

std::optional<Time> RateLimits::heldUntil(Access::Mode mode, Time now) const
{
    Time until = m_pausedUntil;
    if (m_quota && m_quota->remaining <= (mode == Access::Mode::Background ? m_quota->limit / 10 : 0))
        until = std::max(until, m_quota->resetsAt);
    return until > now ? std::optional(until) : std::nullopt;
}

Failure RateLimits::refusal(Access::Mode mode, bool hasToken, Time now) const
{
    const Time until = heldUntil(mode, now).value_or(now);
    const QString when = u"%1 (in %2)"_s.arg(localDateTime(until).toString(u"HH:mm"), formatRoughly(until - now));
    const QString advice = hasToken ? QString() : u" Signing in raises it to 5,000 requests an hour."_s;
    QString message = u"GitHub has asked for a pause until %1, after too many requests at once."_s.arg(when);
    if (m_quota && m_quota->resetsAt == until) {
        message = m_quota->remaining == 0
            ? u"The API quota of %1 is spent until %2.%3"_s.arg(counted(m_quota->limit, u"request"_s), when, advice)
            : u"Updates are paused until %1, to leave a tenth of the API quota to your other tools.%2"_s.arg(when,
                                                                                                             advice);
    }
    return {Failure::Kind::RateLimited, message};
}

} // namespace signalbox
