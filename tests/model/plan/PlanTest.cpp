#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

namespace signalbox {

class PlanTest : public QObject {
    Q_OBJECT

    static QByteArray callable(const QByteArray& jobs, const QByteArray& settings = "null")
    {
        return test::withJobs(jobs, "{workflow_call: " + settings + "}");
    }

private Q_SLOTS:
    void inputsAndDefaultsReachTheRunner()
    {
        const Plan plan = test::planFrom(
            test::withJobs("top: {uses: o/r/.github/workflows/mid.yml@v1, strategy: {matrix: {pool: [big, '']}}, with: "
                           "{pool: '${{ matrix.pool }}'}}"),
            {{u"mid.yml"_s,
              callable("mid: {uses: ./.github/workflows/leaf.yml, with: {pool: \"${{ inputs.pool || 'small' }}\"}}",
                       "{inputs: {pool: {type: string}}}")},
             {u"leaf.yml"_s,
              callable("leaf: {runs-on: ['${{ inputs.pool }}', '${{ inputs.os }}'], steps: [{run: x}]}",
                       "{inputs: {pool: {type: string}, os: {type: string, default: linux}}}")}});
        QCOMPARE(test::instanceNames(plan), (QStringList{u"top (big) / mid / leaf"_s, u"top / mid / leaf"_s}));
        QCOMPARE(plan.instances.front().runner.pool(), u"big, linux"_s);
        QCOMPARE(plan.instances.back().runner.pool(), u"linux, small"_s);
        QCOMPARE(plan.nodes.back().path, u"top/mid/leaf"_s);
        QCOMPARE(plan.nodes.back().file->key.display(), u"o/r/.github/workflows/leaf.yml@v1"_s);
    }

    void everyFormOfRunsOn()
    {
        QStringList pools;
        for (const char* form : {"a", "[self-hosted, B, a]", "{group: g}", "{group: g, labels: a}",
                                 "\"${{ fromJSON('[1, 2]') }}\"", "'${{ vars.P }}.large'"}) {
            const RunnerRequest runner =
                test::planFrom(test::withJobs("j: {steps: [{run: x}], runs-on: "_ba + form + "}"))
                    .instances.front()
                    .runner;
            pools << runner.pool() + (runner.known ? u""_s : u"?"_s);
        }
        QCOMPARE(pools.join(u'|'), u"a|a, b|group g|a|1, 2|${{ vars.P }}.large?"_s);
    }

    void aCalleeThatCannotBeReadSaysWhy()
    {
        const Plan plan = test::planFrom(test::withJobs("a: {uses: o/r/.github/workflows/x.yml@v1}"));
        QCOMPARE(plan.nodes.front().closedBecause, u"It is not here."_s);
        QCOMPARE(plan.instances.size(), 1U);
    }

    void callsEndAtTheLimits()
    {
        const auto chain = [](int levels, int fanOut) {
            QMap<QString, QByteArray> files;
            for (int level = 1; level <= levels; ++level) {
                QByteArray jobs;
                for (int job = 0; job < fanOut; ++job)
                    jobs += "j" + QByteArray::number(job)
                        + (level == levels
                               ? ": {<job>}\n"_ba
                               : ": {uses: ./.github/workflows/" + QByteArray::number(level + 1) + ".yml}\n");
                files.insert(u"%1.yml"_s.arg(level), callable(jobs));
            }
            return test::planFrom(files.value(u"1.yml"_s), files);
        };
        QVERIFY(chain(10, 1).problems.empty());
        QVERIFY(chain(11, 1).problems.at(0).message.contains(u"limit of 10 levels"));
        const Plan huge = chain(9, 9);
        QVERIFY(huge.problems.at(0).message.contains(u"limit of 20,000 jobs"));
        QVERIFY(huge.nodes.size() <= Plan::mostJobs);
    }

    void aCellOfACallWaitsOnlyForItsOwnJobs()
    {
        const Plan plan = test::planFrom(test::withJobs("first: {<job>}\ncall: {needs: first, uses: "
                                                        "./.github/workflows/c.yml, strategy: {matrix: {n: [1, 2]}}}"),
                                         {{u"c.yml"_s, callable("a: {<job>}\nb: {<job>, needs: a}")}});
        QCOMPARE(plan.instances[InstanceId(4)].name, u"call (2) / b"_s);
        QCOMPARE(plan.prerequisitesOf(InstanceId(4)), std::vector{InstanceId(3)});
        QCOMPARE(plan.prerequisitesOf(InstanceId(3)), std::vector{InstanceId(0)});
    }

    void aMatrixHandedThroughAStepIsPresumed()
    {
        const QByteArray input = "inputs: {cells: {type: string}}";
        const Plan plan =
            test::planFrom(test::withJobs("build: {uses: ./.github/workflows/b.yml, with: {cells: '{ include: [{shard: "
                                          "1, on: \"${{ vars.P }}gpu\"}, {shard: 2, on: \"cpu\"}, ]}'}}\n"
                                          "test: {needs: build, uses: ./.github/workflows/t.yml, with: {cells: '${{ "
                                          "needs.build.outputs.cells }}'}}"),
                           {{u"b.yml"_s,
                             callable("b: {runs-on: x, outputs: {cells: '${{ steps.f.outputs.cells }}'}, steps: [{id: "
                                      "f, uses: ./f, with: {cells: '${{ inputs.cells }}'}}]}",
                                      "{" + input + ", outputs: {cells: {value: '${{ jobs.b.outputs.cells }}'}}}")},
                            {u"t.yml"_s,
                             callable("t: {runs-on: '${{ matrix.on }}', steps: [{run: x}], strategy: {matrix: '${{ "
                                      "fromJSON(inputs.cells) }}'}}",
                                      "{" + input + "}")}});
        QCOMPARE(test::instanceNames(plan),
                 (QStringList{u"build / b"_s, u"test / t (1, ${{ vars.P }}gpu)"_s, u"test / t (2, cpu)"_s}));
        QVERIFY(!plan.instances.front().presumed && plan.instances.back().presumed);
        QVERIFY(plan.grids.front().kind == Grid::Kind::Passed && plan.grids.front().presumed);
    }

    void aComputedMatrixNamesItsJob()
    {
        const Plan plan = test::planFrom(test::withJobs(
            "plan: {runs-on: x, outputs: {m: '${{ steps.s.outputs.m }}'}, steps: [{id: s, run: ./plan}]}\n"
            "work: {<job>, needs: plan, strategy: {matrix: '${{ fromJSON(needs.plan.outputs.m) }}'}}"));
        QCOMPARE(plan.nodes.back().decidedBy, u"plan"_s);
        QCOMPARE(plan.instances.size(), 2U);
        QVERIFY(plan.grids.empty());
    }

    void stages()
    {
        const Plan plan = test::planFrom(
            test::withJobs("generate-test-matrix: {<job>}\nwheel-cpu-build: {<job>}\nbuild-and-test: "
                           "{<job>}\nupload-test-stats: {<job>}\n"
                           "linux: {<job>, name: 'Unit tests (${{ vars.build }})'}\nmac: {runs-on: x, steps: [{name: "
                           "Install test tools, run: x}, {run: make all}]}\nstale: {<job>}"));
        QStringList stages;
        for (const PlanNode& node : plan.nodes)
            stages << stageName(node.stage);
        QCOMPARE(stages.join(u' '), u"prepare build test upload test build other"_s);
    }
};

SIGNALBOX_TEST(PlanTest)

} // namespace signalbox

#include "PlanTest.moc"
