#include "model/plan/WhatIf.h"
#include "model/workflow/FilterPattern.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

namespace signalbox {

class TriggerTest : public QObject {
    Q_OBJECT

    static std::optional<bool> starts(const QByteArray& on, const Event& event)
    {
        return decideTrigger(*test::workflowFrom(test::withJobs("j: {<job>}", on)), event).runs;
    }

    static Event push(const QString& ref, const QStringList& changed = {})
    {
        return {.name = u"push"_s, .ref = ref, .changedPaths = changed};
    }

    /// "a+ b- c?" for a job that runs, one that is skipped and one that cannot be told.
    static QString outlook(const QByteArray& jobs, const Event& event, const QByteArray& on = "[push, pull_request]")
    {
        QStringList parts;
        for (const Instance& instance : test::planFrom(test::withJobs(jobs, on), {}, {.event = event}).instances)
            parts << instance.name + (!instance.decision.runs ? u'?' : *instance.decision.runs ? u'+' : u'-');
        return parts.join(u' ');
    }

private Q_SLOTS:
    void patterns_data()
    {
        QTest::addColumn<QString>("patterns");
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("included");
        const auto row = [](const char* patterns, const char* text, bool included) {
            QTest::addRow("%s on %s", patterns, text)
                << QString::fromUtf8(patterns) << QString::fromUtf8(text) << included;
        };
        row("v[0-9]+.[0-9]+-rc[0-9]+", "v1.11-rc1", true);
        row("v[0-9]+.[0-9]+-rc[0-9]+", "v1x11-rc1", false);
        row("ci/*", "ci/7/8", false);
        row("ci/**", "ci/7/8", true);
        row("docs/**/*.md", "docs/a.md", true);
        row("*.jsx?", "a.js", true);
        row("a?c", "abc", false);
        row("é?x", "x", true);
        row("a\\*", "a*", true);
        row("(a|b)", "a", false);
        row("** !*.md README.md", "a.md", false);
        row("** !*.md README.md", "README.md", true);
    }

    void patterns()
    {
        QFETCH(QString, patterns);
        QFETCH(QString, text);
        QTEST(FilterPatterns(patterns.split(u' ')).match(text).included, "included");
    }

    void filtersOfAPush()
    {
        QCOMPARE(starts("push", push(u"refs/tags/v1"_s)), true);
        QCOMPARE(starts("{push: {branches: [main]}}", push(u"refs/tags/main"_s)), false);
        QCOMPARE(starts("{push: {tags: ['v*']}}", push(u"v1"_s)), false);
        QCOMPARE(starts("{push: {branches-ignore: [wip]}}", push(u"main"_s)), true);
        QCOMPARE(starts("{push: {paths: ['src/**']}}", push(u"main"_s, {u"a.md"_s})), false);
        QCOMPARE(starts("{push: {paths: ['src/**']}}", push(u"refs/tags/v1"_s, {u"a.md"_s})), true);
        QCOMPARE(starts("{push: {paths-ignore: ['*.md']}}", push(u"main"_s, {u"a.md"_s, u"a.c"_s})), true);
        QCOMPARE(starts("{push: {paths: ['src/**']}}", {.name = u"push"_s}), std::nullopt);
    }

    void filtersOfAPullRequest()
    {
        const Event pull{.name = u"pull_request"_s, .ref = u"topic"_s, .base = u"rel-1"_s};
        QCOMPARE(starts("{pull_request: {branches: ['rel-*']}}", pull), true);
        QCOMPARE(starts("{pull_request: {types: [labeled]}}", pull), false);
        QCOMPARE(starts("push", pull), false);
    }

    void aSkipPassesThroughAJobThatOptsOut()
    {
        QCOMPARE(outlook("a: {<job>, if: false}\nb: {<job>, needs: a, if: always()}\nc: {<job>, needs: b}\n"
                         "d: {<job>, needs: [a, b], if: \"!cancelled() && needs.a.result == 'skipped'\"}\ne: {<job>, "
                         "needs: b, if: failure()}",
                         push({})),
                 u"a- b+ c- d+ e-"_s);
    }

