#include "model/store/Database.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QScopeGuard>
#include <QSqlError>
#include <QThreadStorage>
#include <QUuid>

#include <map>

namespace signalbox {
namespace {

bool meansDamage(const QSqlError& error)
{
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int primaryCode = error.nativeErrorCode().toInt() & 0xff;
    return primaryCode == corrupt || primaryCode == notADatabase;
}

} // namespace

void makePrivateFolder(const QString& path)
{
    if (!QDir().mkpath(path) || !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Failure(Failure::Kind::Storage, u"Cannot make the folder %1."_s.arg(path));
}

class Database::Connection {
public:
    explicit Connection(const std::shared_ptr<Incarnation>& incarnation)
        : incarnation(incarnation)
        , handle(QSqlDatabase::addDatabase(u"QSQLITE"_s, QUuid::createUuid().toString()))
    {
    }

    ~Connection()
    {
        const QString name = handle.connectionName();
        statements.clear();
        handle = {};
        QSqlDatabase::removeDatabase(name);
    }

    Q_DISABLE_COPY_MOVE(Connection)

    std::weak_ptr<Incarnation> incarnation;
    QSqlDatabase handle;
    std::map<QString, QSqlQuery> statements;
    int users = 0;
};

Database::Database(QString path, QList<QStringList> migrations)
    : m_path(std::move(path))
    , m_migrations(std::move(migrations))
{
}

Database::~Database()
{
    m_incarnation.reset();
    std::erase_if(connectionsOfThread(), [](const auto& connection) { return connection->incarnation.expired(); });
}

bool Database::exists() const
{
    return QFile::exists(m_path);
}

std::vector<std::unique_ptr<Database::Connection>>& Database::connectionsOfThread()
{
    // A thread_local would be destroyed only after QThread::wait has returned, when Qt Sql may be gone.
    static QThreadStorage<std::vector<std::unique_ptr<Connection>>> connections;
    return connections.localData();
}

Database::Connection& Database::connection()
{
    auto& connections = connectionsOfThread();
    std::erase_if(connections, [](const auto& held) { return held->users == 0 && held->incarnation.expired(); });
    const std::lock_guard lock(m_mutex);
    for (const auto& held : connections) {
        if (held->incarnation.lock() == m_incarnation)
            return *held;
    }
    auto opened = std::make_unique<Connection>(m_incarnation);
    if (const auto outcome = attempt([&] { open(*opened); }); !outcome) {
        if (!opened->incarnation.expired())
            throw Failure(outcome.failure());
        qWarning("%s", qUtf8Printable(outcome.failure().message));
        opened = std::make_unique<Connection>(m_incarnation);
        open(*opened);
    }
    return *connections.emplace_back(std::move(opened));
}

void Database::open(Connection& connection)
{
    if (!exists()) {
        makePrivateFolder(QFileInfo(m_path).path());
        QFile(m_path).open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
    }
    connection.handle.setDatabaseName(m_path);
    connection.handle.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=60000"_s);
    if (!connection.handle.open())
        fail(connection, connection.handle.lastError());
    migrate(connection);
    // With a write-ahead log this survives a kill or a power cut whole, though perhaps without the latest writes.
    run(connection, u"PRAGMA synchronous = NORMAL"_s);
}

void Database::migrate(Connection& connection)
{
    const auto version = [&] {
        qsizetype found = 0;
        run(connection, u"PRAGMA user_version"_s, {}, [&](const QSqlQuery& row) { found = row.value(0).toInt(); });
        if (found > m_migrations.size()) {
            throw Failure(
                Failure::Kind::Storage,
                u"%1 was written by a newer Signalbox and has been left as it is. Update Signalbox."_s.arg(m_path));
        }
        return found;
    };
    if (version() == m_migrations.size())
        return;

    // SQLite does not wait for another program when it changes the journal's mode.
    QLockFile onlyMigrator(m_path + u".lock"_s);
    onlyMigrator.lock();
    run(connection, u"PRAGMA journal_mode = WAL"_s);
    run(connection, u"BEGIN IMMEDIATE"_s);
    for (const QStringList& migration : m_migrations.mid(version())) {
        for (const QString& statement : migration)
            run(connection, statement);
    }
    run(connection, u"PRAGMA user_version = %1"_s.arg(m_migrations.size()));
    run(connection, u"COMMIT"_s);
}

void Database::run(Connection& connection, const QString& sql, const QVariantList& values,
                   const std::function<void(const QSqlQuery&)>& read)
{
    // The statement is taken out while it runs, so that `read` may use the same one.
    auto prepared = connection.statements.extract(sql);
    QSqlQuery query = prepared ? std::move(prepared.mapped()) : QSqlQuery(connection.handle);
    ++connection.users;
    const auto release = qScopeGuard([&] { --connection.users; });
    if (!prepared) {
        query.setForwardOnly(true);
        if (!query.prepare(sql))
            fail(connection, query.lastError());
    }
    for (int position = 0; position < values.size(); ++position)
        query.bindValue(position, values[position]);
    if (!query.exec())
        fail(connection, query.lastError());
    while (read && query.next())
        read(query);
    if (query.lastError().isValid())
        fail(connection, query.lastError());
    query.finish();
    connection.statements.emplace(sql, std::move(query));
}

void Database::fail(const Connection& connection, const QSqlError& error)
{
    const QString reason = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    if (!meansDamage(error))
        throw Failure(Failure::Kind::Storage, u"Cannot use the stored data in %1: %2."_s.arg(m_path, reason));

    QString outcome = u"A new store has taken its place."_s;
    const std::lock_guard lock(m_mutex);
    if (!connection.incarnation.expired()) {
        if (isFileDamaged())
            outcome = u"It is kept as %1, and a new store takes its place."_s.arg(setAside());
        m_incarnation = std::make_shared<Incarnation>();
    }
    throw Failure(Failure::Kind::Storage, u"The stored data was damaged (%1). %2"_s.arg(reason, outcome));
}

/// Another program may have set the damaged file aside while this one had it open, and begun a sound one.
bool Database::isFileDamaged() const
{
    if (!exists())
        return false;
    Connection probe(m_incarnation);
    probe.handle.setDatabaseName(m_path);
    if (!probe.handle.open())
        return meansDamage(probe.handle.lastError());
    QSqlQuery check(u"PRAGMA integrity_check(1)"_s, probe.handle);
    return check.next() ? check.value(0).toString() != u"ok" : meansDamage(check.lastError());
}

QString Database::setAside() const
{
    QString aside = m_path + u".damaged-"_s + QDateTime::currentDateTimeUtc().toString(u"yyyyMMdd-HHmmsszzz");
    for (const QString& suffix : {u"-wal"_s, u"-shm"_s, QString()})
        QFile::rename(m_path + suffix, aside + suffix);
    return aside;
}

void Database::execute(const QString& sql, const QVariantList& values)
{
    run(connection(), sql, values);
}

void Database::forEachRow(const QString& sql, const QVariantList& values,
                          const std::function<void(const QSqlQuery&)>& read)
{
    run(connection(), sql, values, read);
}

QVariant Database::scalar(const QString& sql, const QVariantList& values)
{
    QVariant found;
    forEachRow(sql + u" LIMIT 1"_s, values, [&](const QSqlQuery& row) { found = row.value(0); });
    return found;
}

void Database::transaction(const std::function<void()>& work)
{
    Connection& held = connection();
    run(held, u"BEGIN IMMEDIATE"_s);
    ++held.users;
    const auto release = qScopeGuard([&] { --held.users; });
    auto undo = qScopeGuard([&] { held.handle.rollback(); });
    work();
    run(held, u"COMMIT"_s);
    undo.dismiss();
}

} // namespace signalbox
