#include "model/log/Masking.h"
#include "model/log/Rules.h"
#include "tests/model/log/SampleLog.h"
#include "tests/support/Suite.h"

namespace signalbox {

class CauseTest : public QObject {
    Q_OBJECT

    const Rules m_rules{Rules::filesIn(u":/rules"_s)};

    std::optional<Cause> causeOf(const QByteArray& bytes) const
    {
        const LogPtr log = test::logOf(bytes);
        return findCause(log->file, log->outline, JobOutcome::Unknown, m_rules, {});
    }

private Q_SLOTS:
    void theBuiltInRulesAreSoundAndCheap()
    {
        QCOMPARE(m_rules.problems(), QStringList());
        QVERIFY(m_rules.hasCheapFilter());
    }

    void findsTheLineThatExplains_data()
    {
        QTest::addColumn<QString>("causeClass");
        QTest::addColumn<QByteArray>("output");
        // "@" marks the cause.
        const auto row = [](const char* name, const char* causeClass, const char* output) {
            QTest::newRow(name) << QString::fromUtf8(causeClass) << QByteArray(output);
        };
        row("gcc", "build",
            "FAILED: a.o\n@src/a.cc:3:5: error: 'x' was not declared\nsrc/a.cc:9:1: error: expected ';'\nninja: build "
            "stopped: subcommand failed.");
        row("msvc", "build", "@D:\\a\\x.cpp(12,3): error C2065: 'y': undeclared identifier\nBuild FAILED.");
        row("linker", "build",
            "@a.c:(.text+0x9): undefined reference to `f'\ncollect2: error: ld returned 1 exit status\nmake: *** "
            "[Makefile:2: a] Error 1");
        row("cmake", "build",
            "CMake Error at CMakeLists.txt:4 (find_package):\n@  Could not find Foo\n-- Configuring incomplete, errors "
            "occurred!");
        row("rustc", "build", "@\x1b[1m\x1b[31merror[E0308]\x1b[0m: mismatched types\nerror: could not compile `a`");
        row("cargo test", "test",
            "test a::b ... FAILED\n---- a::b stdout ----\n@thread 'a::b' panicked at src/a.rs:3:5:\ntest result: "
            "FAILED. 1 passed; 1 failed");
        row("go build", "build", "# a/b\n@b/b.go:7:2: undefined: c\nFAIL\ta/b [build failed]");
        row("go test", "test", "@--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3\nFAIL\nFAIL\ta/b\t0.01s");
        row("javac", "build",
            "@/w/A.java:3: error: cannot find symbol\n* What went wrong:\nExecution failed for task "
            "':compileJava'.\nBUILD FAILED in 3s");
        row("gradle test", "test",
            "@SumTest > adds() FAILED\n> Task :test FAILED\n* What went wrong:\nExecution failed for task ':test'.");
        row("maven", "build",
            "@[ERROR] /w/A.java:[3,8] cannot find symbol\n[ERROR] Failed to execute goal x:compile\n[ERROR] -> [Help "
            "1]");
        row("dotnet", "build", "@/w/A.cs(3,8): error CS0103: The name 'b' does not exist [/w/A.csproj]");
        row("typescript", "build", "@##[error]src/a.ts(3,8): error TS2304: Cannot find name 'b'.\nnpm error code 2");
        row("pytest", "test",
            "t.py::test_a FAILED\n=== FAILURES ===\n@E       assert 1 == 2\nFAILED t.py::test_a - assert 1 == 2\n=== 1 "
            "failed in 0.1s ===");
        row("pytest without tracebacks", "test",
            "=== FAILURES ===\n@FAILED t.py::test_a - boom\n=== 1 failed in 0.1s ===");
        row("unittest", "test", "@FAIL: test_a (t.T.test_a)\nAssertionError: 1 != 2\nFAILED (failures=1)");
        row("jest", "test", "FAIL a.test.js\n  ● Console\n@  ● sum › adds\nTests:       1 failed, 1 total");
        row("vitest", "test",
            "@ FAIL  a.test.ts > sum > adds\nAssertionError: expected 1 to be 2\n ELIFECYCLE  Test failed.");
        row("mocha", "test", "  1 failing\n  1) sum\n@     AssertionError: 1 == 2\nnpm ERR! Test failed.");
        row("gtest in ctest", "test",
            "1/2 Test #1: a ....***Failed  0.1 sec\n@a.cc:9: Failure\n[  FAILED  ] A.B (0 ms)\nThe following tests "
            "FAILED:");
        row("sanitizer", "test", "@==7==ERROR: AddressSanitizer: heap-use-after-free\n==7==ABORTING");
        row("crash", "test", "@./ci.sh: line 3: 77 Segmentation fault (core dumped) ./a");
        row("eslint", "other", "/w/a.js\n@  3:1  error  'a' is not defined  no-undef\n✖ 1 problem");
        row("flake8", "other", "@a.py:1:1: F401 'os' imported but unused");
        row("ruff", "other", "F841 Local variable `a` is assigned to but never used\n@ --> a.py:2:5\nFound 1 error.");
        row("black", "other", "@would reformat /w/a.py\n1 file would be reformatted.");
        row("pre-commit", "other", "black.......Passed\n@mypy........Failed\n- hook id: mypy");
        row("pip", "build",
            "@ERROR: Could not find a version that satisfies the requirement a\nERROR: No matching distribution found "
            "for a");
        row("npm", "build", "@npm error code ERESOLVE\nnpm error A complete log of this run can be found in: /x");
        row("docker build", "build",
            "@#9 1.203 E: Unable to locate package a\nERROR: failed to solve: process did not complete");
        row("network", "infrastructure",
            "@fatal: unable to access 'https://a.example/': Could not resolve host: a.example");
        row("disk", "infrastructure", "@a.c:1:1: fatal error: cannot write: No space left on device");
        row("gpu", "infrastructure",
            "@E   RuntimeError: No CUDA GPUs are available\nFAILED t.py::test_a\n=== 1 failed in 1s ===");
        row("daemon", "infrastructure", "@Cannot connect to the Docker daemon at unix:///var/run/docker.sock.");
        row("exception", "other",
            "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n@KeyError: 'a'");
        row("missing command", "other", "@./ci.sh: line 1: frob: command not found");
        row("step time limit", "timeout",
            "t.py::test_a FAILED\n@##[error]The action 'Test' has timed out after 5 minutes.");
        row("download that was retried", "other",
            "curl: (56) Connection reset by peer\nRetrying in 5 seconds\nSuccessfully installed a-1\n@the totals "
            "differ");
        row("tests that were retried", "build",
            "FAILED t.py::test_a\nRetrying\n=== 1 passed in 1s ===\n@a.c:1:1: error: no");
        row("no rule", "other", "checking the totals\n@the totals differ\n\n+ exit 1\nmake: *** [check] Error 1");
    }

