#include "model/project/release/GatherFacts.h"

#include "model/base/Parallel.h"
#include "model/base/Text.h"
#include "model/release/RunSelection.h"

#include <algorithm>

namespace signalbox {

namespace {

/// All that a filtered list can give.
constexpr int mostRunsOfCandidate = 1000;

/// Reads again what a plan's closed calls name. Throws if one cannot be fetched; true if one now can be read.
bool canOpenMore(const Plan& plan, const CalleeReader& read)
{
    bool hasRead = false;
    for (const PlanNode& node : plan.nodes) {
        if (node.closedBecause.isEmpty() || !node.job->callee)
            continue;
        const FileKey& named = *node.job->callee;
        const Result<WorkflowPtr> file =
            read(named.isLocal() ? FileKey{named.path, node.file->key.repository, node.file->key.ref} : named);
        if (isFetchFailure(file))
            throw Failure(file.failure());
        hasRead = hasRead || file;
    }
    return hasRead;
}

/// Whether the plan of the push is that of the run too. Another repository's workflow may have changed since.
bool ranAsPlanned(const WorkflowFacts& workflow)
{
    return workflow.plan && workflow.chainedFrom.isEmpty() && workflow.wasPushed()
        && std::ranges::all_of(workflow.plan->nodes, [](const PlanNode& node) {
               return !node.job->callee || (node.job->callee->isLocal() && node.isOpenCall());
           });
}

class FactGathering {
public:
    FactGathering(Project& project, const ReleaseCandidate& candidate, bool isJudged, const Access& access)
        : facts{.candidate = candidate}
        , m_project(project)
        , m_isJudged(isJudged)
        , m_access(project.allowed(access))
    {
    }

    void readFiles(const QSet<QString>& chosen);
    void listRuns();
    void followChains();
    void readArtifacts();
    void readObstacles();

    CandidateFacts facts;

private:
    /// Calls `read(access)`. If that fails it notes the gap, and calls it again for what is stored.
    template <typename Read>
    bool fetch(const QString& path, const QString& what, Read read)
    {
        const auto outcome = attempt([&] { read(m_access); });
        throwIfStopped(m_access.stop);
        if (outcome)
            return true;
        addGap({path, what, outcome.failure()});
        attempt([&] { read(m_access.stored()); });
        return false;
    }

    void addGap(FactGap gap);
    std::vector<Run> list(const RunFilter& filter, const QString& path = {});
    void readJobs(WorkflowFacts& workflow);

