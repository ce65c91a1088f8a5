#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

namespace signalbox {

class ProblemTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsMistakes_data()
    {
        QTest::addColumn<QByteArray>("jobs");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* name, const QByteArray& jobs, const char* found) {
            QTest::newRow(name) << jobs << QString::fromUtf8(found);
        };
        const QByteArray call = "a: {uses: ./.github/workflows/callee.yml, ";
        row("clean", "a: {<job>}\nB: {<job>, needs: A, future-key: 1}", "");
        row("unknown need", "a: {<job>, needs: b}", "error needs 3");
        row("cycle", "a: {<job>, needs: b}\nb: {<job>, needs: a}", "error cycle 3");
        row("duplicate", "a: {<job>}\nA: {<job>}", "error duplicate-key 4");
        row("bad id", "1a: {<job>}", "error job-id 3");
        row("misspelt", "a: {<job>, Needs: x}", "error structure 3");
        row("no runner", "a: {steps: [{run: x}]}", "error structure 3");
        row("bad expression", "a: {<job>, if: a = b}", "error expression 3");
        row("matrix in a job's if", "a: {<job>, if: matrix.a, strategy: {matrix: {a: [1]}}}", "error context 3");
        row("secret in a step's if", "a: {runs-on: x, steps: [{run: x, if: secrets.A}]}", "error context 3");
        row("hashFiles in a job's if", "a: {<job>, if: hashFiles('x')}", "error context 3");
        row("env in a job's env", "a: {<job>, env: {A: '${{ env.B }}'}}", "error context 3");
        row("empty runs-on", "a: {runs-on: , steps: [{run: x}]}", "error structure 3");
        row("a fraction", "a: {<job>, strategy: {matrix: {share: [0.50]}}}", "");
        row("a huge value", "a: {<job>, strategy: {matrix: {v: [" + QByteArray(600'000, 'x') + "]}}}", "");
        row("exclude of no axis", "a: {<job>, strategy: {matrix: {a: [1], exclude: [{b: 1}]}}}", "error matrix 3");
        row("257 cells", "a: {<job>, strategy: {matrix: {a: &n [0,1,2,3], b: *n, c: *n, d: *n, include: [{a: 9}]}}}",
            "error limit 3");
        row("256 cells", "a: {<job>, strategy: {matrix: {a: &n [0,1,2,3], b: *n, c: *n, d: *n}}}", "");
        row("good call", call + "with: {FAST: true}}", "");
        row("missing input", call + "}", "error call 3");
        row("unknown input", call + "with: {fast: true, slow: 1}}", "error call 3");
        row("wrong type", call + "with: {fast: 'true'}}", "error call 3");
        row("unknown secret", call + "with: {fast: true}, secrets: {key: x}}", "error call 3");
        row("absent callee", "a: {uses: ./.github/workflows/absent.yml}", "error call 3");
        row("callee elsewhere", "a: {uses: o/r/.github/workflows/absent.yml@v1}", "");
        row("callee outside", "a: {uses: ../../.github/workflows/x.yml@v1}", "error call 3");

        row("matrix key", "a: {<job>, name: '${{ matrix.b }}', strategy: {matrix: {a: [1]}}}",
            "warning unknown-matrix-key 3");
        row("with a fallback", "a: {<job>, name: '${{ matrix.b || 1 }}', strategy: {matrix: {a: [1]}}}", "");
        row("key of one cell",
            "a: {<job>, name: '${{ matrix.b }}', strategy: {matrix: {a: [1, 2], include: [{a: 1, b: 1}]}}}", "");
        row("input", "a: {<job>, if: inputs.x}", "warning unknown-input 3");
        row("output", "a: {<job>}\nb: {<job>, needs: a, if: needs.a.outputs.x}", "warning unknown-output 4");
        row("callee's output",
            call + "with: {fast: true}}\nb: {<job>, needs: a, if: needs.a.outputs.tag && needs.a.outputs.x}",
            "warning unknown-output 4");
        row("not needed", "a: {<job>}\nb: {<job>, if: needs.a.result}", "warning unknown-output 4");
        row("3.10", "a: {<job>, strategy: {matrix: {py: [3.0, 3.9, 3.10, '3.20']}}}", "warning number 3");
        row("idle exclude", "a: {<job>, strategy: {matrix: {a: [1], exclude: [{a: 2}]}}}", "warning idle-exclude 3");
        row("always true", "a: {<job>, if: '${{ false }} && true'}", "warning always-true 3");
    }

    void findsMistakes()
    {
        QFETCH(QByteArray, jobs);
        const QByteArray callee = test::withJobs(
            "j: {<job>}",
            "{workflow_call: {inputs: {fast: {type: boolean, required: true}}, outputs: {tag: {value: x}}}}");
        QStringList found;
        for (const Problem& problem : test::planFrom(test::withJobs(jobs), {{u"callee.yml"_s, callee}}).problems)
            found << u"%1 %2 %3"_s.arg(problem.isError() ? u"error"_s : u"warning"_s, problem.rule,
                                       QString::number(problem.position.line));
        QTEST(found.join(u'|'), "found");
    }

    void pointsIntoAScript()
    {
        const Plan plan = test::planFrom("on: push\njobs:\n  a:\n    runs-on: x\n    steps:\n      - run: |\n          "
                                         "# inputs.é\n          é ${{ inputs.tag }}\n");
        QCOMPARE(plan.problems.size(), 1U);
        QVERIFY(plan.problems.front().position == Position(8, 17));
        QCOMPARE(plan.problems.front().jobId, u"a"_s);
    }

    void aGeneratedFileNamesItsGenerator()
    {
        const WorkflowPtr file =
            test::workflowFrom("# Do not edit.\n\n# Run tools/gen.py instead.\n" + test::withJobs("a: {<job>}"));
        QVERIFY(file->isGenerated);
        QCOMPARE(file->generator, u"tools/gen.py"_s);
        QVERIFY(!test::workflowFrom(test::withJobs("a: {<job>} # do not edit"))->isGenerated);
    }
};

SIGNALBOX_TEST(ProblemTest)

} // namespace signalbox

#include "ProblemTest.moc"
