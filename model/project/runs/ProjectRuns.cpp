#include "model/project/runs/ProjectRuns.h"

#include "model/base/Text.h"
#include "model/project/Project.h"
#include "model/store/LogCache.h"

#include <algorithm>
#include <atomic>

namespace signalbox {
namespace {

using JobsState = RepositoryStore::JobsState;

Failure notStored(const QString& what)
{
    return {Failure::Kind::Offline, u"%1 is not stored. Open it once while online."_s.arg(what)};
}

/// Runs `fetch`; if GitHub no longer has the thing, a stored one will do.
template <typename Fetch>
void fetchUnlessDeleted(bool isStored, Fetch fetch)
{
    const auto outcome = attempt(fetch);
    if (!outcome && !(isStored && outcome.failure().kind == Failure::Kind::NotFound))
        throw Failure(outcome.failure());
}

QString whyNoLog(const Job& job)
{
    if (job.isOtherCheck())
        return u"“%1” is a check that an action attached to the run, and has no log."_s.arg(job.name);
    if (job.status() == Status::Skipped)
        return u"“%1” was skipped, so it has no log."_s.arg(job.name);
    if (!hasEnded(job.status()))
        return u"“%1” has not ended. GitHub hands out its log when it does."_s.arg(job.name);
    if (job.runnerName.isEmpty() && job.steps.empty())
        return u"No runner took “%1”, so it has no log."_s.arg(job.name);
    return u"GitHub has no log of “%1”. A runner that loses contact leaves none."_s.arg(job.name);
}

/// Rows can lag behind their run's end, and some never catch up.
bool rowsLag(const Run& run, const std::vector<Job>& jobs, Time now)
{
    const auto explainsOutcome = [&](const Job& job) {
        return job.attempt == run.attempt && (run.status() != Status::Failed || job.status() == Status::Failed);
    };
    const bool mustHaveJobs = run.conclusionText == u"success" || run.conclusionText == u"failure";
    return run.isCompleted() && now - run.updatedAt < std::chrono::minutes(10)
        && ((mustHaveJobs && std::ranges::none_of(jobs, explainsOutcome))
            || !std::ranges::all_of(jobs, hasEnded, &Job::status));
}

/// No run passes without a job, however long ago it was: such a list is one of GitHub's lapses.
bool rowsAreLost(const Run& run, const std::vector<Job>& jobs)
{
    return run.status() == Status::Passed && std::ranges::count(jobs, run.attempt, &Job::attempt) == 0;
}

/// How many of the run's rows have no place in the plan.
qsizetype misfitsOf(const RunPlan& plan, const RunWithJobs& run)
{
    return std::ranges::count(bindRun(*plan.plan, run.run, run.jobs, Binding::RowsOnly).rows, BoundRow::Fit::Unmatched,
                              &BoundRow::fit);
}

bool callsLocally(const Workflow& workflow, const QString& path)
{
    return std::ranges::any_of(workflow.jobs, [&](const JobDefinition& job) {
        return job.callee && job.callee->isLocal() && job.callee->path == path;
    });
}

} // namespace

bool isFetchFailure(const Result<WorkflowPtr>& file)
{
    return !file && file.failure().kind != Failure::Kind::NotFound && file.failure().kind != Failure::Kind::BadInput;
}

RunActivity activityOf(const RunWithJobs& run, Time seenAt, Time now)
{
    const bool hasJustChanged = now - seenAt < std::chrono::minutes(1);
    if (run.run.isCompleted())
        return hasJustChanged && rowsLag(run.run, run.jobs, now) ? RunActivity::Busy : RunActivity::Over;
    Time lastChange = run.run.updatedAt;
    bool anyGoesOn = false;
    bool anyWaits = run.run.status() == Status::Waiting;
    for (const Job& job : run.jobs) {
        lastChange = std::max(lastChange, job.completedAt.value_or(lastChange));
        anyGoesOn |= job.status() == Status::Running || job.status() == Status::Queued;
        anyWaits |= job.status() == Status::Waiting;
    }
    if (anyGoesOn || hasJustChanged || now - lastChange < std::chrono::minutes(10))
        return RunActivity::Busy;
    return anyWaits || now - lastChange < std::chrono::days(2) ? RunActivity::Idle : RunActivity::Over;
}

ProjectRuns::ProjectRuns(Project& project)
    : m_project(project)
    , m_plans(64)
{
}

std::vector<Run> ProjectRuns::list(const RunFilter& filter, int most, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    if (m_project.allowed(access).isStored())
        return store.runs(filter, most);

    QSet<qint64> listed;
    const auto keep = [&](const std::vector<Run>& page) {
        store.putRuns(page);
        for (const Run& run : page)
            listed.insert(raw(run.id));
        return listed.size() < most;
    };
    m_project.remote().runs(filter, std::min(most, Remote::largestPage), keep, access);

    // An unfinished run that has dropped out of the list has ended, or been deleted: only asking for it tells.
    constexpr int mostStragglers = 5;
    int asked = 0;
    for (const Run& run : store.runs(filter, most)) {
        const bool isRecent = m_project.now() - run.updatedAt < std::chrono::days(7);
        if (!run.isCompleted() && isRecent && !listed.contains(raw(run.id)) && asked++ < mostStragglers)
            fetchUnlessDeleted(true, [&] { store.putRuns({m_project.remote().run(run.id, {}, access)}); });
    }
    return store.runs(filter, most);
}

std::vector<Job> ProjectRuns::fetchJobs(const Run& latest, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    const bool hasEarlierAttempts = latest.attempt == 1 || store.jobsState(latest) != JobsState::Missing;
    // The list of one attempt can be asked for conditionally, which pays while it is being watched.
    const bool oneAttempt = hasEarlierAttempts && !latest.isCompleted();
    const std::vector<Job> fetched =
        m_project.remote().jobs(latest.id, oneAttempt ? std::optional(latest.attempt) : std::nullopt, access);
    return store.putJobs(latest, fetched, !rowsLag(latest, fetched, m_project.now()) && !rowsAreLost(latest, fetched));
}

RunWithJobs ProjectRuns::withJobs(const Run& listed, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    const Run latest = store.run(listed.id).value_or(listed);
    const bool isFinal = latest.isCompleted() && store.jobsState(latest) == JobsState::Current;
    std::optional<std::vector<Job>> jobs = store.jobs(listed.id);
    if ((!isFinal || !jobs) && !m_project.allowed(access).isStored())
        fetchUnlessDeleted(jobs.has_value(), [&] { jobs = fetchJobs(latest, access); });
    if (!jobs)
        throw notStored(u"The job list of run %1"_s.arg(raw(listed.id)));
    return {listed, std::max(latest.attempt, listed.attempt), std::move(*jobs)};
}

RunWithJobs ProjectRuns::load(RunId id, std::optional<int> attempt, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    const bool mayAsk = !m_project.allowed(access).isStored();
    std::optional<Run> wanted;
    const auto refresh = [&](std::optional<int> which) {
        fetchUnlessDeleted(store.run(id, which).has_value(), [&] {
            wanted = m_project.remote().run(id, which, access);
            store.putRuns({*wanted});
        });
    };
    if (mayAsk)
        refresh({});
    const std::optional<Run> latest = store.run(id);
    if (!latest)
        throw notStored(u"Run %1"_s.arg(raw(id)));
    if (attempt > latest->attempt) {
        throw Failure(Failure::Kind::BadInput,
                      u"Run %1 has only %2."_s.arg(raw(id)).arg(counted(latest->attempt, u"attempt"_s)));
    }
    if (mayAsk && !store.run(id, attempt))
        refresh(attempt);
    if (std::optional<Run> stored = store.run(id, attempt))
        wanted = std::move(stored);
    if (!wanted)
        throw notStored(u"Attempt %1 of run %2"_s.arg(*attempt).arg(raw(id)));
    return withJobs(*wanted, access);
}

WorkflowPtr ProjectRuns::fileOf(FileSource source, const Run& run, QString& ref, const Access& access)
{
    WorkflowFiles& files = m_project.files();
    if (source == FileSource::DefaultBranchThen) {
        ref = m_project.remote().defaultBranchAt(run.createdAt, access);
        return files.at(ref, run.path, access);
    }
    if (const qsizetype folder = run.path.indexOf(u'/' + workflowsFolder); folder > 0) {
        // A workflow that the organisation requires lies in another repository.
        const FileKey key{run.path.mid(folder + 1), run.path.left(folder), u"HEAD"_s};
        if (!sameIgnoringCase(key.repository, m_project.fullName())) {
            const Result<WorkflowPtr> file = files.calleeReaderAt(ref, access, run.referencedWorkflows)(key);
            return file ? *file : throw Failure(file.failure());
        }
        return files.at(ref, key.path, access);
    }

    // A pull request runs the files of its merge commit or its base. A `./` call gives that commit away.
    const QString ownPrefix = m_project.repository(access).fullName + u'/';
    for (const ReferencedWorkflow& used : run.referencedWorkflows) {
        if (!run.event.startsWith(u"pull_request") || !used.path.startsWith(ownPrefix, Qt::CaseInsensitive))
            continue;
        const Result<WorkflowPtr> file = attempt([&] { return files.at(used.sha, run.path, access); });
        if (!file && file.failure().kind != Failure::Kind::NotFound)
            throw Failure(file.failure());
        if (file && callsLocally(**file, used.path.mid(ownPrefix.size()).section(u'@', 0, 0))) {
            ref = used.sha;
            return *file;
        }
    }
    if (run.event == u"pull_request_target")
        ref.clear();
    return files.at(ref, run.path, access);
}

RunPlan ProjectRuns::plan(const RunWithJobs& run, const Access& access)
{
    RunPlan own = planFrom(FileSource::Run, run.run, access);
    // A pull request runs its head merged with its base, and the API names neither that commit nor the base's. Where
    // the jobs show that the head's file is not the one that ran, the change has most likely come from the base.
    const bool isAbsent = own.failure && own.failure->kind == Failure::Kind::NotFound;
    if (!run.run.event.startsWith(u"pull_request") || (!own.plan->workflow && !isAbsent))
        return own;
    const qsizetype misfits = misfitsOf(own, run);
    if (misfits == 0)
        return own;
    RunPlan base = planFrom(FileSource::DefaultBranchThen, run.run, access);
    return !base.failure && misfitsOf(base, run) < misfits ? base : own;
}

RunPlan ProjectRuns::planFrom(FileSource source, const Run& run, const Access& access)
{
    static const PlanPtr noPlan = std::make_shared<Plan>();
    if (!run.path.contains(workflowsFolder))
        return {noPlan, {}};
    const QString key = u"%1 %2 %3"_s.arg(raw(run.id)).arg(run.attempt).arg(raw(source));
    std::unique_lock lock(m_mutex);
    if (const PlanPtr* known = m_plans.object(key))
        return {*known, {}};
    lock.unlock();

    QString ref = run.sha;
    const Result<WorkflowPtr> file = attempt([&] { return fileOf(source, run, ref, access); });
    throwIfStopped(access.stop);
    if (!file)
        return {noPlan, file.failure()};

    const CalleeReader readCallee = m_project.files().calleeReaderAt(ref, access, run.referencedWorkflows);
    std::atomic_bool mayImprove = false;
    const auto readAndNote = [&](const FileKey& callee) {
        Result<WorkflowPtr> read = readCallee(callee);
        if (isFetchFailure(read))
            mayImprove = true;
        return read;
    };
    const PlanPtr plan = std::make_shared<Plan>(
        makePlan(*file, readAndNote, planOptionsFor(run, m_project.repository(access).fullName)));
    throwIfStopped(access.stop);
    lock.lock();
    if (!mayImprove)
        m_plans.insert(key, new PlanPtr(plan));
    return {plan, {}};
}

BoundRunPtr ProjectRuns::bind(const RunWithJobs& run, const Access& access)
{
    return std::make_shared<BoundRun>(bindRun(*plan(run, access).plan, run.run, run.jobs));
}

Job ProjectRuns::job(JobId id, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    const std::optional<Job> stored = store.job(id);
    if (stored && (hasEnded(stored->status()) || m_project.allowed(access).isStored()))
        return *stored;
    const Job fetched = m_project.remote().job(id, access);
    // Only the other attempts tell whether it is a copy.
    if (fetched.attempt > 1 && attempt([&] { load(fetched.runId, {}, access); }))
        return store.job(id).value_or(fetched);
    return fetched;
}

QString ProjectRuns::logFile(const Job& job, const Access& access, const DownloadProgress& progress)
{
    if (job.isOtherCheck() || job.status() == Status::Skipped)
        throw Failure(Failure::Kind::NotFound, whyNoLog(job));
    const LogCache& cache = m_project.services().store->logs();
    const bool isWhole = hasEnded(job.status());
    // The stored name serves even while GitHub is away or the token is refused.
    const auto known = attempt([&] { return m_project.store(access.stored()); });
    const QString name = (known ? *known : m_project.store(access)).logName(job.originalId());
    QString path = cache.pathFor(isWhole ? name : name + u"-so-far"_s);
    if (isWhole && cache.use(path))
        return path;
    if (m_project.allowed(access).isStored())
        throw notStored(u"The log of “%1”"_s.arg(job.name));

    const auto outcome = attempt([&] { m_project.remote().downloadLog(job.originalId(), path, progress, access); });
    if (!outcome) {
        const Failure& failure = outcome.failure();
        throw Failure(failure.kind, failure.kind == Failure::Kind::NotFound ? whyNoLog(job) : failure.message);
    }
    cache.trimAround(path);
    return path;
}

std::vector<Annotation> ProjectRuns::annotations(const Job& job, const Access& access)
{
    Remote& remote = m_project.remote();
    // What was stored while the job ran, or as it ended, may be only a part.
    const RepositoryStore store = m_project.store(access);
    const QString finalNote = u"annotations/%1"_s.arg(raw(job.originalId()));
    if (store.note(finalNote))
        return remote.annotations(job.originalId(), access.stored());
    std::vector<Annotation> annotations = remote.annotations(job.originalId(), access);
    const bool longOver = hasEnded(job.status()) && job.completedAt < m_project.now() - std::chrono::minutes(1);
    if (longOver && !m_project.allowed(access).isStored())
        store.setNote(finalNote, u"final"_s);
    return annotations;
}

WorkflowHistoryPtr ProjectRuns::history(WorkflowId workflow, const Access& access)
{
    const RepositoryStore store = m_project.store(access);
    if (!m_project.allowed(access).isStored()) {
        const std::vector<Run> runs = list({.workflow = workflow}, WorkflowHistory::mostResults + 1, access);
        // A hundredth of the quota at most, which without a token is next to nothing.
        const std::optional<Quota> quota = m_project.remote().state().quota;
        int allowance = quota ? std::max(1, quota->remaining / 100) : std::ssize(runs);
        for (const Run& run : runs) {
            if (run.isCompleted() && store.jobsState(run) != JobsState::Current && allowance-- > 0)
                fetchUnlessDeleted(true, [&] { fetchJobs(run, access); });
        }
    }
    return std::make_shared<WorkflowHistory>(store.history(workflow));
}

} // namespace signalbox
