#include "model/store/Store.h"

#include "model/base/Text.h"
#include "model/store/Database.h"
#include "model/store/LogCache.h"
#include "model/store/Records.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace signalbox {
namespace {

// Released entries never change: a later version is one more entry. `repository` is RepositoryStore's key.
QList<QStringList> migrations()
{
    return {{
        uR"(CREATE TABLE runs (repository INTEGER, id INTEGER, attempt INTEGER, workflow INTEGER, created INTEGER,
                updated INTEGER, branch TEXT, event TEXT, status TEXT, conclusion TEXT, sha TEXT, record BLOB,
                UNIQUE (repository, id)))"_s,
        u"CREATE INDEX runs_by_time ON runs (repository, created)"_s,
        u"CREATE INDEX runs_by_workflow ON runs (repository, workflow, created)"_s,
        u"CREATE INDEX runs_by_branch ON runs (repository, branch, created)"_s,
        u"CREATE INDEX runs_by_commit ON runs (repository, sha, created)"_s,
        uR"(CREATE TABLE earlier_attempts (repository INTEGER, id INTEGER, attempt INTEGER, record BLOB,
                UNIQUE (repository, id, attempt)))"_s,
        // One row holds all jobs of a run. The digest comes before the records, so reading it does not page them in.
        uR"(CREATE TABLE run_jobs (repository INTEGER, run INTEGER, workflow INTEGER, created INTEGER, attempt INTEGER,
                stamp TEXT, executions INTEGER, digest BLOB, records BLOB, UNIQUE (repository, run)))"_s,
        u"CREATE INDEX run_jobs_by_time ON run_jobs (repository, created, executions)"_s,
        u"CREATE INDEX run_jobs_by_workflow ON run_jobs (repository, workflow, created)"_s,
        uR"(CREATE TABLE job_runs (repository INTEGER, job INTEGER, run INTEGER, PRIMARY KEY (repository, job))
                WITHOUT ROWID)"_s,
        u"CREATE TABLE replies (key TEXT PRIMARY KEY, expires INTEGER, etag BLOB, next_page BLOB, body BLOB)"_s,
        u"CREATE INDEX replies_by_expiry ON replies (expires) WHERE expires IS NOT NULL"_s,
        u"CREATE TABLE blobs (id TEXT PRIMARY KEY, content BLOB)"_s,
        u"CREATE TABLE notes (repository INTEGER, key TEXT, value TEXT, UNIQUE (repository, key))"_s,
        u"CREATE TABLE choices (repository INTEGER, key TEXT, value TEXT, UNIQUE (repository, key))"_s,
    }};
}

} // namespace

Store::Store(const QString& dataFolder, const QString& cacheFolder)
    : m_database(std::make_unique<Database>(dataFolder + u"/signalbox.db"_s, migrations()))
    , m_logs(std::make_unique<LogCache>(cacheFolder + u"/logs"_s))
{
}

Store::~Store() = default;

std::shared_ptr<Store> Store::forUser()
{
    const auto folder = [](auto kind) { return QStandardPaths::writableLocation(kind) + u"/signalbox"_s; };
    return std::make_shared<Store>(folder(QStandardPaths::GenericDataLocation),
                                   folder(QStandardPaths::GenericCacheLocation));
}

QString Store::dataFolder() const
{
    return QFileInfo(m_database->path()).path();
}

Store::Usage Store::usage() const
{
    const QString& path = m_database->path();
    return {QFileInfo(path).size() + QFileInfo(path + u"-wal"_s).size(), m_logs->bytes()};
}

void Store::removeLogs()
{
    m_logs->clear();
}

void Store::removeHistory()
{
    removeLogs();
    m_database->transaction([&] {
        for (const char* table : {"runs", "earlier_attempts", "run_jobs", "job_runs", "replies", "blobs", "notes"})
            m_database->execute(u"DELETE FROM "_s + QLatin1StringView(table));
    });
    m_database->execute(u"VACUUM"_s);
    m_database->execute(u"PRAGMA wal_checkpoint(TRUNCATE)"_s);
}

std::optional<StoredReply> Store::reply(const QString& key)
{
    std::optional<StoredReply> found;
    if (!m_database->exists())
        return found;
    m_database->forEachRow(u"SELECT etag, next_page, body FROM replies WHERE key = ?"_s, {key},
                           [&](const QSqlQuery& row) {
                               if (const std::optional<QByteArray> body = unpack(row.value(2).toByteArray()))
                                   found = {row.value(0).toByteArray(), row.value(1).toByteArray(), *body};
                           });
    return found;
}

void Store::putReply(const QString& key, const StoredReply& reply, bool disposable)
{
    const QByteArray body = pack(reply.body);
    m_database->transaction([&] {
        m_database->execute(u"DELETE FROM replies WHERE expires < CAST(strftime('%s') AS INTEGER)"_s);
        m_database->execute(
            u"REPLACE INTO replies VALUES (?, CASE WHEN ? THEN strftime('%s', 'now', '+21 days') END, ?, ?, ?)"_s,
            {key, disposable, reply.etag, reply.nextPage, body});
    });
}

std::optional<QByteArray> Store::blob(const QString& id)
{
    const QVariant content = m_database->scalar(u"SELECT content FROM blobs WHERE id = ?"_s, {id});
    return content.isValid() ? unpack(content.toByteArray()) : std::nullopt;
}

void Store::putBlob(const QString& id, const QByteArray& content)
{
    m_database->execute(u"REPLACE INTO blobs VALUES (?, ?)"_s, {id, pack(content)});
}

} // namespace signalbox
