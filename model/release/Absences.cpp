#include "model/release/Absences.h"

#include "model/base/Text.h"
#include "model/release/RunReading.h"

#include <QRegularExpression>

#include <algorithm>

namespace signalbox {

namespace {

/// The nearest earlier candidate that this one is held to, and for which the workflow ran or was due.
const CandidateFacts* lastRanFor(const QString& path, const CandidateFacts& facts, const EarlierFacts& earlier)
{
    for (const CandidateFactsPtr& other : earlier) {
        const WorkflowFacts* then = other->find(path);
        if (isHeldTo(facts.candidate, other->candidate) && then
            && (then->run || (then->trigger.runs == true && then->chainedFrom.isEmpty())))
            return other.get();
    }
    return nullptr;
}

bool isDecidedAtRunTime(const Plan& plan, NodeId node)
{
    return std::ranges::any_of(plan.nodes[node].instances, [&](InstanceId instance) {
        for (const Level* level = plan.instances[instance].level.get(); level; level = level->parent.get()) {
            if (level->origin != Grid::Kind::Declared || level->hasUnknownMatrix())
                return true;
        }
        return false;
    });
}

QString pathOfRow(const BoundRun& run, const BoundRow& row)
{
    return row.node ? run.plan->nodes[*row.node].path : QString();
}

qsizetype countRun(const WorkflowFacts& workflow, const QString& nodePath)
{
    return std::ranges::count_if(jobRows(workflow), [&](const BoundRow* row) {
        return hasRun(*row) && pathOfRow(*workflow.jobs, *row) == nodePath;
    });
}

/// Finds what one ended run lacks.
class AbsenceSearch {
public:
    AbsenceSearch(const WorkflowFacts& workflow, const ReleaseCandidate& candidate, const HeldBack& heldBack)
        : m_workflow(workflow)
        , m_run(*workflow.jobs)
        , m_plan(*m_run.plan)
        , m_candidate(candidate)
        , m_heldBack(heldBack)
    {
        for (const BoundRow* row : jobRows(workflow)) {
            if (row->job.status() != Status::Skipped)
                m_rowsByName.insert(candidate.masked(row->job.name), row);
        }
    }

    /// If so, there is nothing more to say.
    bool findsAllBuildsSkipped();
    void compareWith(const WorkflowFacts& then, const ReleaseCandidate& earlier, bool isPrevious);
    void findSkippedJobs();

    Absences found;

private:
    bool isSkipped(NodeId node) const { return m_run.statusOf(m_plan.nodes[node].instances) == Status::Skipped; }
    bool isDueForPush(NodeId node) const;
    void add(std::vector<Finding>& list, const QString& name, const QString& detail, std::optional<NodeId> node = {});
    void findUpload(const WorkflowFacts& then, const BoundRow& upload, const QString& earlier);
    void findUploadSteps(const Job& then, const Job& now, const QString& earlier);
    void findArtifacts(const WorkflowFacts& then, const ReleaseCandidate& earlier);