    void findsTheLineThatExplains()
    {
        QFETCH(QString, causeClass);
        QFETCH(QByteArray, output);
        const qsizetype mark = output.indexOf('@');
        const LineNumber line = 6 + output.first(mark).count('\n');
        const QByteArray log = test::jobLog(output.remove(mark, 1));
        for (const QByteArray& bytes : {log, QByteArray("\xEF\xBB\xBF" + QByteArray(log).replace("\n", "\r\n"))}) {
            const std::optional<Cause> cause = causeOf(bytes);
            QVERIFY(cause);
            QCOMPARE(cause->line, line);
            QCOMPARE(causeClassName(cause->causeClass), causeClass);
            QCOMPARE(cause->presumed, output.contains("the totals differ"));
        }
    }

    void aPassHasNoCause()
    {
        QVERIFY(!causeOf(test::jobLog("a.c:1:1: error: expected in this probe\nValueError: logged by a test", "done")));
        QVERIFY(!causeOf(test::jobLog("##[error]written to stderr\na\nb\nc\nd", "done")));
        QVERIFY(!causeOf(test::jobLog("FAILED t.py::a\n=== 1 failed in 1s ===", "=== 1 passed in 1s ===")));
        QVERIFY(!causeOf({}));
    }

    void aLogThatBreaksOffBlamesTheRunner()
    {
        const auto cause = causeOf(test::stamped("Current runner version: '2'\ncompiling a\ncompil"));
        QCOMPARE(cause->causeClass, CauseClass::Infrastructure);
        QVERIFY(cause->presumed);
    }

    void anAnnotationTellsOfALostRunner()
    {
        const auto lost =
            causeInMessages({u"The self-hosted runner: a lost communication with the server."_s}, m_rules);
        const auto cause =
            likelierCause(causeOf(test::jobLog("working", "##[error]The operation was canceled.")), lost);
        QCOMPARE(cause->label, u"Runner lost"_s);
        QCOMPARE(cause->line, 7);
    }

    void signaturesIgnoreNumbersPathsAndIds()
    {
        QCOMPARE(signatureOf(u"/a/b.cc:12: bad block 0xdeadbeef after 1.5 s"_s),
                 signatureOf(u"C:\\x\\y.cc:7: bad block 0x10 after 20 s"_s));
        QVERIFY(signatureOf(u"FAILED t/a.py::test_sum"_s) != signatureOf(u"FAILED t/a.py::test_mean"_s));
    }

    void aBadRuleIsNamedByItsLineAndTheRestWork()
    {
        const Rules rules({{u"mine.yml"_s,
                            "causes:\n- {label: A, match: '(open'}\n- {label: B, match: x, colour: red}\n"
                            "- {label: Cable, class: infrastructure, match: 'q\\d'}\n"}});
        QCOMPARE(rules.problems().size(), 2);
        QVERIFY(rules.problems()[0].startsWith(u"mine.yml:2: Not a valid RE2 pattern"));
        QVERIFY(rules.problems()[1].startsWith(u"mine.yml:3: "));
        const LogPtr log = test::logOf(test::jobLog("q7\nbye"));
        QCOMPARE(findCause(log->file, log->outline, JobOutcome::Failed, rules, {})->label, u"Cable"_s);
    }
};

SIGNALBOX_TEST(CauseTest)

} // namespace signalbox

#include "CauseTest.moc"
