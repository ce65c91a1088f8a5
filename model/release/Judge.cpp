#include "model/release/Judge.h"

#include "model/base/Text.h"
#include "model/release/RunReading.h"

#include <algorithm>
#include <set>

namespace signalbox {

namespace {

using State = WorkflowOutcome::State;

State stateOfRun(const Run& run)
{
    const Status status = run.status();
    if (!hasEnded(status) || !run.isCompleted())
        return State::Running;
    if (status == Status::Neutral)
        return State::Unknown;
    return status == Status::Failed || status == Status::Cancelled ? State::Failure : State::Success;
}

WorkflowOutcome outcomeFor(const CandidateFacts& facts, const QString& path, const EarlierFacts& earlier)
{
    const WorkflowFacts* workflow = facts.find(path);
    if (workflow && workflow->run)
        return {stateOfRun(*workflow->run), workflow->run->id};
    if (!workflow || !whyMissing(*workflow, facts, earlier))
        return {};
    const bool hasGap = !facts.areRunsKnown || std::ranges::count(facts.gaps, path, &FactGap::path) > 0;
    return {hasGap ? State::Unknown : State::Missing};
}

/// The masked names of its jobs that block; an empty one stands for a run that failed without any.
QSet<QString> blockingNames(const CandidateFacts& facts, const QString& path)
{
    QSet<QString> names;
    const WorkflowFacts* workflow = facts.find(path);
    if (!workflow || !workflow->run)
        return names;
    for (const BoundRow* row : jobRows(*workflow)) {
        if (blocks(*workflow->jobs, *row))
            names.insert(facts.candidate.masked(row->job.name));
    }
    if (names.isEmpty() && stateOfRun(*workflow->run) == State::Failure)
        names.insert({});
    return names;
}

QStringList namesHeldBack(const BoundRun& run, const QSet<NodeId>& dependants)
{
    QStringList uploads;
    QStringList all;
    for (const NodeId node : std::set(dependants.begin(), dependants.end())) {
        const PlanNode& job = run.plan->nodes[node];
        const bool waits = std::ranges::any_of(job.instances, [&](InstanceId instance) {
            return run.statusOf(instance) == Status::Skipped || run.statusOf(instance) == Status::Pending;
        });
        if (waits)
            (job.stage == Stage::Upload ? uploads : all) << nodeTitle(*run.plan, node);
    }
    return uploads.isEmpty() ? all : uploads;
}

/// Where no job has a stage to itself, the steps of the other jobs tell how it stands.
StageCount countSteps(const BoundRun& run, Stage stage)
{
    StageCount count;
    for (const InstanceId instance : run.plan->instances.ids()) {
        const JobDefinition* job = run.plan->nodes[run.plan->instances[instance].node].job;
        if (!job || run.statusOf(instance) == Status::Skipped)
            continue;
        const auto step = std::ranges::find_if(job->steps, [&](const StepDefinition& each) {
            return !each.uses.startsWith(u"actions/") && stageOf(each) == stage;
        });
        if (step == job->steps.end())
            continue;
        Status status = Status::Pending;
        if (const BoundRow* row = run.rowOf(instance)) {
            const auto played = std::ranges::find(row->job.steps, step->title, &Step::name);
            status = played == row->job.steps.end() ? row->job.status() : played->status;
        }
        count.add(status);
    }
    return count;
}

class Judge {
public:
    Judge(const CandidateFactsPtr& facts, const EarlierFacts& earlier, const ReleaseChoices& choices,
          const std::optional<Patience>& patience)
        : m_facts(*facts)
        , m_earlier(earlier)
        , m_choices(choices)
        , m_patience(patience)
        , m_board{.candidate = facts->candidate, .startedAt = facts->startedAt(), .facts = facts}
    {
    }

    ReleaseBoard judge();

private:
    template <typename Item>
    void add(std::vector<Item>& list, Item item) const
    {
        item.isAdvisory = m_choices.advisory.contains(item.path);
        list.push_back(std::move(item));
    }
    /// Adds a blocker or a missing item, which are what the user can waive.
    template <typename Item>
    void addWaivable(std::vector<Item>& list, Item item) const
    {
        // Waiving that something never ran does not excuse its failing later.
        const QString kind = std::is_same_v<Item, Blocker> ? u"blocker"_s : u"missing"_s;
        item.waiverKey =
            QStringList{kind, m_facts.candidate.name, m_facts.candidate.sha, item.path, item.name}.join(u'\n');
        const auto waiver = m_choices.waivers.find(item.waiverKey);
        if (waiver != m_choices.waivers.end())
            item.waiver = *waiver;
        add(list, std::move(item));
    }

