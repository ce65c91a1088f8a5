#pragma once

#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <memory>
#include <mutex>

class QSqlError;

namespace signalbox {

/// Makes a folder that only its owner can enter. Throws a Storage failure.
void makePrivateFolder(const QString& path);

/// An SQLite file with a connection for each thread that uses it. Calls throw a Storage failure.
class Database {
public:
    /// `migrations[n]` holds the statements that lead from version n to n + 1.
    Database(QString path, QList<QStringList> migrations);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    const QString& path() const { return m_path; }
    bool exists() const;

    void execute(const QString& sql, const QVariantList& values = {});
    void forEachRow(const QString& sql, const QVariantList& values, const std::function<void(const QSqlQuery&)>& read);
    /// The first column of the first row; invalid if there is none.
    QVariant scalar(const QString& sql, const QVariantList& values = {});
    /// All of `work`'s writes or none, and no other writer in between.
    void transaction(const std::function<void()>& work);

private:
    class Connection;
    static std::vector<std::unique_ptr<Connection>>& connectionsOfThread();
    Connection& connection();
    void open(Connection& connection);
    void migrate(Connection& connection);
    void run(Connection& connection, const QString& sql, const QVariantList& values = {},
             const std::function<void(const QSqlQuery&)>& read = {});
    [[noreturn]] void fail(const Connection& connection, const QSqlError& error);
    bool isFileDamaged() const;
    /// Gives its new path.
    QString setAside() const;

    /// Stands for one file. Connections to a file that has been set aside, or whose Database is gone, see it expire.
    struct Incarnation { };

    const QString m_path;
    const QList<QStringList> m_migrations;
    std::recursive_mutex m_mutex;
    std::shared_ptr<Incarnation> m_incarnation = std::make_shared<Incarnation>();
};

} // namespace signalbox
