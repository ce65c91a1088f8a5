#include "model/plan/Instantiate.h"

#include "model/base/Text.h"
#include "model/plan/JobValues.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/ProblemList.h"

namespace signalbox {
namespace {

using LevelPtr = std::shared_ptr<const Level>;

std::optional<bool> both(std::optional<bool> left, std::optional<bool> right)
{
    return left == false || right == false ? false : left && right ? std::optional(true) : std::nullopt;
}

/// What a job leaves for those that need it.
struct JobOutcome {
    std::vector<Instance> instances;
    Value::Members outputs;
    /// Supposing that the workflow it lies in is started.
    std::optional<bool> runs;
    /// It ran, and so did all that it waited for: a skip passes through a job that opts out of it.
    std::optional<bool> chainRan;
    /// The id of the job to blame if not.
    QString culprit;
};

/// Which skips take a job's outputs away: none, those that are certain, or also those that an event leaves open.
enum class Skips { Ignored, Certain, OfEvent };

/// One start of a workflow file: the top one, or a callee for one cell of its caller.
struct Invocation {
    const Workflow& file;
    const std::vector<NodeId>& nodes;
    LevelPtr caller;
    Scope scope;
    Decision decision;
};

class Instantiator {
public:
    /// Names, runners and environments cause no problems, and are most of the work.
    enum class Detail { Whole, ProblemsOnly };

    Instantiator(Plan& plan, const PlanOptions& options, Detail detail)
        : m_plan(plan)
        , m_options(options)
        , m_detail(detail)
    {
    }

    void run()
    {
        const Workflow& file = *m_plan.workflow;
        const std::optional<Event>& event = m_options.event;
        if (event)
            m_plan.trigger = decideTrigger(file, *event);
        const Value github = event ? githubContext(*event, file) : m_options.github;
        const Value eventName = github.at(u"event_name"_s);
        const bool mayHaveInputs = !eventName.isString() || eventName.toText().startsWith(u"workflow_call")
            || eventName.toText() == u"workflow_dispatch";
        const Value inputs = event ? dispatchInputs(*event, file)
            : mayHaveInputs        ? Value::unknown(u"inputs"_s)
                                   : Value(Value::Members());

        const Scope scope{Value::Members{{u"github"_s, github}, {u"inputs"_s, inputs}}};
        std::vector<JobOutcome> outcomes =
            invoke({file, m_plan.roots, nullptr, scope, m_plan.trigger.value_or(Decision{true})});
        if (m_detail == Detail::ProblemsOnly)
            return;
        for (JobOutcome& outcome : outcomes) {
            for (Instance& instance : outcome.instances) {
                if (!event && instance.decision.runs != false)
                    instance.decision = {};
                m_plan.addInstance(std::move(instance));
            }
        }
    }

private:
    std::vector<JobOutcome> invoke(const Invocation& invocation)
    {
        std::vector<JobOutcome> outcomes(invocation.nodes.size());
        for (const int position : invocation.file.jobOrder)
            outcomes[position] = planJob(invocation, invocation.nodes[position], outcomes);
        return outcomes;
    }

    /// `needs` or `jobs`. A skipped job has no outputs, but what a job *would* be does not depend on skips.
    Value outcomesContext(const QString& name, const Workflow& file, const std::vector<int>& positions,
                          const std::vector<JobOutcome>& outcomes, Skips skips) const
    {
        Value::Members members;
        for (const int position : positions) {
            const JobOutcome& outcome = outcomes[position];
            const QString path = name + u'.' + file.jobs[position].id;
            Value::Members outputs =
                skips != Skips::Ignored && outcome.runs == false ? Value::Members() : outcome.outputs;
            const bool mayBeSkipped = skips == Skips::OfEvent && !outcome.runs;
            // What is unknown is named after the job that it is asked of, however far back it began.
            for (auto& [key, value] : outputs) {
                if (mayBeSkipped || (value.isUnknown() && value.unknownFacts().pieces.size() == 1))
                    value = Value::unknown(path + u".outputs."_s + key);
            }
            const bool isClosed = !file.jobs[position].uses.isEmpty() && outcome.outputs.empty();
            const Value result = outcome.runs == false ? Value(u"skipped"_s)
                : m_options.event && outcome.runs      ? Value(u"success"_s)
                                                       : Value::unknown(path + u".result"_s);
            members.emplace_back(
                file.jobs[position].id,
                Value::Members{{u"result"_s, result},
                               {u"outputs"_s, isClosed ? Value::unknown(path + u".outputs"_s) : Value(outputs)}});
        }
        return members;
    }

