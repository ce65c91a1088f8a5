#pragma once

#include "model/base/Time.h"

#include <QHash>
#include <QUrl>

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

namespace signalbox {

class HttpChannel;

struct HttpRequest {
    QUrl url;
    /// "Name: value".
    QByteArrayList headers;
    /// Makes it a POST.
    std::optional<QByteArray> body;
    /// Takes the body of a 200 piece by piece, with its whole size or 0. It may throw a Failure.
    std::function<void(QByteArrayView piece, qint64 total)> sink;
};

struct HttpReply {
    /// 0 if no whole reply came.
    int status = 0;
    /// By lower-case name.
    QHash<QByteArray, QByteArray> headers;
    QByteArray body;
    /// By the server's clock.
    std::optional<Time> sentAt;
    /// Why no whole reply came. It never holds the address, which may be signed.
    QString error;
    /// No connection was made, so the server has seen nothing, and trying again at once is unlikely to help.
    bool neverConnected = false;

    bool isRedirect() const { return status / 100 == 3 && headers.contains("location"); }
};

/// Whether a request may go there: https, or http to 127.0.0.0/8 or ::1.
bool isSafeAddress(const QUrl& url);

/// Sends requests with libcurl, keeping connections open between them. It verifies TLS, obeys the proxy variables and
/// follows no redirect. Thread-safe.
class Http {
public:
    Http();
    ~Http();
    Q_DISABLE_COPY_MOVE(Http)

    /// Throws a Cancelled failure as soon as `stop` is requested, and whatever the sink throws.
    HttpReply send(const HttpRequest& request, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::vector<std::unique_ptr<HttpChannel>> m_idle;
};

} // namespace signalbox
