#include "model/base/Files.h"
#include "tests/commands/CommandRun.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

#include <QElapsedTimer>
#include <QTemporaryDir>

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace signalbox {

class CommandsTest : public QObject {
    Q_OBJECT

    using CommandRun = test::CommandRun;
    static constexpr int kills = 50;
    std::unique_ptr<QTemporaryDir> m_folder;

    QString workflow(const QString& name, const QByteArray& content) const
    {
        QString path = m_folder->filePath(u".github/workflows/"_s + name);
        test::writeFile(path, content);
        return path;
    }

    static QByteArray matrixFile()
    {
        return test::withJobs("j: {<job>, strategy: {matrix: {py: [a, b]}}}") + QByteArray("# filler\n").repeated(2000);
    }
    static QStringList addValue(const QString& path)
    {
        return {u"matrix"_s, path, u"j"_s, u"add-value"_s, u"py"_s, u"c"_s, u"--write"_s};
    }

    static SimRepository history(int runs)
    {
        SimRepository repository;
        repository.commit(u"Add CI"_s, {{u".github/workflows/ci.yml"_s, test::withJobs("a: {<job>}\nb: {<job>}")}});
        for (int run = 0; run < runs; ++run)
            repository.addRun({.jobs = {{.name = u"a"_s},
                                        {.name = u"b"_s,
                                         .conclusion = u"failure"_s,
                                         .failure = "\x1b]0;title\amain.c:1:1: error: no\n"}}});
        return repository;
    }

    /// To a program, a limit on the size of files is a disk that is full.
    static void fillDisk()
    {
        constexpr rlimit limit{4096, 4096};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &limit);
    }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        test::isolate(m_folder->path());
    }

    void aBrokenFileIsAMessageForGraphAndAMistakeForCheck()
    {
        workflow(u"good.yml"_s, test::withJobs("fine: {<job>, if: github.ref_type == 'tag'}"));
        workflow(u"broken.yml"_s, "on: push\njobs: \"open\n");
        CommandRun graph(
            {u"graph"_s, m_folder->path(), u"--offline"_s, u"--format"_s, u"json"_s, u"--event"_s, u"push"_s});
        QCOMPARE(graph.json()[u"workflows"][1][u"instances"][0][u"runs"], QJsonValue(false));
        QVERIFY(graph.messages().contains("broken.yml:2:7: error"));
        QCOMPARE(graph.status(), 0);
        QCOMPARE(CommandRun({u"check"_s, m_folder->path(), u"--offline"_s}).status(), 1);
        QCOMPARE(CommandRun({u"check"_s, m_folder->path(), u"--offline"_s, u"--workflow"_s, u"good.yml"_s}).status(),
                 0);
    }

    void wrongUsageAndAnAbsentServerHaveTheirStatuses()
    {
        QCOMPARE(CommandRun({u"graph"_s, u"--nonsense"_s}).status(), 2);
        QVERIFY(CommandRun({u"release"_s, u"--demo"_s, u"--interval"_s, u"9999999999999999"_s})
                    .messages()
                    .contains("at most 86400"));
        QCOMPARE(CommandRun({u"check"_s, m_folder->filePath(u"absent.yml"_s)}).status(), 2);
        QCOMPARE(CommandRun({u"run"_s, u"a/b"_s, u"1"_s, u"--offline"_s}).status(), 3);
    }

    void aFailedRunLeadsToItsCauseWithoutEscapes()
    {
        const SimRepository repository = history(1);
        const Simulator simulator(repository);
        CommandRun::useApiOf(simulator);
        CommandRun run(
            {u"run"_s, repository.name, QString::number(raw(repository.runs.front().id)), u"--format"_s, u"json"_s});
        QCOMPARE(run.json()[u"jobs"].toArray().size(), 2);
        QCOMPARE(run.status(), 1);

        const QStringList log{u"log"_s, repository.name, QString::number(raw(repository.runs.front().jobId(u"b")))};
        QCOMPARE(CommandRun(log + QStringList{u"--cause"_s, u"--format"_s, u"json"_s}).json()[u"cause"][u"class"],
                 QJsonValue(u"build"_s));
        const QByteArray text = CommandRun(log).output();
        QVERIFY(text.contains("error: no") && !text.contains('\x1b'));
    }

    void aSyncKilledOverAndOverEndsWhole()
    {
        constexpr int runs = 400;
        Simulator simulator(history(runs));
        CommandRun::useApiOf(simulator);
        const QStringList sync{u"sync"_s, SimRepository().name, u"--format"_s, u"json"_s};
        simulator.setFaults({.only = u"/jobs"_s, .latency = std::chrono::milliseconds(15)});
        for (int kill = 0; kill < kills; ++kill)
            CommandRun(sync).killAfter(10 + kill * 4);
        simulator.setFaults({});
        const QJsonDocument stored = CommandRun(sync).json();
        QCOMPARE(stored[u"runs"].toInt(), runs);
        QCOMPARE(stored[u"executions"].toInt(), 2 * runs);
    }

    void aSaveThatIsKilledLeavesTheOldFileOrTheNew()
    {
        const QString path = workflow(u"ci.yml"_s, matrixFile());
        QElapsedTimer whole;
        whole.start();
        QCOMPARE(CommandRun(addValue(path)).status(), 0);
        const auto takes = static_cast<int>(whole.elapsed());
        const QByteArray edited = readFile(path);
        QVERIFY(edited.contains("[a, b, c]"));
        for (int kill = 0; kill < kills; ++kill) {
            workflow(u"ci.yml"_s, matrixFile());
            CommandRun(addValue(path)).killAfter(takes * (kills + kill) / (2 * kills));
            QVERIFY(readFile(path) == matrixFile() || readFile(path) == edited);
        }
    }

    void outputThatCannotBeWrittenIsAnError()
    {
        CommandRun graph({u"graph"_s, workflow(u"ci.yml"_s, matrixFile()), u"--offline"_s},
                         [] { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); });
        QCOMPARE(graph.status(), 2);
        QVERIFY(graph.messages().contains("Cannot write the output"));
    }

    void onlyWhatNeedsTheNetworkNeedsThePlugin()
    {
        const QString alone = m_folder->filePath(u"signalbox-cli"_s);
        QVERIFY(QFile::copy(CommandRun::program(), alone));
        QCOMPARE(QProcess::execute(alone, {u"check"_s, workflow(u"ci.yml"_s, matrixFile())}), 0);
        QProcess demo;
        demo.start(alone, {u"run"_s, u"--demo"_s});
        QVERIFY(demo.waitForFinished());
        QCOMPARE(demo.exitCode(), 2);
        QVERIFY(demo.readAllStandardError().contains("not installed whole"));
    }

    void aFullDiskLosesNothing()
    {
        const QString path = workflow(u"ci.yml"_s, matrixFile());
        CommandRun save(addValue(path), fillDisk);
        QCOMPARE(save.status(), 2);
        QVERIFY(save.messages().contains("ci.yml"));
        QCOMPARE(readFile(path), matrixFile());

        const Simulator simulator(history(20));
        CommandRun::useApiOf(simulator);
        const QStringList sync{u"sync"_s, SimRepository().name, u"--format"_s, u"json"_s};
        QCOMPARE(CommandRun(sync, fillDisk).status(), 2);
        QCOMPARE(CommandRun(sync).json()[u"runs"].toInt(), 20);
    }
};

SIGNALBOX_TEST(CommandsTest)

} // namespace signalbox

#include "CommandsTest.moc"