    Decision decide(const Invocation& invocation, const JobDefinition& job, const std::vector<JobOutcome>& earlier,
                    JobOutcome& outcome) const
    {
        std::optional<bool> upstream = true;
        for (const int needed : job.neededJobs) {
            if (both(upstream, earlier[needed].chainRan) != upstream)
                outcome.culprit = earlier[needed].culprit;
            upstream = both(upstream, earlier[needed].chainRan);
        }
        Scope scope = invocation.scope;
        if (job.condition)
            scope = withContext(scope, u"needs"_s,
                                outcomesContext(u"needs"_s, invocation.file, job.neededJobs, earlier,
                                                m_options.event ? Skips::OfEvent : Skips::Certain));
        if (upstream == false || (upstream && m_options.event))
            scope.succeeded = *upstream;
        if (m_options.event)
            scope.troubled = false;

        Decision decision = decideCondition(invocation.file, job, scope);
        if (decision.reason.isEmpty() && decision.runs != true) {
            decision.reason =
                (decision.runs ? u"It waits for %1, which is skipped."_s : u"It waits for %1, which may be skipped."_s)
                    .arg(outcome.culprit);
        } else if (both(upstream, decision.runs) != upstream) {
            outcome.culprit = job.id;
        }
        outcome.runs = decision.runs;
        outcome.chainRan = both(upstream, decision.runs);

        // The workflow's trigger, or the caller, has the first word.
        const Decision& outer = invocation.decision;
        const bool outerDecides =
            outer.runs == false || (decision.runs == true && (!outer.runs || decision.reason.isEmpty()));
        return outerDecides ? outer : decision;
    }

    JobOutcome planJob(const Invocation& invocation, NodeId id, const std::vector<JobOutcome>& earlier)
    {
        const JobDefinition& job = *m_plan.nodes[id].job;
        JobOutcome outcome;
        const Decision decision = decide(invocation, job, earlier, outcome);
        const Scope scope =
            withContext(invocation.scope, u"needs"_s,
                        outcomesContext(u"needs"_s, invocation.file, job.neededJobs, earlier, Skips::Ignored));

        const std::vector<Level> cells = cellsOf(invocation, id, scope, decision);
        for (const Level& cell : cells) {
            if (&cell != &cells.front() && isPastLimit(invocation.file, job))
                break;
            const Value::Members outputs =
                planCell(invocation, cell, scopeOfCell(scope, cell, &cell - cells.data()), decision, outcome);
            if (&cell == &cells.front())
                outcome.outputs = outputs;
            // The last cell to end sets an output, so it is known only where all agree.
            for (std::size_t position = 0; position < outputs.size(); ++position) {
                if (outcome.outputs[position].second != outputs[position].second)
                    outcome.outputs[position].second = Value::unknown(outputs[position].first);
            }
        }
        const auto isSkipped = [](const Instance& instance) { return instance.decision.runs == false; };
        const auto isCertain = [](const Instance& instance) { return instance.decision.runs == true; };
        if (decision.runs != false && std::ranges::all_of(outcome.instances, isSkipped)) {
            outcome.runs = outcome.chainRan = false;
            outcome.culprit = job.id;
        } else if (decision.runs == true && std::ranges::none_of(outcome.instances, isCertain)) {
            outcome.runs.reset();
            outcome.chainRan = both(outcome.chainRan, std::nullopt);
            outcome.culprit = job.id;
        }
        return outcome;
    }

