#include "model/base/Failure.h"
#include "model/base/Files.h"
#include "model/base/Parallel.h"
#include "model/store/Database.h"
#include "model/store/LogCache.h"
#include "model/store/Records.h"
#include "model/store/RepositoryStore.h"
#include "tests/support/Suite.h"

#include <QCborArray>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace signalbox {

using namespace std::chrono_literals;

class StoreTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    const Time m_now = *parseTime(u"2027-01-02T12:00:00Z");

    std::shared_ptr<Store> open() const
    {
        return std::make_shared<Store>(m_folder->filePath(u"data"_s), m_folder->filePath(u"cache"_s));
    }
    RepositoryStore repository() const { return {open(), u"api.github.com"_s, 1}; }
    QString databasePath() const { return m_folder->filePath(u"data/signalbox.db"_s); }

    Run run(int id) const
    {
        return {RunId(id),
                WorkflowId(7),
                id,
                1,
                u"CI"_s,
                u"Größe ändern"_s,
                u".github/workflows/ci.yml"_s,
                u"push"_s,
                u"completed"_s,
                u"failure"_s,
                u"it's'; --"_s,
                u"abc"_s,
                u"Message"_s,
                u"acme/fork"_s,
                u"octocat"_s,
                m_now + id * 1h,
                m_now + id * 1h,
                m_now + id * 1h + 5min,
                u"https://x"_s,
                {{u"a/b/c.yml@v1"_s, u"def"_s}}};
    }

    Job job(int runId, qint64 id, const QString& conclusion) const
    {
        const Time at = m_now + runId * 1h;
        return {JobId(id),
                RunId(runId),
                1,
                u"测试"_s,
                u"completed"_s,
                conclusion,
                at,
                at + 5s,
                at + 65s,
                {u"linux"_s},
                u"m1"_s,
                u"Default"_s,
                u"https://y"_s,
                {{3, u"Build"_s, Status::Failed, at, std::nullopt}}};
    }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void whatIsStoredComesBackWhole()
    {
        const Job row = job(1, 61'000'000'123, u"failure"_s);
        repository().putRuns({run(1)});
        repository().putJobs(run(1), {row}, true);
        QVERIFY(repository().run(RunId(1)) == run(1));
        QVERIFY(repository().job(row.id) == row);
        QCOMPARE(repository().runs({.branch = run(1).branch, .status = u"failure"_s}, 10).size(), 1U);
        QVERIFY(!RepositoryStore(open(), u"other.host"_s, 1).run(RunId(1)));
        QCOMPARE(QFile::permissions(databasePath()) & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());
    }

    void aThinOrLateReplyTakesNothingBack()
    {
        const RepositoryStore store = repository();
        store.putJobs(run(1), {job(1, 1, u"success"_s), job(1, 2, u"success"_s)}, true);
        Job late = job(1, 1, {});
        late.statusText = u"in_progress"_s;
        const std::vector<Job> rows = store.putJobs(run(1), {late}, true);
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[0].status(), Status::Passed);

        Run second = run(1);
        second.attempt = 2;
        Run stale = run(1);
        stale.statusText = u"in_progress"_s;
        store.putRuns({second, run(1), stale});
        QCOMPARE(store.run(RunId(1))->attempt, 2);
        QVERIFY(store.run(RunId(1), 1) == run(1));
        QCOMPARE(store.jobsState(second), RepositoryStore::JobsState::Missing);
    }

    void historyReachesBackToTheLastPass()
    {
        const RepositoryStore store = repository();
        for (int id = 1; id <= 30; ++id)
            store.putJobs(run(id), {job(id, id, id <= 2 ? u"success"_s : u"failure"_s)}, true);
        const WorkflowHistory history = store.history(WorkflowId(7));
        QCOMPARE(history.latestResults(u"测试"_s).size(), 20U);
        QCOMPARE(history.latestResults(u"测试"_s).front().id, JobId(30));
        QCOMPARE(history.lastPass(job(30, 30, u"failure"_s))->id, JobId(2));
        QCOMPARE(history.usualDuration(u"测试"_s), 60s);
    }

    void severalProgramsWriteAtOnce()
    {
        runInParallel(40, [&](std::size_t number) {
            repository().putJobs(run(int(number)), {job(int(number), qint64(number), {})}, true);
        });
        QCOMPARE(repository().counts(m_now).executions, 40);
    }

    void removingHistoryKeepsChoices()
    {
        repository().putRuns({run(1)});
        repository().setValue(u"release/waiver/a"_s, u"Known"_s);
        open()->removeHistory();
        QVERIFY(!repository().run(RunId(1)));
        QCOMPARE(repository().valuesUnder(u"release/"_s).values(), QStringList{u"Known"_s});
    }

    void migratesForwardAndLeavesANewerSchemaAlone()
    {
        const QStringList first{u"CREATE TABLE t (a)"_s};
        Database(databasePath(), {first}).execute(u"INSERT INTO t VALUES (5)"_s);
        QCOMPARE(
            Database(databasePath(), {first, {u"ALTER TABLE t ADD b DEFAULT 2"_s}}).scalar(u"SELECT a * b FROM t"_s),
            10);

        const QByteArray before = readFile(databasePath());
        const auto opened = attempt([&] { return repository().run(RunId(1)); });
        QVERIFY(opened.failure().message.contains(u"newer Signalbox"));
        QCOMPARE(readFile(databasePath()), before);
    }

    void aFailedTransactionLeavesNothing()
    {
        Database database(databasePath(), {{u"CREATE TABLE t (a)"_s}});
        database.execute(u"PRAGMA max_page_count = 8"_s);
        const auto outcome = attempt([&] {
            database.transaction([&] {
                database.execute(u"INSERT INTO t VALUES (1)"_s);
                database.execute(u"INSERT INTO t VALUES (zeroblob(1000000))"_s);
            });
        });
        QVERIFY(outcome.failure().message.contains(u"full"));
        QCOMPARE(database.scalar(u"SELECT count(*) FROM t"_s), 0);
    }

    void aDamagedFileIsSetAside()
    {
        const QByteArray rubbish(8192, 'x');
        test::writeFile(databasePath(), rubbish);
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression(u"was damaged"_s));
        repository().putRuns({run(1)});
        QVERIFY(repository().run(RunId(1)));
        const QFileInfoList aside = QFileInfo(databasePath()).dir().entryInfoList({u"*.damaged-*"_s});
        QCOMPARE(readFile(aside.constFirst().filePath()), rubbish);
    }

    void damageFoundLaterIsSetAsideOnce()
    {
        std::vector<Run> runs;
        for (int id = 1; id <= 500; ++id)
            runs.push_back(run(id));
        repository().putRuns(runs);
        QByteArray damaged = readFile(databasePath());
        damaged.replace(damaged.size() / 2, damaged.size() / 4, QByteArray(damaged.size() / 4, 'x'));
        test::writeFile(databasePath(), damaged);
        const RepositoryStore window = repository();
        const RepositoryStore command = repository();
        QVERIFY(!window.value(u"key"_s) && !command.value(u"key"_s));

        QVERIFY(attempt([&] { command.runs({}, 500); }).failure().message.contains(u"It is kept as"));
        command.setValue(u"key"_s, u"new"_s);
        // The other program still has the damaged file open, and must not set the sound one aside.
        QVERIFY(!attempt([&] { window.runs({}, 500); }));
        QCOMPARE(window.value(u"key"_s), u"new"_s);
        const QFileInfoList aside = QFileInfo(databasePath()).dir().entryInfoList({u"*.damaged-*[0-9]"_s});
        QCOMPARE(aside.size(), 1);
        QCOMPARE(readFile(aside.constFirst().filePath()), damaged);
    }

    void aDamagedValueCountsAsNotStored()
    {
        const std::shared_ptr<Store> store = open();
        store->putBlob(u"whole"_s, "on: push");
        store->putReply(u"/tags"_s, {.body = "[1, 2, 3]"}, false);
        repository().putJobs(run(1), {job(1, 1, u"success"_s)}, true);
        for (const QString& sql :
             {u"UPDATE blobs SET content = substr(content, 1, 9)"_s, u"UPDATE replies SET body = substr(body, 1, 9)"_s,
              u"UPDATE run_jobs SET records = substr(records, 1, 9)"_s})
            store->database().execute(sql);
        QVERIFY(!store->blob(u"whole"_s) && !store->reply(u"/tags"_s) && !repository().jobs(RunId(1)));
        store->putBlob(u"empty"_s, {});
        QCOMPARE(store->blob(u"empty"_s), QByteArray());
    }

    void aRecordIsReadAsFarAsItGoes()
    {
        const QByteArray record = encodeRun(run(1));
        for (qsizetype size = 2; size < record.size(); ++size)
            QCOMPARE(decodeRun(record.first(size)).id, RunId(1));
        const QCborArray fromLaterVersion = QCborValue::fromCbor(record).toArray() << QCborArray{1, u"more"_s};
        QVERIFY(decodeRun(fromLaterVersion.toCborValue().toCbor()) == run(1));
    }

    void theLogsOpenedLongestAgoGoFirst()
    {
        LogCache cache(m_folder->filePath(u"logs"_s));
        cache.setCap(250);
        for (int number = 0; number < 3; ++number) {
            QFile file(cache.pathFor(QString::number(number)));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(100));
            file.setFileTime(QDateTime::currentDateTimeUtc().addSecs(number * 60 - 600), QFile::FileModificationTime);
        }
        QVERIFY(cache.use(cache.pathFor(u"0"_s)));
        cache.trimAround(cache.pathFor(u"2"_s));
        QCOMPARE(cache.bytes(), 200);
        QVERIFY(!cache.use(cache.pathFor(u"1"_s)));
    }
};

SIGNALBOX_TEST(StoreTest)

} // namespace signalbox

#include "StoreTest.moc"
