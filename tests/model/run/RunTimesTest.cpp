#include "model/run/RunTimes.h"
#include "model/run/RunComparison.h"
#include "model/run/Timeline.h"
#include "tests/support/Suite.h"

namespace signalbox {

using namespace std::chrono_literals;

class RunTimesTest : public QObject {
    Q_OBJECT

    static constexpr Time zero{1'000'000min};

    /// Queued at `from`, started a minute later. Without a conclusion it is still running.
    static Job timedJob(const QString& name, Duration from, Duration took, const QString& conclusion = u"success"_s)
    {
        static qint64 ids = 0;
        return {.id = JobId(++ids),
                .name = name,
                .statusText = conclusion.isEmpty() ? u"in_progress"_s : u"completed"_s,
                .conclusionText = conclusion,
                .createdAt = zero + from,
                .startedAt = zero + from + 1min,
                .completedAt = conclusion.isEmpty() ? std::nullopt : std::optional(zero + from + 1min + took),
                .labels = {u"linux"_s},
                .runnerName = u"box"_s};
    }

    static BoundRun played(const std::vector<Job>& jobs, const QString& status = u"in_progress"_s)
    {
        const WorkflowPtr file = readWorkflow({u"ci.yml"_s}, R"(on: push
jobs:
  build: {runs-on: linux, steps: [{run: make}]}
  test: {needs: build, runs-on: linux, strategy: {matrix: {n: [1, 2]}}, steps: [{run: make}]}
  upload: {needs: test, runs-on: linux, steps: [{run: make}]}
)");
        return bindRun(makePlan(file, {}), {.statusText = status, .startedAt = zero}, jobs);
    }

    static WorkflowHistory usually(const std::map<QString, Duration>& durations)
    {
        WorkflowHistory history;
        for (const auto& [name, duration] : durations)
            history.jobs[name] = {{.status = Status::Passed, .duration = duration, .queueTime = 1min}};
        return history;
    }

private Q_SLOTS:
    void timeLeftFollowsTheLongestChain()
    {
        const BoundRun run = played({timedJob(u"build"_s, 0min, {}, {})});
        const auto history =
            usually({{u"build"_s, 10min}, {u"test (1)"_s, 5min}, {u"test (2)"_s, 20min}, {u"upload"_s, 2min}});
        QCOMPARE(RunTally(run).describe(), u"1 running · 3 to come"_s);
        QCOMPARE(estimateTimeLeft(run, history, zero + 5min)->describe(), u"done in about 30 min"_s);
        // An overdue job may end at any moment, but what follows it still takes its time.
        QCOMPARE(estimateTimeLeft(run, history, zero + 2h)->duration, 24min);
        QVERIFY(!estimateTimeLeft(run, {}, zero + 5min));
    }

    void cellsTakeTurnsUnderMaxParallel()
    {
        const WorkflowPtr file = readWorkflow({u"ci.yml"_s}, R"(on: push
jobs:
  test: {runs-on: linux, strategy: {max-parallel: 2, matrix: {n: [1, 2, 3, 4, 5]}}, steps: [{run: make}]}
)");
        WorkflowHistory history;
        for (int cell = 1; cell <= 5; ++cell)
            history.jobs.insert(usually({{u"test (%1)"_s.arg(cell), 10min}}).jobs);
        const auto left = [&](const std::vector<Job>& jobs) {
            return estimateTimeLeft(bindRun(makePlan(file, {}), {.startedAt = zero}, jobs), history, zero + 5min)
                ->duration;
        };
        QCOMPARE(left({}), 31min);
        QCOMPARE(left({timedJob(u"test (4)"_s, 0min, {}, {}), timedJob(u"test (5)"_s, 0min, {}, {})}), 26min);
    }

    void aCellWithoutAPastIsJudgedByItsSiblings()
    {
        const BoundRun run = played({timedJob(u"build"_s, 0min, 1min), timedJob(u"test (1)"_s, 2min, 9min),
                                     timedJob(u"test (2)"_s, 10min, {}, {})});
        QCOMPARE(estimateTimeLeft(run, {}, zero + 13min)->describe(), u"at least 7 min to go"_s);
        QCOMPARE(RunTally(run).percentDone(), 50);
    }