    bool isPastLimit(const Workflow& file, const JobDefinition& job)
    {
        if (m_instanceCount < Plan::mostJobs)
            return false;
        if (!std::exchange(m_reportedLimit, true))
            ProblemList(file, m_plan.problems)
                .error(job.key->range, "limit",
                       u"The workflow is past the limit of %1 jobs."_s.arg(formatCount(Plan::mostJobs)));
        return true;
    }

    std::vector<Level> cellsOf(const Invocation& invocation, NodeId id, const Scope& scope, const Decision& decision)
    {
        PlanNode& node = m_plan.nodes[id];
        Level level{.node = id, .parent = invocation.caller};
        if (!node.job->matrix)
            return {level};

        Value matrix;
        MatrixExpansion expansion;
        try {
            matrix = evaluateMatrix(invocation.file, *node.job, scope);
            // Each cell of a caller mostly gives its callee the same matrix.
            if (const auto known = m_expansions.find(id); known == m_expansions.end() || known->second.first != matrix)
                m_expansions.insert_or_assign(id, std::pair(matrix, expandMatrix(matrix)));
            expansion = m_expansions.at(id).second;
        } catch (const ExpressionError& error) {
            expansion = {.state = MatrixExpansion::State::Invalid,
                         .reason = u"The matrix cannot be evaluated: %1."_s.arg(error.message)};
        }
        reportMatrix(invocation.file, *node.job, expansion, !matrix.isPresumed() && decision.runs != false);
        if (expansion.state == MatrixExpansion::State::Unknown)
            node.decidedBy =
                expansion.reason.startsWith(u"needs.") ? expansion.reason.section(u'.', 1, 1) : expansion.reason;
        if (expansion.state == MatrixExpansion::State::Known && expansion.combinations.empty())
            return {level};

        level.presumed =
            expansion.state == MatrixExpansion::State::Known && (matrix.isPresumed() || expansion.uncertain);
        level.origin =
            arrivesFromOutside(invocation.file, *node.job->matrix) ? Grid::Kind::Passed : Grid::Kind::Declared;
        level.expansion = std::make_shared<const MatrixExpansion>(std::move(expansion));
        std::vector<Level> cells;
        for (const Combination& combination : level.expansion->combinations)
            cells.emplace_back(level).combination = combination;
        if (cells.empty() || (level.presumed && m_options.spareCells))
            cells.push_back(level);
        return cells;
    }

    static bool arrivesFromOutside(const Workflow& file, const YamlNode& matrix)
    {
        const auto isPassedIn = [&](const YamlNode* node) {
            return templateOf(file, node) && (node->text.contains(u"inputs.") || node->text.contains(u"needs."));
        };
        return isPassedIn(&matrix) || std::ranges::any_of(matrix.entries, isPassedIn, &YamlEntry::value);
    }

    /// A computed matrix is at fault only if the job is certain to evaluate it.
    void reportMatrix(const Workflow& file, const JobDefinition& job, const MatrixExpansion& expansion,
                      bool mayBeEvaluated)
    {
        const ProblemList problems(file, m_plan.problems);
        const ByteRange place = (job.matrix == job.strategy ? job.matrix : job.strategy->entry(u"matrix")->key)->range;
        if (expansion.state == MatrixExpansion::State::TooLarge)
            problems.error(place, "limit", expansion.reason);
        else if (expansion.state == MatrixExpansion::State::Invalid && !hasExpressions(*job.matrix))
            problems.error(place, "matrix", expansion.reason);
        else if (expansion.state == MatrixExpansion::State::Invalid && mayBeEvaluated && !job.condition)
            problems.warning(place, "matrix", expansion.reason);
    }

    static Scope scopeOfCell(const Scope& scope, const Level& cell, std::ptrdiff_t index)
    {
        if (cell.hasUnknownMatrix())
            return withContext(scope, u"matrix"_s, Value::Unknown{{{u"matrix"_s, true}}, cell.expansion->reason});
        if (!cell.combination)
            return withContext(scope, u"matrix"_s, {});
        const Value strategy =
            Value::partial(u"strategy"_s,
                           {{u"job-index"_s, static_cast<double>(index)},
                            {u"job-total"_s, static_cast<double>(cell.expansion->combinations.size())}});
        return withContext(withContext(scope, u"matrix"_s, cell.combination->values.presumedIf(cell.presumed)),
                           u"strategy"_s, strategy);
    }

