#pragma once

#include "model/base/Time.h"

#include <QByteArray>

#include <memory>

namespace signalbox {

class Database;
class LogCache;

/// An answer from GitHub, kept to ask again conditionally and to show offline.
struct StoredReply {
    QByteArray etag;
    /// The address of the next page, if any.
    QByteArray nextPage;
    QByteArray body;
};

/// Everything that is kept on disk, for all repositories. Several threads and programs may use it at once. Nothing is
/// opened or made before the first call; calls block and throw a Storage failure.
class Store {
public:
    /// Bytes on disk.
    struct Usage {
        qint64 history = 0;
        qint64 logs = 0;
    };

    Store(const QString& dataFolder, const QString& cacheFolder);
    ~Store();
    /// Under the user's XDG folders.
    static std::shared_ptr<Store> forUser();

    /// Does not block.
    QString dataFolder() const;
    Usage usage() const;
    void removeLogs();
    /// Runs, jobs, files, replies and logs of every repository. Users' choices, such as waivers, stay.
    void removeHistory();

    std::optional<StoredReply> reply(const QString& key);
    /// A `disposable` reply is dropped after some weeks, because what it says is stored as history too.
    void putReply(const QString& key, const StoredReply& reply, bool disposable);
    /// Files by their git blob id.
    std::optional<QByteArray> blob(const QString& id);
    void putBlob(const QString& id, const QByteArray& content);

    Database& database() { return *m_database; }
    LogCache& logs() { return *m_logs; }

private:
    std::unique_ptr<Database> m_database;
    std::unique_ptr<LogCache> m_logs;
};

} // namespace signalbox
