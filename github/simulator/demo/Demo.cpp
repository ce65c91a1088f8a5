#include "github/simulator/demo/Demo.h"

#include "github/simulator/demo/Fleet.h"
#include "github/simulator/demo/Mishaps.h"
#include "github/simulator/demo/Scripts.h"
#include "github/simulator/demo/StepOutput.h"
#include "model/base/Files.h"

#include <QDir>

#include <algorithm>
#include <array>
#include <map>

namespace signalbox {

using namespace std::chrono_literals;
using std::chrono::days;

namespace {

const QString workflowFolder = u".github/workflows/"_s;

SimRepository repositoryFromResources(const QString& name, Time created)
{
    SimFiles files;
    const QDir folder(u":/"_s + name);
    for (const QString& file : folder.entryList())
        files.insert(workflowFolder + file, readFile(folder.filePath(file)));
    SimRepository repository{.name = name};
    repository.commit(u"Set up continuous integration"_s, files, {}, created);
    return repository;
}

/// What the story has in store for the jobs whose names hold a text.
struct Incident {
    QString namePart;
    std::optional<Mishap> mishap;
    QString machine;
};
using Incidents = std::vector<Incident>;

/// Lumen's last weeks, told in the order in which they happened.
class Story {
public:
    explicit Story(Time now);

    std::deque<SimRepository> world;

private:
    /// Whether machines and tests may also fail by chance.
    enum class Luck { Scripted, Chance };

    SimRepository& lumen() { return world.front(); }
    void at(Duration ago, std::function<void(Time)> scene) { m_scenes.emplace(m_now - ago, std::move(scene)); }
    void planEverydayWork();
    void planReleases();

    QString commit(const QString& branch, Time time, const QString& message = {});
    void tag(const QString& name, const QString& branch, const QStringList& fixes, int otherCommits, Time time);
    SimRun prepare(const QString& file, const QString& event, const QString& ref, Time time);
    void cast(SimJob& job, Time ready, const Incidents& incidents, Luck luck);
    SimRun& play(SimRun run, const Incidents& incidents, Luck luck);
    void playChange(bool isOnMain, const Incidents& incidents, Time time);
    void playTag(const QString& name, const QStringList& files, const Incidents& incidents, Time time);
    void playRunInProgress(const QString& name, Time time);

