#include "github/rest/RestClient.h"

#include "github/rest/Refusals.h"
#include "model/base/Task.h"
#include "model/base/Text.h"

#include <QFile>
#include <QRegularExpression>
#include <QSaveFile>

namespace signalbox {
namespace {

constexpr int mostRedirects = 5;
const QByteArray acceptJson = "Accept: application/vnd.github+json";

bool isPassingFault(const HttpReply& reply)
{
    return reply.status == 0 || reply.status >= 500 || reply.status == 408;
}

QString faultInWords(const HttpReply& reply)
{
    return reply.status == 0 ? reply.error : u"It answered with status %1"_s.arg(reply.status);
}

/// Only the link's query is taken, so that no link can lead to another origin.
QByteArray nextQuery(const QByteArray& linkHeader)
{
    static const QRegularExpression next(uR"(<([^>]*)>\s*;\s*rel="next")"_s);
    return QUrl(next.match(QString::fromUtf8(linkHeader)).captured(1)).query(QUrl::FullyEncoded).toUtf8();
}

QUrl redirectTarget(const QUrl& from, const HttpReply& reply)
{
    return from.resolved(QUrl::fromEncoded(reply.headers.value("location")));
}

Failure notFetched(const Resource& resource)
{
    return {Failure::Kind::Offline, u"Nothing is stored of %1. Open it once while online."_s.arg(resource.description)};
}

/// A file that takes its name only once it is whole, and that only its owner can read.
class Download {
public:
    Download(const QString& path, const DownloadProgress& progress)
        : m_file(path)
        , m_progress(progress)
    {
        check(m_file.open(QIODevice::WriteOnly) && m_file.setPermissions(QFile::ReadOwner | QFile::WriteOwner));
    }

    void write(QByteArrayView piece, qint64 total)
    {
        check(m_file.write(piece.data(), piece.size()) == piece.size());
        if (m_progress)
            m_progress(m_file.pos(), total);
    }

    void finish() { check(m_file.commit()); }

private:
    void check(bool succeeded) const
    {
        if (!succeeded)
            throw Failure(Failure::Kind::Storage,
                          u"Cannot save %1: %2."_s.arg(m_file.fileName(), m_file.errorString()));
    }

