#include "github/transport/ApiHost.h"

#include "model/base/Task.h"
#include "model/base/Text.h"

namespace signalbox {
namespace {

Failure tokenRefusal(const QString& host, TokenSource source)
{
    const auto words = [&] {
        switch (source) {
        case TokenSource::Environment:
            return u"%1 refused the token in the environment. It may have expired: set a new one."_s;
        case TokenSource::GhProgram:
            return u"%1 refused gh's token. Run “gh auth login”, or sign in here."_s;
        case TokenSource::Keychain:
        case TokenSource::Memory:
            return u"%1 refused the token. It may have expired or been revoked: sign in with another."_s;
        case TokenSource::None:
            break;
        }
        return u"%1 wants a token for this. Sign in, run “gh auth login” or set SIGNALBOX_TOKEN."_s;
    };
    return {Failure::Kind::Unauthorized, words().arg(host)};
}

} // namespace

ApiHost::ApiHost(QUrl base, TokenFinder findToken, Clock clock)
    : m_base(std::move(base))
    , m_findToken(std::move(findToken))
    , m_clock(std::move(clock))
{
}

bool ApiHost::isOwnOrigin(const QUrl& url) const
{
    const int usualPort = m_base.scheme() == u"https" ? 443 : 80;
    return url.scheme() == m_base.scheme() && url.host() == m_base.host() && url.userInfo().isEmpty()
        && url.port(usualPort) == m_base.port(usualPort);
}

Token ApiHost::token(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    if (!m_token) {
        lock.unlock();
        Token found = m_findToken(stop);
        lock.lock();
        m_token = m_token.value_or(std::move(found));
    }
    return *m_token;
}

void ApiHost::setToken(std::optional<Token> token)
{
    const std::lock_guard lock(m_mutex);
    m_token = std::move(token);
    m_unauthorized.reset();
    m_limits = {};
}

/// Sending a refused token again gets its user locked out. But after any refusal they may have logged in to gh.
void ApiHost::reconsiderToken(const Access& access)
{
    const bool isAwaited = access.mode == Access::Mode::Foreground;
    std::unique_lock lock(m_mutex);
    const bool lacksToken = m_token && m_token->secret.isEmpty() && isAwaited
        && (std::exchange(m_wasRefusedWithoutToken, false) || m_limits.heldUntil(access.mode, m_clock()));
    if (!m_unauthorized && !lacksToken)
        return;
    const std::optional<Failure> refusal = m_unauthorized;
    const QByteArray refused = m_token->secret;
    lock.unlock();
    const Token found = isAwaited ? m_findToken(access.stop) : Token();
    if (!found.secret.isEmpty() && found.secret != refused)
        setToken(found);
    else if (refusal)
        throw Failure(*refusal);
}

void ApiHost::waitOrRefuse(const Access& access)
{
    constexpr Duration longestWait{5};
    const Time now = m_clock();
    std::unique_lock lock(m_mutex);
    if (m_limits.heldUntil(access.mode, now) > m_limits.heldUntil(Access::Mode::Foreground, now)
        || m_limits.heldUntil(access.mode, now) > now + longestWait)
        throw m_limits.refusal(access.mode, m_token && !m_token->secret.isEmpty(), now);
    const Time until = m_limits.heldUntil(access.mode, now).value_or(now);
    lock.unlock();
    if (until > now)
        sleepFor(until - now, access.stop);
}

bool ApiHost::observe(const HttpReply& reply, const Token& used)
{
    if (reply.status == 0 || reply.status >= 500)
        return false;
    const std::lock_guard lock(m_mutex);
    const bool isStillTheToken = m_token && m_token->secret == used.secret;
    m_unreachable.reset();
    m_wasRefusedWithoutToken |= used.secret.isEmpty() && reply.status >= 400;
    if (reply.status == 401) {
        const Failure refusal = tokenRefusal(m_base.host(), used.source);
        if (isStillTheToken && !used.secret.isEmpty())
            m_unauthorized = refusal;
        throw Failure(refusal);
    }
    if (isStillTheToken && m_limits.observe(reply, m_clock()))
        return true;
    m_answeredAt = m_clock();
    return false;
}

HttpReply ApiHost::send(HttpRequest request, const Access& access)
{
    constexpr int mostPauses = 3;
    if (!isOwnOrigin(request.url))
        throw Failure(Failure::Kind::Refused, u"%1 sent this request on to another host."_s.arg(m_base.host()));
    const RequestQueue::Turn turn(m_queue, access);
    reconsiderToken(access);
    const Token used = token(access.stop);
    request.headers << "X-GitHub-Api-Version: 2022-11-28";
    if (!used.secret.isEmpty())
        request.headers << "Authorization: Bearer " + used.secret;

    for (int pauses = 0;; ++pauses) {
        waitOrRefuse(access);
        HttpReply reply = m_http.send(request, access.stop);
        // An error page that quotes the request must not carry the token into a message.
        if (reply.status >= 400 && !used.secret.isEmpty())
            reply.body.replace(used.secret, "***");
        if (!observe(reply, used))
            return reply;
        if (request.body || pauses == mostPauses) {
            const std::lock_guard lock(m_mutex);
            throw m_limits.refusal(access.mode, !used.secret.isEmpty(), m_clock());
        }
    }
}

HttpReply ApiHost::sendElsewhere(const HttpRequest& request, const std::stop_token& stop)
{
    return m_http.send(request, stop);
}

void ApiHost::noteUnreachable(const Failure& failure)
{
    const std::lock_guard lock(m_mutex);
    m_unreachable = failure;
}

HostState ApiHost::state() const
{
    const Time now = m_clock();
    const std::lock_guard lock(m_mutex);
    HostState state{.quota = m_limits.quota(now),
                    .hasToken = m_token ? std::optional(!m_token->secret.isEmpty()) : std::nullopt,
                    .answeredAt = m_answeredAt,
                    .trouble = m_unauthorized ? m_unauthorized : m_unreachable,
                    .backgroundResumesAt = m_limits.heldUntil(Access::Mode::Background, now)};
    if (!state.trouble && state.backgroundResumesAt)
        state.trouble = m_limits.refusal(Access::Mode::Background, state.hasToken == true, now);
    return state;
}

} // namespace signalbox
