#include "github/plugin/Plugin.h"
#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QScopeGuard>

#include <curl/curl.h>

namespace signalbox {
namespace {

struct Transfer {
    const HttpRequest& request;
    CURL* handle = nullptr;
    HttpReply reply;
    std::optional<Failure> failure;
};

std::size_t takeHeader(char* data, std::size_t, std::size_t size, void* transfer)
{
    auto& headers = static_cast<Transfer*>(transfer)->reply.headers;
    const QByteArray line(data, static_cast<qsizetype>(size));
    if (line.startsWith("HTTP/"))
        headers.clear();
    else if (const qsizetype colon = line.indexOf(':'); colon > 0)
        headers.insert(line.left(colon).toLower(), line.mid(colon + 1).trimmed());
    return size;
}

std::size_t takeBody(char* data, std::size_t, std::size_t size, void* context)
{
    constexpr qsizetype largestBodyInMemory = 128 << 20;
    auto& transfer = *static_cast<Transfer*>(context);
    const QByteArrayView piece(data, static_cast<qsizetype>(size));
    long status = 0;
    curl_easy_getinfo(transfer.handle, CURLINFO_RESPONSE_CODE, &status);
    if (status == 200 && transfer.request.sink) {
        const auto& headers = transfer.reply.headers;
        const qint64 total = headers.contains("content-encoding") ? 0 : headers.value("content-length").toLongLong();
        if (const auto outcome = attempt([&] { transfer.request.sink(piece, total); }); !outcome)
            transfer.failure = outcome.failure();
    } else if (transfer.reply.body.append(piece).size() > largestBodyInMemory) {
        transfer.failure = Failure(Failure::Kind::Refused, u"GitHub's reply is larger than 128 MB."_s);
    }
    return transfer.failure ? 0 : size;
}

void describeError(HttpReply& reply, CURLcode code, bool connected)
{
    reply = {.error = QString::fromUtf8(curl_easy_strerror(code)), .neverConnected = !connected};
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        reply.error += u". If your organisation has its own certificate authority, name its file in SSL_CERT_FILE"_s;
    else if (code == CURLE_COULDNT_RESOLVE_PROXY)
        reply.error += u". Check HTTPS_PROXY and NO_PROXY"_s;
    else if (!connected)
        reply.error += u". Check the network, or HTTPS_PROXY if you need a proxy"_s;
}

void configure(Transfer& transfer, HttpChannel::Route route, curl_slist* headers)
{
    CURL* const handle = transfer.handle;
    const HttpRequest& request = transfer.request;
    curl_easy_setopt(handle, CURLOPT_URL, request.url.toEncoded().constData());
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Signalbox");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, 10L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, 30L);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, takeHeader);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, &transfer);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, takeBody);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer);
    if (route == HttpChannel::Route::Direct)
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty())
        curl_easy_setopt(handle, CURLOPT_CAINFO, authorities.constData());
    if (request.body) {
        curl_easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, request.body->constData());
        // On a reused connection that dies, libcurl would send the request again by itself.
        curl_easy_setopt(handle, CURLOPT_FRESH_CONNECT, 1L);
    }
}

/// The multi interface holds the open connections, and can be woken to stop at once.
class CurlChannel : public HttpChannel {
public:
    HttpReply send(const HttpRequest& request, Route route, const std::stop_token& stop) override
    {
        const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
        curl_slist* headers = nullptr;
        for (const QByteArray& header : request.headers)
            headers = curl_slist_append(headers, header.constData());
        Transfer transfer{request, handle.get()};
        configure(transfer, route, headers);
        curl_multi_add_handle(m_multi.get(), handle.get());
        const auto cleanUp = qScopeGuard([&] {
            curl_multi_remove_handle(m_multi.get(), handle.get());
            curl_slist_free_all(headers);
        });

        const CURLcode code = waitForEnd(stop);
        if (transfer.failure)
            throw Failure(*transfer.failure);
        long status = 0;
        long sentBytes = 0;
        curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(handle.get(), CURLINFO_REQUEST_SIZE, &sentBytes);
        transfer.reply.status = static_cast<int>(status);
        if (const std::time_t date = curl_getdate(transfer.reply.headers.value("date").constData(), nullptr); date >= 0)
            transfer.reply.sentAt = Time(Duration(date));
        if (code != CURLE_OK)
            describeError(transfer.reply, code, sentBytes > 0);
        return transfer.reply;
    }

private:
    CURLcode waitForEnd(const std::stop_token& stop)
    {
        const std::stop_callback wake(stop, [this] { curl_multi_wakeup(m_multi.get()); });
        for (int running = 0;; curl_multi_poll(m_multi.get(), nullptr, 0, 1000, nullptr)) {
            throwIfStopped(stop);
            if (curl_multi_perform(m_multi.get(), &running) != CURLM_OK || running == 0)
                break;
        }
        int queued = 0;
        const CURLMsg* message = curl_multi_info_read(m_multi.get(), &queued);
        return message ? message->data.result : CURLE_FAILED_INIT;
    }

    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> m_multi{curl_multi_init(), curl_multi_cleanup};
};

} // namespace

std::unique_ptr<HttpChannel> Plugin::openChannel() const
{
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    return std::make_unique<CurlChannel>();
}

} // namespace signalbox