    void theTimelineSplitsWaitingFromRunning()
    {
        const BoundRun run = played({timedJob(u"build"_s, 0min, 4min), timedJob(u"test (1)"_s, 5min, 2min),
                                     timedJob(u"test (2)"_s, 5min, {}, {})});
        const Timeline timeline(run, Timeline::Grouping::ByStage, zero + 10min);
        QCOMPARE(timeline.groups.size(), 2U);
        QCOMPARE(timeline.groups[1].name, u"Test"_s);
        const TimelineBar& running = timeline.groups[1].bars[1];
        QCOMPARE(running.started - running.queued, 1min);
        QCOMPARE(running.ended, timeline.end);
        QVERIFY(running.isCritical && !timeline.groups[1].bars[0].isCritical);
        QCOMPARE(CriticalPathTimes(run, zero + 10min).describe(), u"2 jobs, 10m 00s, of which 2m 00s (20%) queueing"_s);
        QCOMPARE(Timeline(run, Timeline::Grouping::ByRunner, zero + 10min).groups.front().bars.size(), 3U);
    }

    void carriedOverJobsLeadUpToTheAttempt()
    {
        std::vector<Job> jobs{timedJob(u"build"_s, -48h, 4min), timedJob(u"test (1)"_s, -24h, 2min),
                              timedJob(u"test (2)"_s, 0min, 9min)};
        jobs[0].copyOf = jobs[0].id;
        jobs[1].copyOf = jobs[1].id;
        const Timeline timeline(played(jobs), Timeline::Grouping::ByRunner, zero + 1h);
        QCOMPARE(timeline.origin - timeline.begin, 6min);
        QCOMPARE(timeline.end - timeline.origin, 10min);
    }

    void zoomKeepsItsAnchorAndItsBounds()
    {
        TimeScale scale{.seconds = 1000, .width = 500};
        scale.zoomBy(4, 100);
        QCOMPARE(scale.secondAt(100), 200.0);
        QCOMPARE(scale.tickStep(80), 1min);
        scale.scrollTo(5000);
        QCOMPARE(scale.x(1000), 500.0);
        scale.zoomBy(0, 100);
        QCOMPARE(scale.x(0), 0.0);
    }

    void aSkippedMatrixIsNeitherAddedNorGone()
    {
        const BoundRun whole =
            played({{.name = u"test"_s, .statusText = u"completed"_s, .conclusionText = u"skipped"_s}}, u"completed"_s);
        const BoundRun cells =
            played({timedJob(u"test (1)"_s, 0min, 1min), timedJob(u"test (2)"_s, 0min, 1min)}, u"completed"_s);
        QCOMPARE(std::ranges::count(compareRuns(whole, cells), JobChange::Kind::OtherOutcome, &JobChange::kind), 2);
        QCOMPARE(compareRuns(whole, cells).size(), 2U);
        QCOMPARE(compareRuns(cells, whole).size(), 1U);
    }

    void runsAreComparedByName()
    {
        const QString failure = u"failure"_s;
        const BoundRun before = played({timedJob(u"build"_s, 0min, 10min), timedJob(u"test (1)"_s, 0min, 1min, failure),
                                        timedJob(u"test (2)"_s, 0min, 1min), timedJob(u"upload"_s, 0min, 10s),
                                        timedJob(u"old"_s, 0min, 1min)},
                                       u"completed"_s);
        const std::vector<Job> jobs{timedJob(u"build"_s, 0min, 13min), timedJob(u"test (1)"_s, 0min, 1min),
                                    timedJob(u"test (2)"_s, 0min, 1min, failure), timedJob(u"upload"_s, 0min, 50s),
                                    timedJob(u"new"_s, 0min, 1min)};
        const auto changes = [&](const BoundRun& after) {
            QStringList lines;
            for (const JobChange& change : compareRuns(before, after))
                lines << changeName(change.kind) + u' '
                        + (change.after ? after.rows[*change.after] : before.rows[*change.before]).job.name;
            return lines.join(u", "_s);
        };
        QCOMPARE(changes(played(jobs, u"completed"_s)),
                 u"Newly failing test (2), Fixed test (1), Slower build, Added new, Gone old"_s);
        QCOMPARE(changes(played({timedJob(u"build"_s, 0min, {}, {})})), QString());
    }
};

SIGNALBOX_TEST(RunTimesTest)

} // namespace signalbox

#include "RunTimesTest.moc"