    /// Adds the cell's instances to the outcome, and returns its outputs.
    Value::Members planCell(const Invocation& invocation, Level cell, const Scope& scope, const Decision& decision,
                            JobOutcome& outcome)
    {
        const Workflow& file = invocation.file;
        const PlanNode& node = m_plan.nodes[cell.node];
        const JobDefinition& job = *node.job;
        if (m_detail == Detail::Whole)
            nameLevel(cell, file, job, scope);
        const LevelPtr level = std::make_shared<const Level>(std::move(cell));
        if (node.isOpenCall())
            return planCall(invocation, level, scope, decision, outcome);

        outcome.instances.push_back({.decision = decision, .level = level});
        if (m_detail == Detail::Whole)
            describe(outcome.instances.back(), file, job, scope);
        ++m_instanceCount;

        Value::Members outputs;
        const Scope afterSteps = job.outputs ? withContext(scope, u"steps"_s, presumedSteps(file, job, scope)) : scope;
        for (const YamlEntry& output : entriesOf(job.outputs))
            outputs.emplace_back(output.key->text, outputText(file, output.value, afterSteps));
        return outputs;
    }

    static void describe(Instance& instance, const Workflow& file, const JobDefinition& job, const Scope& scope)
    {
        const Value runsOn = evaluateOrUnknown(file, job.runsOn, scope);
        const Value environment = evaluateOrUnknown(file, job.body->find(u"environment"), scope);
        instance.runner = requestedRunner(runsOn);
        instance.environment = (environment.isObject() ? environment.at(u"name"_s) : environment).toText();
        instance.mayFail = evaluateOrUnknown(file, job.body->find(u"continue-on-error"), scope) == Value(true);
        instance.presumed = runsOn.isPresumed();
        for (const Level* above = instance.level.get(); above; above = above->parent.get())
            instance.presumed |= above->presumed;
    }

    Value::Members planCall(const Invocation& invocation, const LevelPtr& level, const Scope& scope,
                            const Decision& decision, JobOutcome& outcome)
    {
        const PlanNode& node = m_plan.nodes[level->node];
        const Workflow& callee = *node.callee;
        const Scope inner =
            withContext(invocation.scope, u"inputs"_s, calleeInputs(invocation.file, *node.job, callee, scope));
        std::vector<JobOutcome> outcomes = invoke({callee, node.children, level, inner, decision});
        for (JobOutcome& each : outcomes)
            std::ranges::move(each.instances, std::back_inserter(outcome.instances));

        Value::Members outputs;
        const std::span<const YamlEntry> declared =
            entriesOf(childOf(callee.trigger(u"workflow_call")->settings, u"outputs"));
        const Scope afterJobs = declared.empty()
            ? inner
            : withContext(inner, u"jobs"_s,
                          outcomesContext(u"jobs"_s, callee, callee.jobOrder, outcomes, Skips::Certain));
        for (const YamlEntry& output : declared)
            outputs.emplace_back(output.key->text, outputText(callee, output.value->find(u"value"), afterJobs));
        return outputs;
    }

    static Value outputText(const Workflow& file, const YamlNode* node, const Scope& scope)
    {
        const Value value = evaluateOrUnknown(file, node, scope);
        return value.isUnknown() ? value : Value(value.toText()).presumedIf(value.isPresumed());
    }

    Plan& m_plan;
    const PlanOptions& m_options;
    Detail m_detail;
    std::unordered_map<NodeId, std::pair<Value, MatrixExpansion>> m_expansions;
    int m_instanceCount = 0;
    bool m_reportedLimit = false;
};

} // namespace

void instantiate(Plan& plan, const PlanOptions& options)
{
    Instantiator(plan, options, Instantiator::Detail::Whole).run();
}

void checkInstances(Plan& plan)
{
    Instantiator(plan, {}, Instantiator::Detail::ProblemsOnly).run();
}

} // namespace signalbox
