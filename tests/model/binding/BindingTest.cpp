#include "model/base/Files.h"
#include "model/expression/Json.h"
#include "model/run/Progress.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"
#include <QDirIterator>

namespace signalbox {

class BindingTest : public QObject {
    Q_OBJECT

    static Job ran(const QString& name, int begin = 0, int end = 1, const QString& conclusion = u"success"_s)
    {
        return {.name = name,
                .statusText = u"completed"_s,
                .conclusionText = conclusion,
                .startedAt = Time(Duration(begin)),
                .completedAt = Time(Duration(end)),
                .runnerName = u"r"_s};
    }

    static Job neverRan(const QString& name, const QString& conclusion = u"skipped"_s)
    {
        return {.name = name, .statusText = u"completed"_s, .conclusionText = conclusion};
    }

    static BoundRun bind(const QByteArray& jobs, std::vector<Job> rows, const QMap<QString, QByteArray>& callees = {},
                         const Run& run = {})
    {
        for (Job& row : rows)
            row.id = static_cast<JobId>(&row - rows.data());
        markCarriedOver(rows, run);
        return bindRun(test::planFrom(test::withJobs(jobs), callees, planOptionsFor(run, u"o/r"_s)), run, rows);
    }

    /// Per row: its job and values, after "*" if unexpanded, "?" if ambiguous, "!" if unmatched and "#" if no job.
    static QString places(const BoundRun& bound)
    {
        QStringList lines;
        for (const BoundRow& row : bound.rows)
            lines << (u" *?!#"_s[raw(row.fit)] + (row.node ? bound.plan->nodes[*row.node].path : QString()) + u' '
                      + row.matrix.toLabel())
                         .trimmed();
        return lines.join(u'|');
    }

    static QByteArray computed(const QByteArray& rest)
    {
        return "p: {<job>, outputs: {m: '${{ steps.s.outputs.m }}'}}\nj: {needs: p, strategy: {matrix: '${{ "
               "fromJSON(needs.p.outputs.m) }}'}, "
            + rest + "}";
    }

private Q_SLOTS:
    void namesAreNeverSplit()
    {
        const BoundRun bound =
            bind("a: {<job>, name: 'E2E (ci / k0s)'}\nE2E: {uses: ./.github/workflows/c.yml, strategy: {matrix: {n: "
                 "['x / y', z]}}}",
                 {ran(u"E2E (x / y) / t (2)"_s), ran(u"E2E (ci / k0s)"_s), ran(u"who?"_s)},
                 {{u"c.yml"_s, test::withJobs("t: {<job>, strategy: {matrix: {m: [1, 2]}}}", "workflow_call")}});
        QCOMPARE(places(bound), u"E2E/t x / y, 2|a|!"_s);
        QVERIFY(bound.statusOf(*bound.plan->findInstance(u"E2E/t[z][1]")) == Status::Pending);
        QCOMPARE(bound.plan->nodes[bound.plan->roots.back()].title, u"who?"_s);
    }

    void labelsAndStepsTellTwinsApart()
    {
        std::vector rows{ran(u"same"_s), ran(u"same"_s), ran(u"same"_s)};
        rows[0].labels = QStringList{u"gpu"_s};
        rows[1].labels = rows[2].labels = QStringList{u"linux"_s};
        rows[1].steps = {{1, u"Set up job"_s}, {2, u"Run other"_s}, {3, u"Complete job"_s}};
        QCOMPARE(places(bind("a: {<job>, name: same}\nb: {name: same, runs-on: linux, steps: [{run: other}]}\nc: "
                             "{name: same, runs-on: gpu, steps: [{run: work}]}",
                             rows)),
                 u"c|b|a"_s);
    }

    void cutNamesThatCollideClaimOnlyWhatTheyShare()
    {
        const QString value(110, u'x');
        const QString cut = u"j ("_s + value.first(94) + u"..."_s;
        const BoundRun bound =
            bind("j: {<job>, strategy: {matrix: {a: [" + value.toUtf8() + "], b: [1, 2]}}}", {ran(cut), ran(cut)});
        QCOMPARE(places(bound), u"?j %1|?j %1"_s.arg(value));
        QVERIFY(bound.rows.front().instances != bound.rows.back().instances);
    }