    void whatAnEventLacksIsNullAndWhatItHidesIsUnknown()
    {
        const QByteArray jobs = "a: {<job>, if: \"contains(github.event.pull_request.labels.*.name, 'go')\"}\n"
                                "b: {<job>, if: github.actor == 'me'}\nc: {<job>, needs: b}\nd: {<job>, if: "
                                "\"github.ref == 'refs/heads/main'\"}";
        QCOMPARE(outlook(jobs, push({})), u"a- b? c? d+"_s);
        QCOMPARE(outlook(jobs, {.name = u"pull_request"_s, .labels = {u"go"_s}}), u"a+ b? c? d-"_s);
    }

    void eventsWithARefOfTheirOwnAreNotOnTheDefaultBranch()
    {
        const QByteArray jobs = "a: {<job>, if: \"github.ref == 'refs/heads/main'\"}\nb: {<job>, if: "
                                "\"startsWith(github.ref, 'refs/tags/')\"}";
        const QByteArray on = "[pull_request, merge_group, release]";
        QCOMPARE(outlook(jobs, {.name = u"pull_request"_s}, on), u"a- b-"_s);
        QCOMPARE(outlook(jobs, {.name = u"merge_group"_s}, on), u"a- b-"_s);
        QCOMPARE(outlook(jobs, {.name = u"release"_s}, on), u"a- b+"_s);
        QCOMPARE(starts("{workflow_run: {branches: [main]}}",
                        {.name = u"workflow_run"_s, .upstreamEvent = u"pull_request"_s}),
                 std::nullopt);
    }

    void doubtReachesDependants()
    {
        QCOMPARE(outlook("a: {<job>, if: vars.A, outputs: {o: x}}\nb: {<job>, needs: a, if: always() && "
                         "needs.a.outputs.o}\nc: {<job>, if: ((0 || 0) || 0) && true}",
                         push({})),
                 u"a? b? c-"_s);
        const Plan plan = test::planFrom(test::withJobs("a: {uses: ./.github/workflows/c.yml}\nb: {<job>, needs: a}"),
                                         {{u"c.yml"_s, test::withJobs("j: {<job>, if: vars.A}", "workflow_call")}},
                                         {.event = push({})});
        QCOMPARE(plan.instances.back().decision.runs, std::nullopt);
    }

    void dispatchBooleansAreTextInTheEvent()
    {
        QCOMPARE(outlook("a: {<job>, if: inputs.dry}\nb: {<job>, if: github.event.inputs.dry}",
                         {.name = u"workflow_dispatch"_s, .inputs = {{u"dry"_s, u"false"_s}}},
                         "{workflow_dispatch: {inputs: {dry: {type: boolean, default: true}}}}"),
                 u"a- b+"_s);
    }

    void theReasonIsTheDecidingPart()
    {
        const Plan plan = test::planFrom(
            test::withJobs(
                "a: {<job>, if: github.event_name == 'push' && github.ref_type == 'tag'}\nb: {<job>, needs: a}"),
            {}, {.event = push({})});
        QCOMPARE(plan.instances.front().decision.reason, u"Its condition is false: github.ref_type == 'tag'"_s);
        QCOMPARE(plan.instances.back().decision.reason, u"It waits for a, which is skipped."_s);
    }

    void chainsEndAfterThreeLinks()
    {
        std::vector<WorkflowPtr> workflows;
        for (int link = 0; link < 5; ++link) {
            const QByteArray on = link == 0
                ? "push"_ba
                : "{workflow_run: {workflows: [w" + QByteArray::number(link - 1) + "], types: [completed]}}";
            workflows.push_back(
                readWorkflow({QString::number(link)},
                             "name: w" + QByteArray::number(link) + '\n' + test::withJobs("j: {<job>}", on)));
        }
        QStringList chain;
        for (const WorkflowOutlook& each : whatIf(workflows, {}, push({})))
            chain << (each.plan->trigger->runs == true ? u"from "_s + each.chainedFrom : u"no"_s);
        QCOMPARE(chain.join(u'|'), u"from |from 0|from 1|from 2|no"_s);
    }
};

SIGNALBOX_TEST(TriggerTest)

} // namespace signalbox

#include "TriggerTest.moc"