    const WorkflowFacts& m_workflow;
    const BoundRun& m_run;
    const Plan& m_plan;
    const ReleaseCandidate& m_candidate;
    const HeldBack& m_heldBack;
    /// Those that were not skipped, by masked name.
    QHash<QString, const BoundRow*> m_rowsByName;
};

/// A dispatch or a `release` event takes the place of the push's run, and must not do less than that had to.
bool AbsenceSearch::isDueForPush(NodeId node) const
{
    return m_workflow.plan && m_workflow.trigger.runs == true
        && decisionIn(*m_workflow.plan, m_workflow, node).runs == true;
}

void AbsenceSearch::add(std::vector<Finding>& list, const QString& name, const QString& detail,
                        std::optional<NodeId> node)
{
    // A name is reported once, and as missing rather than in a note.
    if (std::ranges::count(found.missing, name, &Finding::name) > 0
        || std::ranges::count(list, name, &Finding::name) > 0)
        return;
    std::erase_if(found.notes, [&](const Finding& note) { return note.name == name; });
    list.push_back(Finding::about(m_workflow, name, detail));
    if (node)
        list.back().node = m_plan.nodes[*node].path;
}

bool AbsenceSearch::findsAllBuildsSkipped()
{
    bool hasBuilds = false;
    for (const NodeId node : m_plan.nodes.ids()) {
        if (m_plan.nodes[node].stage != Stage::Build || m_plan.nodes[node].isOpenCall())
            continue;
        if (!isSkipped(node) || m_heldBack.byBlockers.contains(node))
            return false;
        hasBuilds = true;
    }
    if (!hasBuilds || !mayRun(decidingPlan(m_workflow), Stage::Build))
        return false;
    add(found.missing, u"builds"_s,
        u"All its builds were skipped, though their conditions do not exclude %1."_s.arg(m_candidate.name));
    return true;
}

void AbsenceSearch::findUpload(const WorkflowFacts& then, const BoundRow& upload, const QString& earlier)
{
    const QString path = pathOfRow(*then.jobs, upload);
    const std::optional<NodeId> node = path.isEmpty() ? std::nullopt : m_plan.findNode(path);
    if (node && m_heldBack.byBlockers.contains(*node))
        return;
    const QString lost = u"This upload ran for %1, and not for this candidate."_s.arg(earlier);
    const auto isListedAsSkipped = [&](const BoundRow* row) {
        return m_candidate.masked(row->job.name) == m_candidate.masked(upload.job.name);
    };
    if (node && isSkipped(*node)) {
        const Decision decision = decisionFor(m_workflow, *node);
        add(found.missing, nodeTitle(m_plan, *node), decision.runs == false ? lost + u' ' + decision.reason : lost,
            node);
    } else if (path.isEmpty() || std::ranges::any_of(jobRows(m_workflow), isListedAsSkipped)
               || (node && isDecidedAtRunTime(m_plan, *node) && countRun(m_workflow, path) < countRun(then, path))) {
        add(found.missing, upload.job.name, lost, node);
    } else {
        add(found.notes, upload.job.name, u"This upload ran for %1, and has been renamed or removed."_s.arg(earlier),
            node);
    }
}

void AbsenceSearch::findUploadSteps(const Job& then, const Job& now, const QString& earlier)
{
    if (then.status() != Status::Passed || now.status() != Status::Passed)
        return;
    for (const Step& step : then.steps) {
        const auto hasStatus = [&](Status status) {
            return std::ranges::any_of(
                now.steps, [&](const Step& same) { return same.name == step.name && same.status == status; });
        };
        if (step.status == Status::Passed && hasStatus(Status::Skipped) && !hasStatus(Status::Passed)
            && stageOf(StepDefinition{.title = step.name}) == Stage::Upload)
            add(found.missing, now.name + u" › "_s + step.name,
                u"This step ran for %1, and was skipped now."_s.arg(earlier));
    }
}

void AbsenceSearch::findArtifacts(const WorkflowFacts& then, const ReleaseCandidate& earlier)
{
    if (!then.artifacts || !m_workflow.artifacts || m_run.run.status() != Status::Passed)
        return;
    const auto maskedName = [](const Artifact& artifact, const ReleaseCandidate& candidate, RunId run) {
        return candidate.masked(artifact.name).replace(QString::number(raw(run)), u"…"_s);
    };
    QSet<QString> present;
    for (const Artifact& artifact : *m_workflow.artifacts)
        present.insert(maskedName(artifact, m_candidate, m_run.run.id));
    for (const Artifact& artifact : *then.artifacts) {
        if (!present.contains(maskedName(artifact, earlier, then.run->id)))
            add(found.notes, artifact.name,
                u"%1 had this artifact, and this candidate lacks it."_s.arg(earlier.nameBeside(m_candidate)));
    }
}

void AbsenceSearch::compareWith(const WorkflowFacts& then, const ReleaseCandidate& earlier, bool isPrevious)
{
    const bool isHeld = isHeldTo(m_candidate, earlier);
    const QString name = earlier.nameBeside(m_candidate);
    for (const BoundRow* row : jobRows(then)) {
        if (!hasRun(*row))
            continue;

        if (const BoundRow* same = m_rowsByName.value(earlier.masked(row->job.name))) {
            if (isHeld)
                findUploadSteps(row->job, same->job, name);
        } else if (isHeld && then.jobs->stageOf(*row) == Stage::Upload) {
            findUpload(then, *row, name);
        } else if (isHeld && m_rowsByName.isEmpty()) {
            add(found.missing, u"all jobs"_s, u"It ran for %1, and now all its jobs were skipped."_s.arg(name));
        } else if (isPrevious) {
            const std::optional<NodeId> node = m_plan.findNode(pathOfRow(*then.jobs, *row));
            const bool isToldElsewhere = node && isSkipped(*node)
                && (m_heldBack.byBlockers.contains(*node) || decisionFor(m_workflow, *node).runs == true);
            if (!isToldElsewhere)
                add(found.notes, row->job.name, u"%1 had this job, and this candidate lacks it."_s.arg(name), node);
        }
    }
    if (isPrevious)
        findArtifacts(then, earlier);
}

void AbsenceSearch::findSkippedJobs()
{
    const Plan& deciding = decidingPlan(m_workflow);
    // A job that is not listed may be one of the rows that found no place.
    const bool areAllPlaced =
        std::ranges::all_of(jobRows(m_workflow), [](const BoundRow* row) { return row->node.has_value(); });
    for (const NodeId node : m_plan.nodes.ids()) {
        const PlanNode& job = m_plan.nodes[node];
        if (job.isOpenCall() || m_heldBack.byBlockers.contains(node))
            continue;
        const bool isWhollySkipped = isSkipped(node);
        for (const InstanceId id : job.instances) {
            const Instance& instance = m_plan.instances[id];
            if (m_run.statusOf(id) != Status::Skipped
                || (!m_run.rowOf(id) && (!areAllPlaced || (instance.presumed && !isWhollySkipped))))
                continue;
            const std::optional<InstanceId> planned = deciding.findInstance(instance.key);
            const Decision decision = planned ? deciding.instances[*planned].decision : decisionFor(m_workflow, node);
            const QString name = isWhollySkipped ? nodeTitle(m_plan, node) : instance.name;
            if (decision.runs == true)
                add(found.missing, name, u"It did not run, though its conditions hold."_s, node);
            else if (isDueForPush(node))
                add(found.missing, name,
                    u"Pushing %1 runs it, but the newest run, started by %2, skipped it."_s.arg(m_candidate.name,
                                                                                                m_run.run.event),
                    node);
            else if (decision.runs != false && m_heldBack.byWaived.contains(node))
                add(found.missing, name, u"It was skipped after a job that is waived."_s, node);
            else if (job.stage == Stage::Upload)
                add(found.notes, name, (u"This upload was skipped. "_s + decision.reason).trimmed(), node);
        }
    }
}

} // namespace

QString obstacleTo(const WorkflowFacts& workflow, const CandidateFacts& facts)
{
    // https://docs.github.com/actions/how-tos/manage-workflow-runs/skip-workflow-runs
    static const QRegularExpression skip(
        uR"(\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true)"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    const QRegularExpressionMatch instruction = skip.match(facts.commitMessage);
    if (instruction.hasMatch() && workflow.chainedFrom.isEmpty() && !workflow.isChosen)
        return u"The commit's message says %1."_s.arg(instruction.captured());
    if (workflow.isDisabled)
        return u"It is disabled on GitHub."_s;
    if (!workflow.file)
        return {};
    const std::vector<Problem>& problems = workflow.plan ? workflow.plan->problems : workflow.file->problems;
    const auto error = std::ranges::find_if(problems, &Problem::isError);
    if (error != problems.end())
        return u"Its file is invalid at line %1: %2"_s.arg(QString::number(error->position.line), error->message);
    return {};
}

std::optional<QString> whyMissing(const WorkflowFacts& workflow, const CandidateFacts& facts,
                                  const EarlierFacts& earlier)
{
    const CandidateFacts* last = workflow.file ? lastRanFor(workflow.path, facts, earlier) : nullptr;
    if (!workflow.isExpected() && !last)
        return std::nullopt;
    const QString obstacle = obstacleTo(workflow, facts);
    if (!workflow.isExpected()) {
        return u"It %1 for %2, and not for this candidate. %3"_s.arg(
            last->find(workflow.path)->run ? u"ran"_s : u"was due"_s, last->candidate.nameBeside(facts.candidate),
            obstacle.isEmpty() ? workflow.trigger.reason : obstacle);
    }
    if (!obstacle.isEmpty())
        return u"It never started. "_s + obstacle;
    if (!workflow.chainedFrom.isEmpty())
        return u"It should follow %1, but no run of it does."_s.arg(facts.find(workflow.chainedFrom)->title());
    return workflow.trigger.runs == true ? u"Its filters let %1 through, but no run exists."_s.arg(facts.candidate.name)
                                         : u"It counts for every candidate, but has no run on this commit."_s;
}

std::vector<Finding> workflowsGone(const CandidateFacts& facts, const EarlierFacts& earlier)
{
    std::vector<Finding> notes;
    for (const CandidateFactsPtr& other : earlier) {
        if (other != earlier.front() && !isHeldTo(facts.candidate, other->candidate))
            break;
        for (const WorkflowFacts& then : other->workflows) {
            const WorkflowFacts* now = facts.find(then.path);
            if (!then.run || (now && (now->run || whyMissing(*now, facts, earlier)))
                || std::ranges::count(notes, then.path, &Finding::path) > 0)
                continue;
            const QString reason = now && now->file ? now->trigger.reason : u"Its file has been renamed or deleted."_s;
            notes.push_back(Finding::about(then, QString(),
                                           u"It ran for %1, and not for this candidate. %2"_s.arg(
                                               other->candidate.nameBeside(facts.candidate), reason)));
        }
    }
    return notes;
}

Absences absencesInRun(const WorkflowFacts& workflow, const CandidateFacts& facts, const EarlierFacts& earlier,
                       const HeldBack& heldBack)
{
    AbsenceSearch search(workflow, facts.candidate, heldBack);
    if (search.findsAllBuildsSkipped())
        return search.found;
    for (const CandidateFactsPtr& other : earlier) {
        if (const WorkflowFacts* then = other->find(workflow.path))
            search.compareWith(*then, other->candidate, other == earlier.front());
    }
    search.findSkippedJobs();
    return search.found;
}

} // namespace signalbox