    void aMatrixOrCallThatNeverExpandedIsOneRow()
    {
        const BoundRun bound =
            bind("a: {<job>, name: 'run :: ${{ matrix.n }}', strategy: {matrix: {n: [1, 2]}}}\nb: {<job>, strategy: "
                 "{matrix: {n: [1, 2]}}}\nc: {uses: ./.github/workflows/c.yml}",
                 {neverRan(u"run :: ${{ matrix.n }}"_s, u"cancelled"_s), neverRan(u"b"_s), neverRan(u"c"_s)},
                 {{u"c.yml"_s, test::withJobs("t: {<job>}", "workflow_call")}});
        QCOMPARE(places(bound), u"*a|*b|*c"_s);
        QCOMPARE(bound.rows.front().instances.size(), 2U);
    }

    void checkRunsAreNotJobs()
    {
        Job report = neverRan(u"a"_s, u"success"_s);
        report.url = u"https://github.com/o/r/runs/5"_s;
        QCOMPARE(places(bind("a: {<job>}", {report, ran(u"a"_s)})), u"#|a"_s);
    }

    void aComputedMatrixIsRebuiltWithTheCalleesAxisNames()
    {
        const BoundRun bound = bind(
            computed(
                "name: build, uses: ./.github/workflows/c.yml, with: {tag: 'py${{ matrix.py }}-${{ matrix.gpu }}'}"),
            {ran(u"build (10, b) / py10-b"_s), ran(u"build (9, a) / py9-a"_s), ran(u"build (9, b) / py9-b"_s)},
            {{u"c.yml"_s,
              test::withJobs("t: {<job>, name: '${{ inputs.tag }}'}\nu: {<job>, needs: t}",
                             "{workflow_call: {inputs: {tag: {type: string}}}}")}});
        QCOMPARE(places(bound), u"j/t 10, b|j/t 9, a|j/t 9, b"_s);
        const Grid& grid = bound.plan->grids[*bound.plan->nodes[*bound.plan->findNode(u"j")].grid];
        QVERIFY(grid.kind == Grid::Kind::Observed);
        QCOMPARE(grid.describeAxes(), u"py (2) × gpu (2)"_s);
        QCOMPARE(grid.axes.front().labels, (QStringList{u"9"_s, u"10"_s}));
        QCOMPARE(bound.plan->nodes[*bound.plan->findNode(u"j/u")].instances.size(), 3U);
    }

    void valuesThatCouldBeSplitTwoWaysAreNotClaimed()
    {
        QCOMPARE(places(bind(computed("<job>, name: 't ${{ matrix.a }} ${{ matrix.b }}'"),
                             {ran(u"t x y"_s), ran(u"t x y z"_s)})),
                 u"j x, y|j"_s);
    }

    void aRunOverrulesAPresumedMatrix()
    {
        const BoundRun bound = bind("p: {runs-on: x, outputs: {m: '${{ steps.s.outputs.m }}'}, steps: [{id: s, uses: "
                                    "./f, with: {m: '{n: [1, 2]}'}}]}\n"
                                    "j: {<job>, needs: p, strategy: {matrix: '${{ fromJSON(needs.p.outputs.m) }}'}}",
                                    {ran(u"j (1)"_s), ran(u"j (3)"_s)});
        QCOMPARE(places(bound), u"j 1|j 3"_s);
        QCOMPARE(test::instanceNames(*bound.plan), (QStringList{u"p"_s, u"j (1)"_s, u"j (3)"_s}));
    }

    void theJobsOfAnUnreadCalleeBelongToItsCall()
    {
        const BoundRun bound =
            bind("c: {uses: o/r/.github/workflows/c.yml@v1}", {ran(u"c / one"_s), ran(u"c / two"_s)});
        QCOMPARE(places(bound), u"c|c"_s);
        QCOMPARE(test::instanceNames(*bound.plan), (QStringList{u"c / one"_s, u"c / two"_s}));
    }

