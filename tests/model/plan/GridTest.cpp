#include "model/plan/GridChoices.h"
#include "model/plan/GridTable.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

namespace signalbox {

class GridTest : public QObject {
    Q_OBJECT

    static QString describe(const Plan& plan)
    {
        QStringList lines;
        for (const Grid& grid : plan.grids)
            lines << u"%1 %2: %3, %4"_s.arg(gridKindName(grid.kind), grid.title, grid.describeAxes(),
                                            QString::number(grid.filledCount()));
        return lines.join(u'\n');
    }

    static Plan withMatrix(const QByteArray& matrix)
    {
        return test::planFrom(test::withJobs("j: {<job>, strategy: {matrix: " + matrix + "}}"));
    }

private Q_SLOTS:
    void findsAxes_data()
    {
        QTest::addColumn<QByteArray>("matrix");
        QTest::addColumn<QString>("grid");
        QTest::newRow("declared") << "{a: [1, 2], b: [x, y, z]}"_ba << u"declared j: a (2) × b (3), 6"_s;
        QTest::newRow("independent keys")
            << "{include: [{id: p, os: l, image: linux-base-image-large, py: 1}, {id: q, os: l, image: "
               "linux-base-image-large, py: 2},"
               "{id: r, os: w, image: windows-base-image-large, py: 1}, {id: s, os: w, image: windows-base-image-large, py: 2}]}"_ba
            << u"declared j: os (2) × py (2), 4"_s;
        QTest::newRow("a table") << "{include: [{os: l, name: p}, {os: w, name: q}, {os: m, name: r}]}"_ba
                                 << u"declared j: name (3), 3"_s;
        QTest::newRow("repeated values") << "{a: [1, 1]}"_ba << u"declared j: a (1) × entry (2), 2"_s;
    }

    void findsAxes()
    {
        QFETCH(QByteArray, matrix);
        QTEST(describe(withMatrix(matrix)), "grid");
    }

    void marksExcludedAndAddedCellsInWrittenOrder()
    {
        const Plan plan = withMatrix("{t: [{name: one, x: 1}, {name: two, x: 1}], n: [1, 2], exclude: [{t: {name: "
                                     "one}, n: 1}], include: [{t: {name: new}, n: 1}]}");
        const Grid& grid = plan.grids.front();
        QCOMPARE(grid.axes.front().labels, (QStringList{u"one"_s, u"two"_s, u"new"_s}));
        const GridTable table(grid, GridArrangement::choosing(grid, 0, 1));
        QVERIFY(grid.cells[*table.cellAt(0, 0)].mark == GridCell::Mark::Excluded);
        QVERIFY(grid.cells[*table.cellAt(2, 0)].mark == GridCell::Mark::Added);
        QVERIFY(!table.cellAt(2, 1));
    }

    void nestsTheOtherAxesInTheRows()
    {
        const Plan plan = withMatrix("{a: [1, 2], b: [x, y, z], c: [p, q]}");
        const GridTable table(plan.grids.front(), GridArrangement::choosing(plan.grids.front(), 2, 1));
        QCOMPARE(std::pair(table.rowCount(), table.columnCount()), std::pair(4, 3));
        QCOMPARE(table.rowHeaders().front().back().text, u"q"_s);
        QCOMPARE(table.rowHeaders().front().back().count, 2);
    }

    void aCallersShadowedKeyIsStillAnAxis()
    {
        const Plan plan = test::planFrom(
            test::withJobs("c: {uses: ./.github/workflows/c.yml, strategy: {matrix: {group: [a, b]}}}"),
            {{u"c.yml"_s, test::withJobs("j: {<job>, strategy: {matrix: {group: [1, 2, 3]}}}", "workflow_call")}});
        QCOMPARE(plan.grids.back().describeAxes(), u"group (3) × caller's group (2)"_s);
    }

    void foldsGeneratedLanes()
    {
        QByteArray jobs;
        for (const QString& device : {u"cpu"_s, u"cu118"_s, u"rocm6"_s}) {
            for (const QString& link : {u"shared"_s, u"static"_s}) {
                jobs += u"lib-%1-%2-build: {<job>, env: {IMAGE: 'registry/builder:%1', DEVICE: %1, LINK: %2, ID: "
                        u"lib-%1-%2}}\n"
                        "lib-%1-%2-test: {<job>, needs: lib-%1-%2-build}\n"_s.arg(device, link)
                            .toUtf8();
            }
        }
        const Plan plan = test::planFrom(test::withJobs(jobs));
        QCOMPARE(describe(plan),
                 u"inferred lib-*-build: DEVICE (3) × LINK (2), 6\ninferred lib-*-test: DEVICE (3) × LINK (2), 6"_s);
        QCOMPARE(plan.grids.front().family, plan.grids.back().family);
        QCOMPARE(choiceShowing(gridChoices(plan), plan, *plan.findNode(u"lib-cpu-static-test")), 1U);
    }

    void takesAxesFromNamesWhereNothingElseDiffers()
    {
        QByteArray jobs;
        for (const QString& package : {u"aws-lambda"_s, u"redis"_s, u"flask"_s}) {
            for (const QString& python : {u"3.12"_s, u"3.13"_s})
                jobs +=
                    u"test-%1-%3: {name: %1 %2 Ubuntu, runs-on: x, steps: [{uses: a/b@1, with: {python: '%2'}}]}\n"_s
                        .arg(package, python, python.last(2))
                        .toUtf8();
        }
        QCOMPARE(describe(test::planFrom(test::withJobs(jobs))), u"inferred test-*: name (3) × python (2), 6"_s);
    }

    void inventsNoAxis()
    {
        const Plan plan = test::planFrom(
            test::withJobs("lint: {<job>, env: {A: 1, B: 1}}\nunit-test: {<job>, env: {A: 1, B: 2}}\n"
                           "fuzz: {<job>, env: {A: 2, B: 1}}\nverify-links: {<job>, env: {A: 2, B: 2}}"));
        QCOMPARE(describe(plan), QString());
    }
};

SIGNALBOX_TEST(GridTest)

} // namespace signalbox

#include "GridTest.moc"
