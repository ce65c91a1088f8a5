#include "tests/support/SeededFleet.h"

#include "model/base/Text.h"

#include <QRandomGenerator>

#include <algorithm>
#include <array>

namespace signalbox::test {
namespace {

using namespace std::chrono;

struct SeededPool {
    QString name;
    /// None: single-use.
    int machines = 0;
    int jobs = 0;
};

struct SeededFault {
    double extraFailures = 0;
    Time since;
};

class FleetPlayer {
public:
    explicit FleetPlayer(const SeededFleet& fleet)
        : m_fleet(fleet)
        , m_dice(fleet.seed)
        , m_from(fleet.until - days(29))
    {
        for (const SeededPool& pool : m_pools) {
            for (int job = 0; job < pool.jobs; ++job)
                m_flakiness[jobName(pool, job)] = job % 4 == 0 ? 0.05 + m_dice.bounded(0.15) : m_dice.bounded(0.02);
        }
        for (int fault = 0; fleet.hasFaults && fault < 4; ++fault) {
            // The last one began a week ago, and fails so often since that it is 15% of its month or more.
            const SeededPool& pool = m_pools.at(fault % 3);
            const double extra = 0.15 + m_dice.bounded(0.05) * fault;
            faults[machineName(pool, 1 + m_dice.bounded(pool.machines - 1))] =
                fault < 3 ? SeededFault{extra, m_from} : SeededFault{0.65, fleet.until - days(7)};
        }
    }

    std::pair<Run, std::vector<Job>> playRun(int number)
    {
        const Time createdAt = m_from + Duration(days(29)) * number / m_fleet.runs - hours(3);
        Run run{.id = RunId(1000 + number),
                .workflowId = WorkflowId(7),
                .number = number + 1,
                .path = u".github/workflows/ci.yml"_s,
                .statusText = u"completed"_s,
                .conclusionText = u"success"_s,
                .branch = u"main"_s,
                .sha = QString::number(number).rightJustified(40, u'0'),
                .createdAt = createdAt,
                .startedAt = createdAt,
                .updatedAt = createdAt + hours(2)};
        std::vector<Job> jobs;
        const bool isRerun = chance(0.5);
        const bool isSuperseded = chance(0.04);
        for (const SeededPool& pool : m_pools) {
            const bool isNewcomersDay = number * 29 / m_fleet.runs == 28 && chance(0.5);
            const double broken = isNewcomersDay ? 0.9 : chance(0.06) ? 0.3 + m_dice.bounded(0.7) : 0;
            if (chance(0.02))
                m_brokenUntil[jobName(pool, m_dice.bounded(pool.jobs))] = createdAt + hours(6 + m_dice.bounded(48));
            for (int job = 0; job < pool.jobs; ++job) {
                const bool isBroken = chance(broken) || m_brokenUntil.value(jobName(pool, job)) > createdAt;
                jobs.push_back(playJob(run, pool, job, 1, isBroken));
                if (isSuperseded)
                    jobs.back().conclusionText = u"cancelled"_s;
                if (isRerun && jobs.back().status() == Status::Failed) {
                    jobs.push_back(playJob(run, pool, job, 2, isBroken));
                    run.attempt = 2;
                }
            }
        }
        return {run, jobs};
    }

    QMap<QString, SeededFault> faults;

private:
    static QString jobName(const SeededPool& pool, int job) { return u"test (%1, %2)"_s.arg(pool.name).arg(job); }
    static QString machineName(const SeededPool& pool, int machine) { return u"%1-%2"_s.arg(pool.name).arg(machine); }
    bool chance(double share) { return m_dice.generateDouble() < share; }

    QString runnerFor(const SeededPool& pool, int job, Time time)
    {
        if (pool.machines == 0)
            return u"arm-x7k2p-runner-"_s + QString::number(m_dice.generate(), 36);
        if (time > m_fleet.until - hours(26) && chance(0.1))
            return pool.name + u"-new"_s;
        return machineName(pool, job % 4 == 0 && chance(0.3) ? 0 : m_dice.bounded(pool.machines));
    }

    Job playJob(const Run& run, const SeededPool& pool, int job, int attempt, bool isBroken)
    {
        const Time createdAt = run.createdAt + hours(attempt - 1);
        const Time startedAt = createdAt + Duration(m_dice.bounded(300));
        const QString runner = runnerFor(pool, job, startedAt);
        const SeededFault fault = faults.value(runner);
        const bool fails = isBroken || chance(m_flakiness[jobName(pool, job)])
            || (startedAt >= fault.since && chance(fault.extraFailures));
        return {.id = JobId(++m_jobs),
                .runId = run.id,
                .attempt = attempt,
                .name = jobName(pool, job),
                .statusText = u"completed"_s,
                .conclusionText = fails ? u"failure"_s : u"success"_s,
                .createdAt = createdAt,
                .startedAt = startedAt,
                .completedAt = startedAt + Duration(600 + 60 * job + m_dice.bounded(200)),
                .labels = {pool.name},
                .runnerName = runner};
    }

    const SeededFleet& m_fleet;
    QRandomGenerator m_dice;
    const Time m_from;
    const std::array<SeededPool, 4> m_pools{
        {{u"cpu"_s, 20, 16}, {u"gpu"_s, 10, 10}, {u"mac"_s, 6, 6}, {u"arm"_s, 0, 4}}};
    QHash<QString, double> m_flakiness;
    QHash<QString, Time> m_brokenUntil;
    qint64 m_jobs = 0;
};

} // namespace

QMap<QString, double> SeededFleet::play(const std::function<void(const Run&, const std::vector<Job>&)>& take) const
{
    FleetPlayer player(*this);
    for (int number = 0; number < runs; ++number)
        std::apply(take, player.playRun(number));
    QMap<QString, double> faulty;
    for (const auto& [machine, fault] : player.faults.asKeyValueRange())
        faulty.insert(machine, fault.extraFailures);
    return faulty;
}

} // namespace signalbox::test
