#include "tests/support/Plans.h"
#include "tests/support/Suite.h"
#include <rapidcheck.h>

namespace signalbox {

class MatrixTest : public QObject {
    Q_OBJECT

    static Plan planOf(const QByteArray& matrix, const QByteArray& more = {})
    {
        return test::planFrom(test::withJobs("j: {<job>, " + more + "strategy: {matrix: " + matrix + "}}"));
    }

private Q_SLOTS:
    void namesItsJobs_data()
    {
        QTest::addColumn<QByteArray>("matrix");
        QTest::addColumn<QString>("names");
        QTest::newRow("all rules at once")
            << "{os: [linux, win], py: [3.10, \"3.12\"], exclude: [{os: win, py: \"3.1\"}], include: [{os: LINUX, cov: true}, {tag: x, os: mac}, {os: win, py: 3.10}, {tier: 1}]}"_ba
            << u"j (linux, 3.1)|j (linux, 3.12)|j (win, 3.12)|j (mac, x)|j (win, 3.1)"_s;
        QTest::newRow("include only") << "{include: [{a: 1, b: ''}, {a: 1, b: ON}]}"_ba << u"j (1)|j (1, ON)"_s;
        QTest::newRow("objects flatten") << "{t: [{os: linux, cc: [gcc, 13]}]}"_ba << u"j (linux, gcc, 13)"_s;
        QTest::newRow("exclude by part of an object")
            << "{t: [{n: a, x: 1}, {n: b, x: 1}], exclude: [{t: {n: a}}]}"_ba << u"j (b, 1)"_s;
        QTest::newRow("nothing to show") << "{a: [null]}"_ba << u"j"_s;
        QTest::newRow("all excluded") << "{a: [1], exclude: [{a: 1}]}"_ba << u"j"_s;
        QTest::newRow("spliced list") << "{a: [0, \"${{ fromJSON('[1, 2]') }}\"]}"_ba << u"j (0)|j (1)|j (2)"_s;
        QTest::newRow("unknown value") << "{a: [x, '${{ vars.A }}']}"_ba << u"j (x)|j (${{ vars.A }})"_s;
        QTest::newRow("unknown axis") << "{a: '${{ fromJSON(vars.A) }}', b: [1, 2]}"_ba << u"j (${{ matrix }})"_s;
        QTest::newRow("cut") << "{a: [" + QByteArray(120, 'x') + "]}" << u"j ("_s + QString(94, u'x') + u"..."_s;
    }

    void namesItsJobs()
    {
        QFETCH(QByteArray, matrix);
        QTEST(test::instanceNames(planOf(matrix)).join(u'|'), "names");
    }

    void aComputedNameGetsNoValues()
    {
        QCOMPARE(test::instanceNames(planOf("{a: [1, '']}", "name: '${{ matrix.a }}', ")),
                 (QStringList{u"1"_s, u"j"_s}));
    }

    void laterAdditionsWinAndAxesStay()
    {
        const Plan plan = planOf("{a: [1, 2], include: [{x: p}, {a: 2, x: q}]}");
        QCOMPARE(plan.instances.front().matrix.toLabel(), u"1, p"_s);
        QCOMPARE(plan.instances.back().matrix.toLabel(), u"2, q"_s);
    }

    void everyCombinationIsKeptOrExcludedAndHasAPlaceOfItsOwn()
    {
        QVERIFY(rc::check([] {
            const auto entries = [](int most) {
                QByteArrayList list;
                for (int left = *rc::gen::inRange(0, most); left > 0; --left)
                    list << "{a: " + QByteArray::number(*rc::gen::inRange(0, 4))
                            + (*rc::gen::arbitrary<bool>() ? ", b: 1}" : "}");
                return '[' + list.join(", ") + ']';
            };
            const Plan plan =
                planOf("{a: [0, 1, 2], b: [0, 1], exclude: " + entries(3) + ", include: " + entries(5) + "}");
            const MatrixExpansion& expansion = *plan.instances.front().level->expansion;
            const auto ofProduct =
                std::ranges::count(expansion.combinations, std::optional<int>(), &Combination::includeEntry);
            RC_ASSERT(ofProduct + std::ssize(expansion.excluded) == 6);

            const Grid& grid = plan.grids.front();
            std::set<std::vector<int>> positions;
            for (const GridCell& cell : grid.cells)
                positions.insert(cell.position);
            RC_ASSERT(positions.size() == grid.cells.size());
            RC_ASSERT(grid.filledCount() == std::ssize(plan.instances));
        }));
    }
};

SIGNALBOX_TEST(MatrixTest)

} // namespace signalbox

#include "MatrixTest.moc"