    void aRunWithoutAFileStillHasCards()
    {
        const BoundRun bound = bindRun({}, {}, {ran(u"Analyze (c)"_s), ran(u"Analyze (go)"_s), ran(u"Upload"_s)});
        QCOMPARE(bound.plan->roots.size(), 2U);
        QCOMPARE(bound.plan->grids.front().filledCount(), 2);
    }

    void aRerunMarksCopiesAndRecoveries()
    {
        std::vector rows{ran(u"a"_s, 0, 5), ran(u"b"_s, 0, 5, u"failure"_s), ran(u"a"_s, 0, 5), ran(u"b"_s, 50, 55)};
        rows[2].attempt = rows[3].attempt = 2;
        const BoundRun bound =
            bind("a: {<job>}\nb: {<job>}", rows, {}, {.attempt = 2, .startedAt = Time(Duration(49))});
        QCOMPARE(bound.rows.front().job.copyOf, JobId(0));
        QVERIFY(!bound.rows.front().passedOnRerun && bound.rows.back().passedOnRerun
                && !bound.rows.back().job.isCarriedOver());
    }

    void theCriticalPathPassesThroughSkippedJobs()
    {
        const BoundRun bound =
            bind("a: {<job>}\nb: {<job>}\nc: {<job>, needs: [a, b]}\nd: {<job>, needs: c}\ne: {<job>}",
                 {ran(u"a"_s, 0, 5), ran(u"b"_s, 0, 9), neverRan(u"c"_s), ran(u"d"_s, 10, 20), ran(u"e"_s, 0, 15)});
        QCOMPARE(bound.criticalPath, (std::vector{RowId(1), RowId(3)}));
    }

    void anAxisValueThatAlwaysFailsIsPointedOut()
    {
        const QString failure = u"failure"_s;
        const BoundRun bound = bind("j: {<job>, strategy: {matrix: {os: [l, w], py: [1, 2]}}}",
                                    {ran(u"j (l, 1)"_s), ran(u"j (l, 2)"_s), ran(u"j (w, 1)"_s, 0, 1, failure),
                                     ran(u"j (w, 2)"_s, 0, 1, failure)});
        QCOMPARE(failingThroughout(bound.plan->grids.front(), bound), QStringList{u"os w"_s});
    }

    void realCutNamesBind()
    {
        const QString data = test::realData(u"truncated-names"_s);
        if (data.isEmpty())
            QSKIP("The recorded names are not beside this checkout");
        for (const QFileInfo& folder : QDir(data).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QMap<QString, QByteArray> files;
            for (QDirIterator file(folder.filePath(), {u"*.y*ml"_s}, QDir::Files | QDir::Hidden,
                                   QDirIterator::Subdirectories);
                 file.hasNext();) {
                const QFileInfo found = file.nextFileInfo();
                files.insert(found.fileName(), readFile(found.filePath()));
            }
            const Value truth = fromJson(QString::fromUtf8(readFile(folder.filePath() + u"/names.json"_s)));
            const Value names = truth.at(u"names"_s);
            std::vector<Job> rows;
            for (const Value& each : names.items())
                rows.push_back(ran(each.at(u"name"_s).toText()));
            const BoundRun bound = bindRun(
                test::planFrom(files.value(truth.at(u"workflow"_s).toText().section(u'/', -1)), files), {}, rows);
            for (const RowId row : bound.rows.ids()) {
                const Value& expected = names.items()[raw(row)];
                QVERIFY2(bound.rows[row].fit == BoundRow::Fit::Exact, qPrintable(bound.rows[row].job.name));
                QCOMPARE(bound.plan->nodes[*bound.rows[row].node].path, expected.at(u"job"_s).toText());
                QVERIFY(entryMatches(expected.at(u"matrix"_s), bound.rows[row].matrix));
            }
        }
    }
};

SIGNALBOX_TEST(BindingTest)

} // namespace signalbox

#include "BindingTest.moc"
