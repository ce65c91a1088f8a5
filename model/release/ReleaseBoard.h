#pragma once

#include "model/log/Cause.h"
#include "model/release/CandidateFacts.h"
#include "model/run/RunTimes.h"

#include <array>

namespace signalbox {

/// The first that applies holds.
enum class ReleaseVerdict { Blocked, Running, Incomplete, Unknown, Ready };
/// "blocked", "running", "incomplete", "unknown" or "ready".
QString releaseVerdictName(ReleaseVerdict verdict);

/// Something that the board says of a workflow, or of one of its jobs.
struct Finding {
    QString path;
    /// The workflow's title.
    QString workflow;
    /// A job, cell or artifact; empty for the whole workflow.
    QString name;
    /// A sentence, or empty.
    QString detail;
    std::optional<RunId> run;
    std::optional<JobId> job;
    /// PlanNode::path, for a job without a row of its own.
    QString node;
    /// The job's page on GitHub, or else the run's.
    QString url;
    bool isAdvisory = false;
    /// Names a blocker or a missing item of one candidate at one commit.
    QString waiverKey;
    /// The user's note, if it is waived.
    std::optional<QString> waiver;

    static Finding about(const WorkflowFacts& workflow, const QString& name = {}, const QString& detail = {});
    static Finding about(const WorkflowFacts& workflow, const Job& job, const QString& detail = {});

    /// "release-wheels › test (3.12)".
    QString title() const;
    bool counts() const { return !isAdvisory && !waiver; }
    bool operator==(const Finding&) const = default;
};

/// A failed or cancelled job, or a run that failed without one.
struct Blocker : Finding {
    Status status = Status::Failed;
    /// The first candidate of the unbroken series in which it has failed.
    ReleaseCandidate since;
    /// The uploads that wait for it or, if there are none, all jobs that do.
    QStringList holdsBack;
    QString runnerName;
    /// These two come later than the rest: see ReleaseLoader::explain.
    std::optional<Cause> cause;
    bool isOnSuspectRunner = false;

    bool operator==(const Blocker&) const = default;
};

struct StageCount {
    int passed = 0;
    int failed = 0;
    int active = 0;
    /// Without the jobs that conditions leave out.
    int total = 0;

    void add(Status status);
    bool operator==(const StageCount&) const = default;
};

/// How a workflow fared for one candidate.
struct WorkflowOutcome {
    enum class State { NotExpected, Unknown, Missing, Running, Success, Failure };

    State state = State::NotExpected;
    std::optional<RunId> run;

    bool operator==(const WorkflowOutcome&) const = default;
};
/// "not expected", "unknown", "missing", "running", "success" or "failure".
QString outcomeName(WorkflowOutcome::State state);

struct BoardWorkflow {
    static constexpr std::array stages{Stage::Build, Stage::Test, Stage::Upload};

    QString path;
    QString title;
    QString url;
    /// One for each of ReleaseBoard::columns.
    std::vector<WorkflowOutcome> outcomes;
    /// Why it has no jobs to show.
    QString remark;
    std::array<StageCount, stages.size()> progress;
    int artifactCount = 0;
    qint64 artifactBytes = 0;
    bool isAdvisory = false;
    bool isChosen = false;
    /// Its run is matched to the candidate by time alone.
    bool isPresumed = false;

    const WorkflowOutcome& outcome() const { return outcomes.back(); }
    bool operator==(const BoardWorkflow&) const = default;
};

/// Whether a candidate can ship, and why.
struct ReleaseBoard {
    ReleaseCandidate candidate;
    std::optional<ReleaseCandidate> previous;
    ReleaseVerdict verdict = ReleaseVerdict::Unknown;
    /// The candidates that it is compared with, oldest first, and then itself.
    ReleaseCandidates columns;
    /// Those that it should start or did start, by path.
    std::vector<BoardWorkflow> workflows;
    StageCount jobs;
    std::optional<Time> startedAt;

    std::vector<Blocker> blockers;
    /// Expected, and never ran.
    std::vector<Finding> missing;
    /// What could not be fetched or told.
    std::vector<Finding> doubts;
    std::vector<Finding> fixed;
    std::vector<Finding> passedOnRerun;
    std::vector<Finding> approvals;
    /// Worth a look, but no part of the verdict.
    std::vector<Finding> notes;
    /// Other runs on its commit, which the user may choose to count.
    std::vector<Finding> offers;

    /// These come later than the rest: see ReleaseLoader::explain.
    std::vector<Commit> commits;
    std::optional<int> commitCount;
    std::optional<TimeLeft> timeLeft;

    /// GitHub was not asked.
    bool isFromStore = false;
    /// The first thing that the verdict needs and that could not be fetched.
    std::optional<Failure> fetchFailure;
    CandidateFactsPtr facts;

    int runningCount() const;
    /// Blockers that count first, then the largest groups.
    std::vector<std::vector<Blocker>> blockersByCause() const;
};

/// How many of the findings count for the verdict.
template <typename Findings>
int countingOf(const Findings& findings)
{
    return static_cast<int>(std::ranges::count_if(findings, &Finding::counts));
}

} // namespace signalbox
