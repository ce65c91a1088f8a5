#include "model/workflow/Warnings.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Matrix.h"
#include "model/workflow/ProblemList.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

bool hasKey(const YamlNode* mapping, const QString& key)
{
    return mapping && mapping->entry(key, Qt::CaseInsensitive);
}

class WarningPass {
public:
    WarningPass(const Workflow& workflow, const CalleeOfJob& calleeOf, std::vector<Problem>& problems)
        : m_workflow(workflow)
        , m_calleeOf(calleeOf)
        , m_problems(workflow, problems)
    {
    }

    void run()
    {
        for (const YamlEntry& entry : entriesOf(m_workflow.document->root())) {
            if (entry.key->text != u"jobs")
                checkReferences(*entry.value, nullptr);
        }
        for (const JobDefinition& job : m_workflow.jobs) {
            checkMatrix(job);
            checkReferences(*job.body, &job);
            checkCondition(job.condition);
            checkVersions(job.with);
            for (const StepDefinition& step : job.steps) {
                checkCondition(step.node->find(u"if"));
                checkVersions(step.node->find(u"with"));
            }
        }
    }

private:
    void checkCondition(const YamlNode* condition) const
    {
        const Template* parsed = templateOf(m_workflow, condition);
        if (!parsed || parsed->isOneExpression())
            return;
        const bool onlyBlanks =
            parsed->expressions().size() == 1 && Template(condition->text.trimmed()).isOneExpression();
        m_problems.warning(
            condition->range, "always-true",
            u"This condition is always true: %1 makes it text. Write it without ${{ }}."_s.arg(
                onlyBlanks ? u"the line break or space beside ${{ }}"_s : u"what stands around ${{ }}"_s));
    }

    void checkLostZeros(const YamlNode& node) const
    {
        // "3.0" as "3" is nearly always meant, and "0.50" is a fraction; "3.10" as "3.1" is another version.
        static const QRegularExpression losesZero(uR"(^[1-9]\d*\.\d*[1-9]0$)"_s);
        forEachScalar(node, [&](const YamlNode& scalar) {
            if (scalar.text.endsWith(u'0') && scalar.text.contains(losesZero) && !literalValue(scalar).isString()) {
                m_problems.warning(
                    scalar.range, "number",
                    u"%1 is read as the number %2. Quote it: '%1'."_s.arg(scalar.text, literalValue(scalar).toText()));
            }
        });
    }

    void checkVersions(const YamlNode* inputs) const
    {
        for (const YamlEntry& entry : entriesOf(inputs)) {
            if (entry.key->text.contains(u"version", Qt::CaseInsensitive))
                checkLostZeros(*entry.value);
        }
    }

    void checkMatrix(const JobDefinition& job)
    {
        m_matrix.reset();
        if (!job.matrix)
            return;
        checkLostZeros(*job.matrix);
        try {
            m_matrix = expandMatrix(evaluateMatrix(m_workflow, job, {}));
        } catch (const ExpressionError&) {
            return;
        }
        const YamlNode* excludes = job.matrix->find(u"exclude");
        for (const int idle : m_matrix->idleExcludes) {
            if (excludes && !hasExpressions(*excludes))
                m_problems.warning(excludes->items[idle]->range, "idle-exclude",
                                   u"This \"exclude\" entry matches no combination of the axes."_s);
        }
    }

    void checkReferences(const YamlNode& node, const JobDefinition* job) const
    {
        forEachScalar(node, [&](const YamlNode& scalar) {
            const Template* parsed = templateOf(m_workflow, &scalar);
            if (!parsed)
                return;
            for (const Expression& expression : parsed->expressions()) {
                for (const Reference& reference : expression.references()) {
                    const auto [rule, fault] = reference.hasFallback ? Fault() : faultOf(reference.path, job);
                    if (rule)
                        m_problems.warning(locate(m_workflow, scalar, reference.text), rule,
                                           u"%1 is always empty: %2."_s.arg(reference.text, fault));
                }
            }
        });
    }

    using Fault = std::pair<const char*, QString>;

    Fault faultOf(const QStringList& path, const JobDefinition* job) const
    {
        const QString context = path.first().toLower();
        if (path.size() < 2)
            return {};
        if (context == u"inputs")
            return inputFault(path[1]);
        if (context == u"github" && path.size() > 3 && path[1] == u"event" && path[2] == u"inputs"
            && !m_workflow.trigger(u"workflow_call"))
            return inputFault(path[3]);
        if (context == u"jobs")
            return outputFault(m_workflow.job(path[1]), path);
        if (!job)
            return {};
        if (context == u"matrix")
            return matrixFault(*job, path[1]);
        if (context == u"needs" && !job->needs.contains(path[1], Qt::CaseInsensitive))
            return {"unknown-output", u"\"%1\" is not among this job's needs"_s.arg(path[1])};
        if (context == u"needs")
            return outputFault(m_workflow.job(path[1]), path);
        if (context == u"steps" && !job->steps.empty() && !hasStep(*job->body->find(u"steps"), path[1]))
            return {"unknown-output", u"no step of this job has the id \"%1\""_s.arg(path[1])};
        return {};
    }

    /// Steps may be nested, as under `parallel`.
    static bool hasStep(const YamlNode& steps, const QString& id)
    {
        return std::ranges::any_of(steps.items, [&](const YamlNode* step) {
            const YamlNode* nested = step->find(u"parallel");
            return sameIgnoringCase(step->textOf(u"id"), id) || (nested && hasStep(*nested, id));
        });
    }

    Fault inputFault(const QString& name) const
    {
        const auto declares = [&](const Trigger& trigger) {
            return hasKey(childOf(trigger.settings, u"inputs"), name);
        };
        if (std::ranges::any_of(m_workflow.triggers, declares))
            return {};
        return {"unknown-input", u"the workflow has no input \"%1\""_s.arg(name)};
    }

    Fault matrixFault(const JobDefinition& job, const QString& key) const
    {
        if (!job.matrix)
            return {"unknown-matrix-key", u"this job has no matrix"_s};
        const auto hasIt = [&](const Combination& cell) { return cell.values.find(key) != nullptr; };
        if (!m_matrix || m_matrix->combinations.empty() || m_matrix->uncertain
            || std::ranges::any_of(m_matrix->combinations, hasIt))
            return {};
        return {"unknown-matrix-key", u"no cell of this job's matrix has \"%1\""_s.arg(key)};
    }

    Fault outputFault(const JobDefinition* source, const QStringList& path) const
    {
        if (!source || path.size() < 4 || !sameIgnoringCase(path[2], u"outputs"))
            return {};
        const YamlNode* outputs = source->outputs;
        if (!source->uses.isEmpty()) {
            const Workflow* callee = m_calleeOf(*source);
            const Trigger* call = callee ? callee->trigger(u"workflow_call") : nullptr;
            if (!call)
                return {};
            outputs = childOf(call->settings, u"outputs");
        }
        if (hasKey(outputs, path[3]))
            return {};
        return {"unknown-output", u"the job \"%1\" has no output \"%2\""_s.arg(source->id, path[3])};
    }

    const Workflow& m_workflow;
    const CalleeOfJob& m_calleeOf;
    ProblemList m_problems;
    /// Of the job being checked.
    std::optional<MatrixExpansion> m_matrix;
};

} // namespace

void findWarnings(const Workflow& workflow, const CalleeOfJob& calleeOf, std::vector<Problem>& problems)
{
    WarningPass(workflow, calleeOf, problems).run();
}

} // namespace signalbox
