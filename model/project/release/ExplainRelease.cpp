#include "model/base/Text.h"
#include "model/project/fleet/LoadFleet.h"
#include "model/project/release/ReleaseLoader.h"
#include "model/project/runs/JobLogs.h"
#include "model/release/RunReading.h"
#include "model/run/RunTimes.h"
#include "model/workflow/Evaluate.h"

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

/// Each costs a request or two, and a log can be hundreds of megabytes.
constexpr int mostLogsRead = 25;
constexpr int mostAnnotationsRead = 30;

QString comparisonKey(const ReleaseBoard& board)
{
    return board.previous ? board.previous->sha + board.candidate.sha : QString();
}

/// GitHub lists a step that failed under `continue-on-error` as passed. Only an annotation remains of it.
bool mayHideFailure(const BoundRun& run, const BoundRow& row)
{
    const JobDefinition* job = row.node ? run.plan->nodes[*row.node].job : nullptr;
    return job && row.job.status() == Status::Passed && std::ranges::any_of(job->steps, [](const StepDefinition& step) {
               const YamlNode* setting = childOf(step.node, u"continue-on-error");
               return setting && setting->text != u"false";
           });
}

/// Uploads first, since a hidden failure there is a release that did not happen.
std::vector<const Job*> jobsThatMayHideFailures(const CandidateFacts& facts)
{
    std::vector<const Job*> jobs;
    for (const Stage stage : {Stage::Upload, Stage::Build, Stage::Test, Stage::Prepare, Stage::Other}) {
        for (const WorkflowFacts& workflow : facts.workflows) {
            for (const BoundRow* row : jobRows(workflow)) {
                if (workflow.jobs->stageOf(*row) == stage && mayHideFailure(*workflow.jobs, *row))
                    jobs.push_back(&row->job);
            }
        }
    }
    return jobs;
}

const Job* failedJob(const ReleaseBoard& board, const Blocker& blocker)
{
    return blocker.job ? &board.facts->find(blocker.path)->jobs->findRow(*blocker.job)->job : nullptr;
}

} // namespace

ReleaseLoader::Explanations ReleaseLoader::explanations()
{
    const std::scoped_lock lock(m_mutex);
    return m_explanations;
}

void ReleaseLoader::learnCause(const Job& job, const Access& access)
{
    const Result<std::optional<Cause>> cause = attempt([&] { return causeOfJob(*m_project, job, access); });
    throwIfStopped(access.stop);
    if (!cause)
        return;
    // A log can lag behind its job's end.
    const bool logMayCome = m_project->allowed(access).isStored() || m_project->remote().state().trouble
        || job.completedAt > m_project->now() - 2min;
    const std::scoped_lock lock(m_mutex);
    m_explanations.causes.insert(job.originalId(), *cause);
    if (logMayCome && (!*cause || (*cause)->line == 0))
        m_explanations.awaitedLogs.insert(job.originalId());
    else
        m_explanations.awaitedLogs.remove(job.originalId());
}

ReleaseBoard ReleaseLoader::explain(ReleaseBoard board, const Access& access)
{
    const Explanations known = explanations();
    // Fetches one, and keeps it at once: the next poll may cut this work short.
    const auto learn = [&](auto Explanations::*table, const auto& key, const auto& fetch) {
        if ((known.*table).contains(key))
            return;
        const auto value = attempt(fetch);
        throwIfStopped(access.stop);
        const std::scoped_lock lock(m_mutex);
        if (value)
            (m_explanations.*table).insert(key, *value);
    };

    std::vector<const Job*> failed;
    for (const Status status : {Status::Failed, Status::Cancelled}) {
        for (const Blocker& blocker : board.blockers) {
            if (blocker.status == status && blocker.job && std::ssize(failed) < mostLogsRead)
                failed.push_back(failedJob(board, blocker));
        }
    }
    for (const Job* job : failed) {
        if (!known.causes.contains(job->originalId()) || known.awaitedLogs.contains(job->originalId()))
            learnCause(*job, access);
    }
    if (board.previous) {
        learn(&Explanations::comparisons, comparisonKey(board),
              [&] { return m_project->remote().compare(board.previous->sha, board.candidate.sha, access); });
    }
    std::vector<const Job*> doubtful = jobsThatMayHideFailures(*board.facts);
    doubtful.resize(std::min(std::ssize(doubtful), std::ptrdiff_t(mostAnnotationsRead)));
    for (const Job* job : doubtful) {
        learn(&Explanations::hiddenFailures, job->originalId(), [&] {
            const std::vector<Annotation> annotations = m_project->runs().annotations(*job, access);
            const auto failure = std::ranges::find(annotations, u"failure"_s, &Annotation::level);
            return failure == annotations.end() ? QString() : failure->message;
        });
    }
    for (const WorkflowFacts& workflow : board.facts->workflows) {
        if (workflow.run && !workflow.run->isCompleted()) {
            const WorkflowId id = workflow.run->workflowId;
            learn(&Explanations::histories, id, [&] { return m_project->runs().history(id, access.stored()); });
        }
    }
    if (const auto suspects =
            attempt([&] { return failed.empty() ? known.suspects : storedSuspects(*m_project, access); })) {
        const std::scoped_lock lock(m_mutex);
        m_explanations.suspects = *suspects;
    }
    applyExplanations(board);
    return board;
}

void ReleaseLoader::applyExplanations(ReleaseBoard& board)
{
    const Explanations known = explanations();
    for (Blocker& blocker : board.blockers) {
        if (const Job* job = failedJob(board, blocker)) {
            blocker.cause = known.causes.value(job->originalId());
            blocker.isOnSuspectRunner = known.suspects.blames(*job).has_value();
        }
    }
    if (const auto comparison = known.comparisons.find(comparisonKey(board)); comparison != known.comparisons.end()) {
        board.commitCount = comparison->totalCommits;
        board.commits.assign(comparison->commits.rbegin(), comparison->commits.rend());
    }
    TimeLeft longest;
    for (const WorkflowFacts& workflow : board.facts->workflows) {
        for (const BoundRow* row : jobRows(workflow)) {
            const QString message = known.hiddenFailures.value(row->job.originalId());
            if (!message.isEmpty() && std::ranges::count(board.notes, row->job.id, &Finding::job) == 0)
                board.notes.push_back(
                    Finding::about(workflow, row->job, u"A step failed, which continue-on-error hides: "_s + message));
        }
        const WorkflowHistoryPtr history = workflow.jobs ? known.histories.value(workflow.run->workflowId) : nullptr;
        if (!workflow.run || workflow.run->isCompleted())
            continue;
        const auto left = history ? estimateTimeLeft(*workflow.jobs, *history, m_project->now()) : std::nullopt;
        longest.duration = std::max(longest.duration, left ? left->duration : 0s);
        longest.isLowerBound = longest.isLowerBound || !left || left->isLowerBound;
    }
    board.timeLeft = longest.duration > 0s ? std::optional(longest) : std::nullopt;
}

} // namespace signalbox