    Time m_now;
    DemoDice m_dice;
    DemoFleet m_fleet;
    std::multimap<Time, std::function<void(Time)>> m_scenes;
    std::map<std::pair<QString, QString>, SimRun> m_scripts;
};

Story::Story(Time now)
    : m_now(now)
{
    world.push_back(repositoryFromResources(demoRepository, now - days(60)));
    world.push_back(repositoryFromResources(u"demo/ci-tools"_s, now - days(60)));
    lumen().isAdmin = true;
    lumen().runners = m_fleet.machines();
    lumen().stepOutput = demoStepOutput;
    lumen().outputs = {
        {"needs.filter-matrix.outputs.boards", R"({"board":["orin","thor"],"python":["3.10","3.12","3.13"]})"},
        {"needs.zip-matrix.outputs.zips", R"({"device":["cpu","cu126","cu128"],"python":["3.12"]})"},
        {"needs.wheel-matrix.outputs.wheels", R"({"device":["cpu","cu126","cu128"],"python":["3.11","3.12","3.13"]})"},
    };
    planEverydayWork();
    planReleases();
    for (const auto& [time, scene] : m_scenes)
        scene(time);
    // Switched off while the registry moved, and forgotten.
    lumen().workflowStates.insert(workflowFolder + u"release-containers.yml"_s, u"disabled_manually"_s);
}

void Story::planEverydayWork()
{
    for (int day = 0; day < 29; ++day) {
        const auto nightly = [&](const QString& file, Duration ago, const Incidents& incidents) {
            at(days(day) + ago,
               [=, this](Time time) { play(prepare(file, u"schedule"_s, {}, time), incidents, Luck::Chance); });
        };
        nightly(u"perf-nightly-macos.yml"_s, 9h, {});
        nightly(u"nightly-jetson.yml"_s, 11h + 20min, {});
        nightly(u"release-wheels.yml"_s, 12h + 40min, {});
        nightly(u"nightly-libraries.yml"_s, 15h,
                day < 9 ? Incidents{{u"rocm6_2-static-test"_s, Mishap::UndefinedSymbol}} : Incidents());

        for (int change = 0; change < 8; ++change) {
            const bool isOnMain = change % 3 == 0;
            Incidents incidents;
            if (day == 0 && change > 0 && change < 7) {
                // The new machine has the bad luck to get two jobs of each broken commit, and one of each sound one.
                const std::optional broken =
                    isOnMain || change == 5 ? std::nullopt : std::optional(Mishap::WrongPixels);
                incidents = {{u"test-gpu (1)"_s, broken, DemoFleet::newGpu},
                             {u"test-gpu (4)"_s, broken, broken ? DemoFleet::newGpu : QString()},
                             {u"test-gpu"_s, broken}};
            } else if (!isOnMain && m_dice.chance(14)) {
                const std::array mistakes{Incident{u"lint"_s, Mishap::Style},
                                          Incident{u"build"_s, Mishap::CompileError},
                                          Incident{u"test-"_s, Mishap::WrongPixels}};
                incidents = {mistakes.at(m_dice.below(mistakes.size()))};
            }
            at(days(day) + 2h + change * 160min + Duration(m_dice.below(3000)),
               [=, this](Time time) { playChange(isOnMain, incidents, time); });
        }
    }
}

void Story::planReleases()
{
    const QString wheels = u"release-wheels.yml"_s;
    const QString containers = u"release-containers.yml"_s;
    const QString arm = u"release-aarch64.yml"_s;
    const QStringList others{u"nightly-libraries.yml"_s, u"release-windows.yml"_s, arm};
    const QStringList all = others + QStringList{wheels, containers};
    const Incident linking{u"rocm6_2-static-test"_s, Mishap::UndefinedSymbol};
    const Incident shuffling{u"cu128-shared-build"_s, Mishap::CudaCompileError};
    const Incident crashing{u"macos-smoke (3.13)"_s, Mishap::MetalCrash};
    const QString branch = u"release/2.4"_s;

    at(days(42), [=, this](Time time) {
        tag(u"v2.3.1-rc2"_s, u"release/2.3"_s, {}, 3, time);
        playTag(u"v2.3.1-rc2"_s, all, {}, time);
    });
    at(days(39), [=, this](Time time) {
        tag(u"v2.3.1"_s, u"release/2.3"_s, {u"Release 2.3.1"_s}, 0, time);
        playTag(u"v2.3.1"_s, {wheels, containers, arm}, {}, time);
    });
    at(days(8), [=, this](Time time) {
        tag(u"v2.4.0-rc1"_s, branch, {u"Begin the 2.4 series"_s}, 0, time);
        playTag(u"v2.4.0-rc1"_s, all, {linking, shuffling, crashing, {u"/ build (cu128"_s, Mishap::MsvcError}}, time);
    });
    at(days(3), [=, this](Time time) {
        tag(u"v2.4.0-rc2"_s, branch, {u"Declare ssize_t for MSVC"_s, u"Convert indices without a copy"_s}, 7, time);
        playTag(u"v2.4.0-rc2"_s, all, {linking, shuffling, crashing, {u"(cp313)"_s, Mishap::RemovedPythonApi}}, time);
    });
    at(80min, [=, this](Time time) {
        tag(u"v2.4.0-rc3"_s, branch,
            {u"Use the synchronising shuffle on CUDA 12.8"_s, u"Hold the Metal queue until it has drained"_s,
             u"Drop a call that Python 3.13 removed"_s},
            11, time);
        playTag(u"v2.4.0-rc3"_s, others, {linking}, time);
        playRunInProgress(u"v2.4.0-rc3"_s, time);
    });
}

QString Story::commit(const QString& branch, Time time, const QString& message)
{
    static const std::array verbs{u"Speed up"_s, u"Simplify"_s,      u"Fix a leak in"_s,
                                  u"Document"_s, u"Add tests for"_s, u"Check bounds in"_s};
    static const std::array things{u"the tile scheduler"_s, u"the denoiser"_s,      u"texture streaming"_s,
                                   u"the scene loader"_s,   u"the light sampler"_s, u"the kernel cache"_s,
                                   u"mesh instancing"_s};
    static const std::array people{u"amara"_s, u"bjorn"_s, u"chen"_s, u"dalia"_s, u"emeka"_s};
    const QString& verb = verbs.at(m_dice.below(verbs.size()));
    const QString invented = verb + u' ' + things.at(m_dice.below(things.size()));
    const QString sha = lumen().commit(message.isEmpty() ? invented : message, {}, branch, time);
    lumen().commits[sha].author = people.at(m_dice.below(people.size()));
    return sha;
}

void Story::tag(const QString& name, const QString& branch, const QStringList& fixes, int otherCommits, Time time)
{
    QStringList messages = QStringList(otherCommits) + fixes;
    while (!messages.isEmpty()) {
        const Time committed = time - messages.size() * 3h;
        commit(branch, committed, messages.takeFirst());
    }
    lumen().tag(name, branch, SimTag::Kind::Annotated);
}

SimRun Story::prepare(const QString& file, const QString& event, const QString& ref, Time time)
{
    const bool isTag = lumen().tags.contains(ref);
    SimRun& script = m_scripts[{file, event}];
    if (script.jobs.empty())
        script =
            demoScript(world, workflowFolder + file, {.name = event, .ref = isTag ? u"refs/tags/"_s + ref : QString()})
                .run;
    SimRun run = script;
    run.branch = ref;
    run.createdAt = time;
    run.actor = lumen().findCommit(ref)->author;
    return run;
}

void Story::cast(SimJob& job, Time ready, const Incidents& incidents, Luck luck)
{
    const auto found =
        std::ranges::find_if(incidents, [&](const Incident& incident) { return job.name.contains(incident.namePart); });
    const bool isScripted = luck == Luck::Scripted || found != incidents.end();
    job.takes = job.takes * (92 + m_dice.below(17)) / 100;
    if (found != incidents.end()) {
        job.runner = found->machine;
        if (found->mishap)
            inflict(job, *found->mishap);
    }
    m_fleet.assign(job, ready, isScripted, m_dice);
    if (isScripted)
        return;
    if (job.runner == DemoFleet::faultyGpu && ready > m_now - days(6) && m_dice.chance(60))
        inflict(job, m_dice.chance(15) ? Mishap::LostRunner : Mishap::NoGpu);
    else if (job.runner == DemoFleet::fullMac && ready > m_now - days(11) && m_dice.chance(40))
        inflict(job, Mishap::DiskFull);
    else if (job.name == u"test-cpu (3.13)" ? m_dice.chance(7) : job.name.startsWith(u"test-") && m_dice.chance(1))
        inflict(job, m_dice.chance(80) ? Mishap::FlakyTest : Mishap::IndexUnreachable);
}

SimRun& Story::play(SimRun run, const Incidents& incidents, Luck luck)
{
    const std::vector<SimJob> untouched = run.jobs;
    std::vector<Time> ends;
    bool wasUnlucky = false;
    for (SimJob& job : run.jobs) {
        Time ready = *run.createdAt;
        for (const int needed : std::as_const(job.needs))
            ready = std::max(ready, ends.at(needed));
        if (job.conclusion != u"skipped")
            cast(job, ready, incidents, luck);
        wasUnlucky = wasUnlucky || (job.conclusion == u"failure" && incidents.empty());
        ends.push_back(ready + job.queued + job.takes);
    }
    run.id = RunId(7001 + std::ssize(lumen().runs));
    SimRun& added = lumen().addRun(std::move(run));
    if (wasUnlucky && m_dice.chance(85)) {
        const Time again = added.attempts.back().completedAt() + 4min + Duration(m_dice.below(900));
        added.rerunFailed(again, [&](SimJob& job) {
            job = *std::ranges::find(untouched, job.name, &SimJob::name);
            cast(job, again, {}, Luck::Scripted);
        });
    }
    return added;
}

void Story::playChange(bool isOnMain, const Incidents& incidents, Time time)
{
    const QString branch = isOnMain ? lumen().defaultBranch : u"change-%1"_s.arg(lumen().commits.size() + 2100);
    commit(branch, time);
    play(prepare(u"pull.yml"_s, isOnMain ? u"push"_s : u"pull_request"_s, branch, time), incidents, Luck::Chance);
    if (!isOnMain)
        lumen().branches.remove(branch);
}

void Story::playTag(const QString& name, const QStringList& files, const Incidents& incidents, Time time)
{
    for (const QString& file : files)
        play(prepare(file, u"push"_s, name, time), incidents, Luck::Scripted);
}

/// Two cells failed on the faulty machine and three were stuck in the queue, so somebody cancelled and tried again.
void Story::playRunInProgress(const QString& name, Time time)
{
    const QString passesOnRerun = u"linux-smoke (cu126, 3.11)"_s;
    const QString failsAgain = u"linux-smoke (cu126, 3.12)"_s;
    const QStringList stuck{u"linux-smoke (cu126, 3.13)"_s, u"linux-smoke (cu128, 3.12)"_s,
                            u"linux-smoke (cu128, 3.13)"_s};
    const auto stuckPlace = [&](const SimJob& job) { return stuck.indexOf(job.name.section(u" / "_s, 0, 0)); };

    const SimRun script = prepare(u"release-wheels.yml"_s, u"push"_s, name, time);
    SimRun& run =
        play(script,
             {{passesOnRerun, Mishap::NoGpu, DemoFleet::faultyGpu}, {failsAgain, Mishap::NoGpu, DemoFleet::faultyGpu}},
             Luck::Scripted);
    for (SimJob& job : run.jobs) {
        if (job.name.startsWith(u"linux-smoke"))
            job.queued = stuckPlace(job) >= 0 ? 1h : job.name.startsWith(failsAgain) ? 6min : 40s;
    }
    run.start();
    run.cancel(m_now - 19min);
    run.rerunFailed(m_now - 17min, [&](SimJob& job) {
        job = *std::ranges::find(script.jobs, job.name, &SimJob::name);
        job.approvalTakes = days(30);
        if (job.name.startsWith(failsAgain)) {
            inflict(job, Mishap::NoGpu);
            job.runner = DemoFleet::faultyGpu;
            job.queued = 372s;
        } else if (job.name.startsWith(u"linux-smoke")) {
            job.runner = u"gpu-a10-%1"_s.arg(9 + stuckPlace(job) + 1, 2, 10, QChar(u'0'));
            job.queued = stuckPlace(job) < 0 ? 48s : Duration(540 + stuckPlace(job) * 205);
        }
    });
}

} // namespace

std::unique_ptr<Simulator> startDemo(const Clock& clock)
{
    Story story(clock());
    auto simulator = std::make_unique<Simulator>(std::move(story.world.front()), clock);
    simulator->addRepository(std::move(story.world.back()));
    return simulator;
}

} // namespace signalbox