    Project& m_project;
    /// It is the one that gets a verdict, not one that is compared with.
    const bool m_isJudged;
    const Access m_access;
    std::mutex m_gapsMutex;
};

/// In an order that does not depend on which thread came first.
void FactGathering::addGap(FactGap gap)
{
    const std::scoped_lock lock(m_gapsMutex);
    const auto place = std::ranges::upper_bound(facts.gaps, gap.path, {}, &FactGap::path);
    facts.gaps.insert(place, std::move(gap));
}

void FactGathering::readFiles(const QSet<QString>& chosen)
{
    const ReleaseCandidate& candidate = facts.candidate;
    const Repository repository = m_project.repository(m_access);
    const Event push{.name = u"push"_s,
                     .ref = (candidate.isBranch ? u"refs/heads/"_s : u"refs/tags/"_s) + candidate.name,
                     .repository = repository.fullName,
                     .defaultBranch = repository.defaultBranch};
    WorkflowFiles& source = m_project.files();
    std::vector<WorkflowPtr> files;
    std::vector<WorkflowPtr> followers;
    fetch({}, u"The workflow files"_s, [&](const Access& access) { files = source.allAt(candidate.sha, access); });
    fetch({}, u"The chained workflows"_s, [&](const Access& access) { followers = source.allAt({}, access); });

    const auto noting = [&](const CalleeReader& read) -> CalleeReader {
        return [&, read](const FileKey& key) {
            Result<WorkflowPtr> file = read(key);

            if (isFetchFailure(file))
                addGap({{}, key.display(), file.failure()});
            return file;
        };
    };
    facts.workflows = expectWorkflows(push, files, noting(source.calleeReaderAt(candidate.sha, m_access)), followers,
                                      noting(source.calleeReaderAt({}, m_access)));
    for (WorkflowFacts& workflow : facts.workflows)
        workflow.isChosen = chosen.contains(workflow.path);
}

std::vector<Run> FactGathering::list(const RunFilter& filter, const QString& path)
{
    // The store holds runs for other reasons too. Only this note says that none is absent for want of asking.
    const QString note =
        u"release/listed/"_s + QStringList{facts.candidate.name, facts.candidate.sha, path, filter.branch}.join(u'\n');
    const RepositoryStore store = m_project.store(m_access);
    std::vector<Run> runs;
    const bool isWhole = fetch(path, u"The runs"_s, [&](const Access& access) {
        runs = m_project.runs().list(filter, mostRunsOfCandidate, access);
        if (store.note(note))
            return;
        if (access.isStored())
            throw Failure(Failure::Kind::Offline, u"They are not stored. Open the candidate once while online."_s);
        store.setNote(note, u"yes"_s);
    });
    facts.areRunsKnown = facts.areRunsKnown && (isWhole || !path.isEmpty());
    return runs;
}

void FactGathering::listRuns()
{
    // Filtered lists lag. Whatever the unfiltered one shows is stored, and so is among the answers below.
    if (m_isJudged)
        fetch({}, u"The newest runs"_s, [&](const Access& access) { m_project.runs().list({}, 100, access); });
    const bool needsOthers =
        !facts.starts(Stage::Upload) || std::ranges::any_of(facts.workflows, &WorkflowFacts::isChosen);
    std::vector<Run> runs = list({.branch = facts.candidate.name, .sha = facts.candidate.sha});
    if (needsOthers) {
        std::ranges::copy(list({.sha = facts.candidate.sha}), std::back_inserter(runs));
        std::ranges::stable_sort(runs, std::greater(), &Run::createdAt);
    }
    assignRuns(facts, runs, {m_project.fullName(), m_project.repository(m_access).fullName});
    std::vector<WorkflowFacts*> started;
    for (WorkflowFacts& workflow : facts.workflows) {
        if (workflow.run)
            started.push_back(&workflow);
    }
    runInParallel(started.size(), [&](std::size_t position) { readJobs(*started[position]); });
}

void FactGathering::readJobs(WorkflowFacts& workflow)
{
    fetch(workflow.path, u"The jobs"_s, [&](const Access& access) {
        // A list can lag behind a re-run, which only the run itself shows for certain.
        ProjectRuns& runs = m_project.runs();
        const RunWithJobs run =
            m_isJudged ? runs.load(workflow.run->id, {}, access) : runs.withJobs(*workflow.run, access);
        workflow.run = run.run;
        const auto bindTo = [&](const Plan& plan) {
            workflow.jobs = std::make_shared<BoundRun>(bindRun(plan, run.run, run.jobs, Binding::RowsOnly));
        };
        if (ranAsPlanned(workflow))
            return bindTo(*workflow.plan);
        RunPlan plan = runs.plan(run, access);
        const Result<bool> mayImprove = attempt([&] {
            return canOpenMore(*plan.plan,
                               m_project.files().calleeReaderAt(run.run.sha, access, run.run.referencedWorkflows));
        });
        if (mayImprove && *mayImprove)
            plan = runs.plan(run, access);
        bindTo(*plan.plan);
        if (!mayImprove)
            throw Failure(mayImprove.failure());
        // A run of this repository's own workflow proves that its file exists.
        const bool mustHaveFile = m_isJudged && workflow.path.startsWith(u".github/");
        if (plan.failure && (mustHaveFile || plan.failure->kind != Failure::Kind::NotFound))
            throw Failure(*plan.failure);
    });
}

void FactGathering::followChains()
{
    QSet<QString> asked;
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (WorkflowFacts& follower : facts.workflows) {
            const WorkflowFacts* upstream = facts.find(follower.chainedFrom);
            const auto window =
                upstream && !asked.contains(follower.path) ? chainWindow(follower, *upstream) : std::nullopt;
            if (!window)
                continue;
            asked.insert(follower.path);
            const RunFilter filter{
                .event = u"workflow_run"_s, .createdFrom = window->first, .createdUntil = window->second};
            follower.run = matchChainedRun(follower.path, *window, list(filter, follower.path));
            if (follower.run) {
                readJobs(follower);
                hasGrown = true;
            }
        }
    }
}

void FactGathering::readArtifacts()
{
    for (WorkflowFacts& workflow : facts.workflows) {
        const auto read = [&](const Access& access) {
            workflow.artifacts = m_project.remote().artifacts(workflow.run->id, access);
        };
        if (workflow.run && m_isJudged)
            fetch(workflow.path, u"The artifacts"_s, read);
        else if (workflow.run)
            attempt([&] { read(m_access); });
    }
}

/// These only explain a verdict, so one that cannot be fetched is no gap.
void FactGathering::readObstacles()
{
    Remote& remote = m_project.remote();
    bool lacksRun = false;
    for (WorkflowFacts& workflow : facts.workflows) {
        lacksRun = lacksRun || (workflow.isExpected() && !workflow.run);
        const auto waits = [](const BoundRow& row) { return row.job.status() == Status::Waiting; };
        if (workflow.jobs && std::ranges::any_of(workflow.jobs->rows, waits))
            attempt([&] { workflow.approvals = remote.pendingDeployments(workflow.run->id, m_access); });
    }
    if (!lacksRun)
        return;
    attempt([&] {
        for (const ListedWorkflow& listed : remote.workflows(m_access)) {
            if (facts.find(listed.path))
                facts.workflows[listed.path].isDisabled = listed.isDisabled();
        }
    });
    if (facts.commitMessage.isEmpty())
        attempt([&] { facts.commitMessage = remote.commit(facts.candidate.sha, m_access).message; });
}

} // namespace

CandidateFacts gatherFacts(Project& project, const ReleaseCandidate& candidate, const QSet<QString>& chosen,
                           FactDepth depth, const Access& access)
{
    FactGathering gathering(project, candidate, depth == FactDepth::Everything, access);
    gathering.readFiles(chosen);
    gathering.listRuns();
    gathering.followChains();
    if (depth >= FactDepth::Artifacts)
        gathering.readArtifacts();
    if (depth == FactDepth::Everything)
        gathering.readObstacles();
    throwIfStopped(access.stop);
    return std::move(gathering.facts);
}

} // namespace signalbox
