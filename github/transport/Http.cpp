#include "github/transport/Http.h"

#include "github/Backends.h"
#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QRegularExpression>
#include <QScopeGuard>

namespace signalbox {
namespace {

bool isLoopback(const QUrl& url)
{
    // QUrl has already brought numeric addresses into their usual form.
    static const QRegularExpression loopback(uR"(\A(?:127(?:\.\d+){3}|::1)\z)"_s);
    return loopback.match(url.host()).hasMatch();
}

} // namespace

bool isSafeAddress(const QUrl& url)
{
    return url.isValid() && !url.host().isEmpty()
        && (url.scheme() == u"https" || (url.scheme() == u"http" && isLoopback(url)));
}

Http::Http() = default;
Http::~Http() = default;

HttpReply Http::send(const HttpRequest& request, const std::stop_token& stop)
{
    if (!isSafeAddress(request.url)) {
        throw Failure(Failure::Kind::Refused,
                      u"No request goes to %1 without TLS: plain http is for loopback only."_s.arg(request.url.host()));
    }

    std::unique_lock lock(m_mutex);
    if (m_idle.empty())
        m_idle.push_back(backends().openChannel());
    std::unique_ptr<HttpChannel> channel = std::move(m_idle.back());
    m_idle.pop_back();
    lock.unlock();
    const auto giveBack = qScopeGuard([&] {
        lock.lock();
        m_idle.push_back(std::move(channel));
    });
    // A proxy could read the token in a plain request.
    return channel->send(request, isLoopback(request.url) ? HttpChannel::Route::Direct : HttpChannel::Route::Usual,
                         stop);
}

} // namespace signalbox