    QSaveFile m_file;
    const DownloadProgress& m_progress;
};

} // namespace

RestClient::RestClient(std::shared_ptr<ApiHost> host, std::shared_ptr<Store> store, bool offline)
    : m_host(std::move(host))
    , m_store(std::move(store))
    , m_offline(offline)
{
}

/// Follows redirects within the API, keeping method and body. One that leaves it is given back.
HttpReply RestClient::exchange(const QString& target, HttpRequest request, const Access& access)
{
    static const QRegularExpression repositoryPart(uR"(\A/repos/[^/?]+/[^/?]+)"_s);
    static const QRegularExpression movedPart(uR"(/repositories/\d+)"_s);
    const QString repository = repositoryPart.match(target).captured();
    std::unique_lock lock(m_mutex);
    const QString present = repository == m_moved.first ? m_moved.second + target.mid(repository.size()) : target;
    lock.unlock();

    request.url = QUrl(m_host->base().toString(QUrl::FullyEncoded) + present);
    for (int redirects = 0;; ++redirects) {
        HttpReply reply = m_host->send(request, access);
        const QUrl next = redirectTarget(request.url, reply);
        const bool keepsMethod = !request.body || reply.status == 307 || reply.status == 308;
        if (!reply.isRedirect() || !m_host->isOwnOrigin(next) || !keepsMethod || reply.status == 302
            || redirects == mostRedirects)
            return reply;
        if (const auto moved = movedPart.match(next.path()); moved.hasMatch() && !repository.isEmpty()) {
            const std::lock_guard remembering(m_mutex);
            m_moved = {repository, moved.captured()};
        }
        request.url = next;
    }
}

void RestClient::retrying(const Resource& resource, const Access& access, const std::function<HttpReply()>& tryOnce)
{
    constexpr std::chrono::milliseconds firstPause(100);
    for (int tries = 1;; ++tries) {
        const HttpReply reply = tryOnce();
        if (reply.status == 200 || reply.status == 304)
            return;
        if (!isPassingFault(reply))
            throw failureFrom(reply, u"read "_s + resource.description, m_host->state().hasToken == true);
        if (tries < (reply.neverConnected ? 2 : resource.mostTries)) {
            sleepFor(firstPause * (1 << (tries - 1)), access.stop);
            continue;
        }
        const QString message =
            u"Cannot get %1 from %2. %3."_s.arg(resource.description, m_host->base().host(), faultInWords(reply));
        if (!reply.neverConnected)
            throw ServerFailure(Failure::Kind::Unreachable, message);
        m_host->noteUnreachable(
            {Failure::Kind::Unreachable, u"Cannot reach %1. %2."_s.arg(m_host->base().host(), faultInWords(reply))});
        throw Failure(Failure::Kind::Unreachable, message);
    }
}

QString RestClient::readPage(const Resource& resource, const BodyReader& read, const Access& access)
{
    using Keep = Resource::Keep;
    throwIfStopped(access.stop);
    const QString key = m_host->base().authority() + resource.target;
    std::optional<StoredReply> kept = resource.keep == Keep::No ? std::nullopt : m_store->reply(key);

    const auto tryOnce = [&] {
        HttpRequest request{.headers = {resource.isRaw ? "Accept: application/vnd.github.raw+json" : acceptJson}};
        if (kept && !kept->etag.isEmpty())
            request.headers << "If-None-Match: " + kept->etag;
        HttpReply reply = exchange(resource.target, request, access);
        const bool isUnchanged = reply.status == 304 && kept;
        if (reply.status != 200 && !isUnchanged)
            return reply.status == 304 ? HttpReply{.error = u"It sent no content"_s} : reply;

        // An unchanged last page may have gained a successor.
        StoredReply now = isUnchanged ? *kept : StoredReply{reply.headers.value("etag"), {}, reply.body};
        if (reply.headers.contains("link"))
            now.nextPage = nextQuery(reply.headers.value("link"));
        if (const auto outcome = attempt([&] { read(now.body); }); !outcome) {
            kept.reset();
            return HttpReply{.error = outcome.failure().message};
        }
        if (resource.keep != Keep::No && (!isUnchanged || now.nextPage != kept->nextPage))
            m_store->putReply(key, now, resource.keep == Keep::Briefly);
        kept = std::move(now);
        return reply;
    };

    if (mayConnect(access) && !(kept && resource.keep == Keep::Unchanging))
        retrying(resource, access, tryOnce);
    else if (kept)
        read(kept->body);
    else
        throw notFetched(resource);
    return kept->nextPage.isEmpty() ? QString()
                                    : resource.target.section(u'?', 0, 0) + u'?' + QString::fromUtf8(kept->nextPage);
}

void RestClient::download(const Resource& resource, const QString& path, const DownloadProgress& progress,
                          const Access& access)
{
    if (!mayConnect(access))
        throw notFetched(resource);
    // A signed address lasts a minute, so each try asks for a new one.
    retrying(resource, access, [&] {
        Download file(path, progress);
        HttpRequest request{
            .url = m_host->base(), .headers = {acceptJson}, .sink = std::bind_front(&Download::write, &file)};
        HttpReply reply = exchange(resource.target, request, access);
        request.headers.clear();
        for (int redirects = 0; reply.isRedirect() && redirects < mostRedirects; ++redirects) {
            request.url = redirectTarget(request.url, reply);
            reply = m_host->sendElsewhere(request, access.stop);
            if (reply.neverConnected || reply.status == 401 || reply.status == 403) {
                throw Failure(Failure::Kind::Unreachable,
                              u"GitHub keeps %1 on %2, which a firewall or proxy may be blocking. %3."_s.arg(
                                  resource.description, request.url.host(), faultInWords(reply)));
            }
            // Storage's error pages can quote the signed address.
            reply.body.clear();
        }
        if (reply.status == 200)
            file.finish();
        return reply;
    });
}

void RestClient::post(const QString& target, const QByteArray& body, const QString& deed, const Access& access)
{
    if (!mayConnect(access))
        throw Failure(Failure::Kind::Offline, u"Cannot %1 while offline."_s.arg(deed));
    const HttpReply reply =
        exchange(target, {.headers = {acceptJson, "Content-Type: application/json"}, .body = body}, access);
    if (reply.status / 100 == 2)
        return;
    if (!isPassingFault(reply))
        throw failureFrom(reply, deed, m_host->state().hasToken == true);
    throw Failure(Failure::Kind::Unreachable,
                  u"GitHub did not confirm the request to %1. %2. %3"_s.arg(
                      deed, faultInWords(reply),
                      reply.neverConnected ? u"Nothing was sent."_s
                                           : u"It may have taken effect all the same: look before you try again."_s));
}

} // namespace signalbox
