#pragma once

#include "github/transport/ApiHost.h"
#include "model/store/Store.h"

namespace signalbox {

/// Something to read.
struct Resource {
    enum class Keep {
        No,
        Briefly, ///< To ask again conditionally; what it says is stored as history.
        Yes,
        Unchanging, ///< Once it is kept, GitHub is not asked again.
    };

    /// Below the API's base, with its query, percent-encoded.
    QString target;
    /// For messages: "run 12 of acme/widgets".
    QString description;
    Keep keep = Keep::Yes;
    bool isRaw = false;
    int mostTries = 6;
};

/// A read that kept getting a 5xx, as a page that is too big for GitHub does.
struct ServerFailure : Failure {
    using Failure::Failure;
};

/// The REST protocol: conditional requests, pages, redirects, retries, and refusals in words. Thread-safe.
class RestClient {
public:
    /// If it is `offline`, only what is stored is given.
    RestClient(std::shared_ptr<ApiHost> host, std::shared_ptr<Store> store, bool offline);

    ApiHost& host() const { return *m_host; }

    /// `parse(body)` gives the value; a reply that it finds garbled is neither kept nor believed.
    template <typename Parse>
    auto get(const Resource& resource, Parse parse, const Access& access)
    {
        std::invoke_result_t<Parse, QByteArray> value;
        readPage(
            resource, [&](const QByteArray& body) { value = parse(body); }, access);
        return value;
    }

    /// Calls `take(parse(body))` for each page, while that gives true.
    template <typename Parse, typename Take>
    void forEachPage(Resource resource, Parse parse, Take take, const Access& access)
    {
        for (int pages = 0; !resource.target.isEmpty() && pages < mostPages; ++pages) {
            std::invoke_result_t<Parse, QByteArray> page;
            resource.target = readPage(
                resource, [&](const QByteArray& body) { page = parse(body); }, access);
            if (page.empty() || !take(std::move(page)))
                return;
        }
    }

    template <typename Parse>
    auto getAll(const Resource& resource, Parse parse, const Access& access)
    {
        std::invoke_result_t<Parse, QByteArray> all;
        const auto append = [&](auto page) {
            all.insert(all.end(), std::make_move_iterator(page.begin()), std::make_move_iterator(page.end()));
            return true;
        };
        forEachPage(resource, parse, append, access);
        return all;
    }

    /// Follows the redirect to storage, without the token.
    void download(const Resource& resource, const QString& path, const DownloadProgress& progress,
                  const Access& access);
    /// Never retried. `deed` is for messages: "cancel run 12".
    void post(const QString& target, const QByteArray& body, const QString& deed, const Access& access);

private:
    using BodyReader = std::function<void(const QByteArray&)>;
    static constexpr int mostPages = 10'000;

    /// Gives the next page's target, or nothing.
    QString readPage(const Resource& resource, const BodyReader& read, const Access& access);
    HttpReply exchange(const QString& target, HttpRequest request, const Access& access);
    void retrying(const Resource& resource, const Access& access, const std::function<HttpReply()>& tryOnce);
    bool mayConnect(const Access& access) const { return !m_offline && !access.isStored(); }

    const std::shared_ptr<ApiHost> m_host;
    const std::shared_ptr<Store> m_store;
    const bool m_offline;
    std::mutex m_mutex;
    /// For a renamed repository: "/repos/old/name" and where that leads.
    std::pair<QString, QString> m_moved;
};

} // namespace signalbox