    std::size_t comparedCount() const;
    bool isAwaited(const WorkflowFacts& workflow) const;
    void addWorkflow(const WorkflowFacts& workflow);
    HeldBack findBlockers(const WorkflowFacts& workflow);
    void readRows(const WorkflowFacts& workflow);
    void countJobs(const WorkflowFacts& workflow, BoardWorkflow& line);
    void findApprovals(const WorkflowFacts& workflow);
    void offerOtherRuns();
    void findDoubts();
    ReleaseVerdict verdict() const;

    const CandidateFacts& m_facts;
    const EarlierFacts& m_earlier;
    const ReleaseChoices& m_choices;
    std::optional<Patience> m_patience;
    ReleaseBoard m_board;
    bool m_hasShipped = false;
};

/// How many of the earlier candidates get a column: those that it is held to, and at least the previous one.
std::size_t Judge::comparedCount() const
{
    const auto held = std::ranges::count_if(
        m_earlier, [&](const CandidateFactsPtr& other) { return isHeldTo(m_facts.candidate, other->candidate); });
    return std::min(std::max(static_cast<std::size_t>(held), std::size_t(1)), m_earlier.size());
}

bool Judge::isAwaited(const WorkflowFacts& workflow) const
{
    const WorkflowFacts* upstream = m_facts.find(workflow.chainedFrom);
    if (upstream && !upstream->endedAt())
        return upstream->run || isAwaited(*upstream);
    if (!m_patience || !workflow.isExpected() || !obstacleTo(workflow, m_facts).isEmpty())
        return false;
    const std::optional<Time> due = upstream ? upstream->endedAt()
        : m_board.startedAt                  ? m_board.startedAt
                                             : m_patience->watchedSince;
    return due && m_patience->now < *due + runAppearsWithin;
}

void Judge::addWorkflow(const WorkflowFacts& workflow)
{
    WorkflowOutcome outcome = outcomeFor(m_facts, workflow.path, m_earlier);
    if (outcome.state == State::NotExpected)
        return;
    BoardWorkflow line{.path = workflow.path,
                       .title = workflow.title(),
                       .url = workflow.run ? workflow.run->url : QString(),
                       .isAdvisory = m_choices.advisory.contains(workflow.path),
                       .isChosen = workflow.isChosen,
                       .isPresumed = workflow.run && !workflow.chainedFrom.isEmpty()};
    if (outcome.state == State::Missing && isAwaited(workflow)) {
        outcome.state = State::Running;
        line.remark = u"Its run is yet to appear."_s;
    } else if (outcome.state == State::Missing) {
        line.remark = *whyMissing(workflow, m_facts, m_earlier);
        addWaivable(m_board.missing, Finding::about(workflow, QString(), line.remark));
    } else if (!workflow.jobs) {
        line.remark = workflow.run ? u"Its jobs could not be fetched."_s : u"Its runs could not be fetched."_s;
    }
    for (auto other = m_earlier.begin() + static_cast<std::ptrdiff_t>(comparedCount()); other != m_earlier.begin();
         --other)
        line.outcomes.push_back(outcomeFor(**(other - 1), workflow.path, {other, m_earlier.end()}));
    line.outcomes.push_back(outcome);

    const HeldBack heldBack = findBlockers(workflow);
    if (workflow.jobs) {
        readRows(workflow);
        countJobs(workflow, line);
        findApprovals(workflow);
    }
    if (outcome.state != State::Running && !jobRows(workflow).empty()) {
        const Absences absences = absencesInRun(workflow, m_facts, m_earlier, heldBack);
        for (const Finding& finding : absences.missing)
            addWaivable(m_board.missing, finding);
        for (const Finding& finding : absences.notes)
            add(m_board.notes, finding);
    } else if (workflow.jobs && outcome.state == State::Success) {
        add(m_board.doubts, Finding::about(workflow, QString(), u"Its run has ended, but GitHub lists no jobs."_s));
    }
    if (workflow.run && outcome.state == State::Unknown)
        add(m_board.doubts,
            Finding::about(workflow, QString(), u"Its run ended as “%1”."_s.arg(workflow.run->conclusionText)));
    m_board.workflows.push_back(std::move(line));
}

HeldBack Judge::findBlockers(const WorkflowFacts& workflow)
{
    std::vector<QSet<QString>> before;
    for (const CandidateFactsPtr& other : m_earlier)
        before.push_back(blockingNames(*other, workflow.path));
    const auto addBlocker = [&](Blocker blocker) {
        blocker.since = m_facts.candidate;
        const QString name = m_facts.candidate.masked(blocker.name);
        for (std::size_t back = 0; back < before.size() && before[back].contains(name); ++back)
            blocker.since = m_earlier[back]->candidate;
        addWaivable(m_board.blockers, std::move(blocker));
    };

    HeldBack heldBack;
    std::optional<Dependants> waiting;
    for (const BoundRow* row : jobRows(workflow)) {
        if (!blocks(*workflow.jobs, *row))
            continue;
        if (!waiting)
            waiting.emplace(*workflow.jobs->plan);
        const QSet<NodeId> dependants = waiting->of(*row);
        addBlocker({Finding::about(workflow, row->job),
                    row->job.status(),
                    {},
                    namesHeldBack(*workflow.jobs, dependants),
                    row->job.runnerName});
        (m_board.blockers.back().waiver ? heldBack.byWaived : heldBack.byBlockers) += dependants;
    }
    if (!waiting && workflow.run && stateOfRun(*workflow.run) == State::Failure) {
        const QString detail = u"Its run ended as “%1”, though no job did. %2"_s.arg(
            workflow.run->conclusionText, obstacleTo({.file = workflow.file, .plan = workflow.plan}, {}));
        addBlocker({Finding::about(workflow, QString(), workflow.jobs ? detail.trimmed() : QString()),
                    workflow.run->status()});
    }
    if (!before.empty()) {
        const QSet<QString> stillBlocking = blockingNames(m_facts, workflow.path);
        for (const BoundRow* row : jobRows(workflow)) {
            const QString name = m_facts.candidate.masked(row->job.name);
            if (row->job.status() == Status::Passed && before.front().contains(name) && !stillBlocking.contains(name))
                add(m_board.fixed, Finding::about(workflow, row->job));
        }
    }
    return heldBack;
}

void Judge::readRows(const WorkflowFacts& workflow)
{
    const BoundRun& run = *workflow.jobs;
    for (const BoundRow& row : run.rows) {
        const Job& job = row.job;
        const Status status = job.status();
        const auto failedStep = std::ranges::find(job.steps, Status::Failed, &Step::status);
        if (row.fit == BoundRow::Fit::OtherCheck) {
            if (status == Status::Failed)
                add(m_board.notes,
                    Finding::about(workflow, job, u"This check failed. It is no job, so it does not block."_s));
        } else if (status == Status::Failed && !blocks(run, row)) {
            add(m_board.notes, Finding::about(workflow, job, u"It failed, which continue-on-error hides."_s));
        } else if (status == Status::Neutral || (!hasEnded(status) && stateOfRun(run.run) != State::Running)) {
            const QString word = job.conclusionText.isEmpty() ? job.statusText : job.conclusionText;
            add(m_board.doubts,
                Finding::about(workflow, job, u"GitHub lists it as “%1”, which is no pass."_s.arg(word)));
        } else if (status == Status::Passed) {
            const Stage stage = run.stageOf(row);
            m_hasShipped |=
                (stage == Stage::Build || stage == Stage::Upload) && !m_choices.advisory.contains(workflow.path);
            if (row.passedOnRerun)
                add(m_board.passedOnRerun, Finding::about(workflow, job));
            if (failedStep != job.steps.end())
                add(m_board.notes,
                    Finding::about(workflow, job,
                                   u"Its step “%1” failed, which continue-on-error hides."_s.arg(failedStep->name)));
        }
    }
}

void Judge::countJobs(const WorkflowFacts& workflow, BoardWorkflow& line)
{
    const BoundRun& run = *workflow.jobs;
    for (const NodeId node : run.plan->nodes.ids()) {
        const PlanNode& job = run.plan->nodes[node];
        if (job.isOpenCall())
            continue;
        const auto* stage = std::ranges::find(BoardWorkflow::stages, job.stage);
        for (const InstanceId instance : job.instances) {
            const Status status = run.statusOf(instance);
            const BoundRow* row = run.rowOf(instance);
            const bool isRuledOut =
                (status == Status::Skipped || status == Status::Pending) && decisionFor(workflow, node).runs == false;
            if (isRuledOut || (row && row->fit == BoundRow::Fit::OtherCheck))
                continue;
            m_board.jobs.add(status);
            if (stage != BoardWorkflow::stages.end())
                line.progress.at(stage - BoardWorkflow::stages.begin()).add(status);
        }
    }
    for (std::size_t stage = 0; stage < line.progress.size(); ++stage) {
        if (line.progress.at(stage).total == 0)
            line.progress.at(stage) = countSteps(run, BoardWorkflow::stages.at(stage));
    }
    for (const Artifact& artifact : workflow.artifacts.value_or(std::vector<Artifact>())) {
        ++line.artifactCount;
        line.artifactBytes += artifact.bytes;
    }
}

void Judge::findApprovals(const WorkflowFacts& workflow)
{
    for (const PendingDeployment& approval : workflow.approvals) {
        const QString who = approval.reviewers.isEmpty() ? QString() : u" by "_s + listed(approval.reviewers);
        add(m_board.approvals, Finding::about(workflow, approval.environment, u"Waits for approval%1."_s.arg(who)));
    }
    if (workflow.approvals.empty() && workflow.run->status() == Status::Waiting)
        add(m_board.approvals, Finding::about(workflow, QString(), u"Waits for an approval or for its turn."_s));
    const Plan& plan = *workflow.jobs->plan;
    for (const NodeId node : plan.nodes.ids()) {
        const PlanNode& job = plan.nodes[node];
        if (job.isOpenCall() || workflow.jobs->statusOf(job.instances) != Status::Pending)
            continue;
        const QString& environment = plan.instances[job.instances.front()].environment;
        if (!environment.isEmpty() && decisionFor(workflow, node).runs != false) {
            add(m_board.approvals,
                Finding::about(workflow, nodeTitle(plan, node),
                               u"To come: it deploys to %1, which may need an approval."_s.arg(environment)));
            m_board.approvals.back().node = job.path;
        }
    }
}

/// Where the push uploads nothing, the release may be made by another run on its commit.
void Judge::offerOtherRuns()
{
    if (m_facts.starts(Stage::Upload))
        return;
    for (const Run& run : m_facts.otherRuns) {
        WorkflowFacts offered = *m_facts.find(run.path);
        offered.run = run;
        const bool uploads = offered.file && std::ranges::any_of(offered.file->jobs, [](const JobDefinition& job) {
                                 return stageOf(job) == Stage::Upload;
                             });
        if (!uploads && m_facts.startsRelease())
            continue;
        add(m_board.offers,
            Finding::about(offered, QString(), u"%1 on %2: %3"_s.arg(run.event, run.branch, statusName(run.status()))));
        if (uploads && run.event != u"schedule" && stateOfRun(run) != State::Success)
            add(m_board.doubts,
                Finding::about(offered, QString(),
                               u"It uploads from this commit and has not passed. Count it, or mark it as advisory."_s));
    }
}

void Judge::findDoubts()
{
    // Gaps of one kind, as in an outage, have one remedy, which is told once.
    QSet<Failure::Kind> told;
    const auto addGaps = [&](const CandidateFacts& facts) {
        for (const FactGap& gap : facts.gaps) {
            if (!m_board.fetchFailure)
                m_board.fetchFailure = gap.failure;
            const WorkflowFacts* workflow = facts.find(gap.path);
            QString detail = u"%1 of %2 could not be fetched."_s.arg(gap.what, facts.candidate.name);
            if (!told.contains(gap.failure.kind))
                detail += u' ' + gap.failure.message;
            told.insert(gap.failure.kind);
            add(m_board.doubts, workflow ? Finding::about(*workflow, QString(), detail) : Finding{.detail = detail});
        }
    };
    addGaps(m_facts);
    for (const CandidateFactsPtr& other : m_earlier) {
        if (isHeldTo(m_facts.candidate, other->candidate))
            addGaps(*other);
    }
    if (!m_hasShipped && verdict() == ReleaseVerdict::Ready)
        add(m_board.doubts,
            Finding{.detail = u"No build or upload job has passed for %1."_s.arg(m_facts.candidate.name)});
}

ReleaseVerdict Judge::verdict() const
{
    if (countingOf(m_board.blockers) > 0)
        return ReleaseVerdict::Blocked;
    if (m_board.runningCount() > 0)
        return ReleaseVerdict::Running;
    if (countingOf(m_board.missing) > 0)
        return ReleaseVerdict::Incomplete;
    return countingOf(m_board.doubts) > 0 ? ReleaseVerdict::Unknown : ReleaseVerdict::Ready;
}

ReleaseBoard Judge::judge()
{
    for (std::size_t back = comparedCount(); back > 0; --back)
        m_board.columns.push_back(m_earlier[back - 1]->candidate);
    m_board.columns.push_back(m_facts.candidate);
    if (!m_earlier.empty())
        m_board.previous = m_earlier.front()->candidate;

    for (const WorkflowFacts& workflow : m_facts.workflows)
        addWorkflow(workflow);
    if (m_facts.gaps.empty())
        std::ranges::copy(workflowsGone(m_facts, m_earlier), std::back_inserter(m_board.notes));
    offerOtherRuns();
    findDoubts();
    m_board.verdict = verdict();
    return m_board;
}

} // namespace

ReleaseBoard judgeRelease(const CandidateFactsPtr& facts, const EarlierFacts& earlier, const ReleaseChoices& choices,
                          const std::optional<Patience>& patience)
{
    return Judge(facts, earlier, choices, patience).judge();
}

} // namespace signalbox
