#pragma once

#include "github/transport/RateLimits.h"
#include "github/transport/RequestQueue.h"
#include "model/project/Remote.h"

namespace signalbox {

struct Token {
    QByteArray secret;
    TokenSource source = TokenSource::None;
};

/// One API server, with its token, request queue and limits. The token is sent here and nowhere else. Thread-safe.
class ApiHost {
public:
    /// Blocks. It is called before the first request, and again after a refusal.
    using TokenFinder = std::function<Token(const std::stop_token&)>;

    ApiHost(QUrl base, TokenFinder findToken, Clock clock);

    /// "https://api.github.com" or "https://host/api/v3".
    const QUrl& base() const { return m_base; }
    bool isOwnOrigin(const QUrl& url) const;

    /// One exchange, in its turn. A refusal of the token or by a rate limit is thrown, and later requests are held
    /// back for as long as they would meet the same; a short pause is sat out. Every other reply is the caller's.
    HttpReply send(HttpRequest request, const Access& access);
    /// For any other origin: no token, no queue.
    HttpReply sendElsewhere(const HttpRequest& request, const std::stop_token& stop);
    /// The caller has given up on a request.
    void noteUnreachable(const Failure& failure);

    Token token(const std::stop_token& stop);
    /// Nothing: look for one again.
    void setToken(std::optional<Token> token);
    HostState state() const;

private:
    void reconsiderToken(const Access& access);
    void waitOrRefuse(const Access& access);
    /// Whether a rate limit refused it.
    bool observe(const HttpReply& reply, const Token& used);

    const QUrl m_base;
    const TokenFinder m_findToken;
    const Clock m_clock;
    Http m_http;
    RequestQueue m_queue;

    mutable std::mutex m_mutex;
    std::optional<Token> m_token;
    RateLimits m_limits;
    std::optional<Time> m_answeredAt;
    std::optional<Failure> m_unreachable;
    std::optional<Failure> m_unauthorized;
    bool m_wasRefusedWithoutToken = false;
};

} // namespace signalbox
