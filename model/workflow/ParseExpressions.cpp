#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Readers.h"

namespace signalbox::reading {
namespace {

// https://docs.github.com/actions/reference/workflows-and-actions/contexts#context-availability
struct Contexts {
    const QStringList ofWorkflow{u"github"_s, u"inputs"_s, u"vars"_s};
    const QStringList ofCallOutput = ofWorkflow + QStringList{u"jobs"_s};
    const QStringList beforeMatrix = ofWorkflow + QStringList{u"needs"_s};
    const QStringList ofJob = beforeMatrix + QStringList{u"strategy"_s, u"matrix"_s};
    const QStringList ofWorkflowEnv = ofWorkflow + QStringList{u"secrets"_s};
    const QStringList ofJobEnv = ofJob + QStringList{u"secrets"_s};
    const QStringList ofStepCondition = ofJob + QStringList{u"env"_s, u"steps"_s, u"job"_s, u"runner"_s};
    const QStringList all = ofStepCondition + QStringList{u"secrets"_s, u"jobs"_s};

    const QStringList& ofJobKey(const QString& key) const
    {
        if (key == u"if" || key == u"strategy")
            return beforeMatrix;
        static const QStringList beforeRunner{u"name"_s,        u"runs-on"_s,         u"with"_s,
                                              u"concurrency"_s, u"timeout-minutes"_s, u"continue-on-error"_s};
        return beforeRunner.contains(key) ? ofJob : key == u"env" ? ofJobEnv : all;
    }
};

const Contexts& contexts()
{
    static const Contexts table;
    return table;
}

class ExpressionPass {
public:
    ExpressionPass(Workflow& workflow, const ProblemList& problems)
        : m_workflow(workflow)
        , m_problems(problems)
    {
    }

    void parseAll(const YamlNode* node, const QStringList& allowed)
    {
        if (!node)
            return;
        forEachScalar(*node, [&](const YamlNode& scalar) {
            if (scalar.text.contains(u"${{"))
                parse(scalar, allowed, [](const QString& text) { return Template(text); });
        });
    }

    void parseCondition(const YamlNode* node, const QStringList& allowed)
    {
        if (node && !QStringView(node->text).trimmed().isEmpty() && literalValue(*node).isString())
            parse(*node, allowed, Template::condition);
    }

    void parseJob(const JobDefinition& job)
    {
        parseCondition(job.condition, contexts().beforeMatrix);
        for (const StepDefinition& step : job.steps)
            parseCondition(step.node->find(u"if"), contexts().ofStepCondition);
        // Its `url` may use more.
        if (const YamlNode* environment = job.body->find(u"environment"))
            parseAll(environment->isMapping() ? environment->find(u"name") : environment, contexts().ofJob);
        for (const YamlEntry& entry : job.body->entries)
            parseAll(entry.value, contexts().ofJobKey(entry.key->text));
    }

private:
    void parse(const YamlNode& scalar, const QStringList& allowed, Template (*make)(const QString&))
    {
        try {
            // An alias shares its nodes, which are parsed once.
            if (!m_workflow.templates.contains(&scalar))
                m_workflow.templates.emplace(&scalar, std::make_shared<const Template>(make(scalar.text)));
        } catch (const ExpressionError& error) {
            m_problems.error(locate(m_workflow, scalar, u"${{"_s), "expression",
                             u"This expression is invalid: %1."_s.arg(error.message));
            return;
        }
        for (const Expression& expression : m_workflow.templates.at(&scalar)->expressions())
            checkContexts(expression.root(), scalar, allowed);
    }

    void checkContexts(const ExpressionNode& node, const YamlNode& scalar, const QStringList& allowed)
    {
        for (const ExpressionNode& operand : node.operands)
            checkContexts(operand, scalar, allowed);
        if (node.kind == ExpressionNode::Kind::Call && node.value.toText() == u"hashfiles"
            && !allowed.contains(u"runner"))
            m_problems.error(scalar.range, "context", u"hashFiles() can be used only in a step."_s);
        const QString name = node.kind == ExpressionNode::Kind::Context ? node.value.toText() : QString();
        if (name.isEmpty() || allowed.contains(name, Qt::CaseInsensitive))
            return;
        const QString message = contexts().all.contains(name, Qt::CaseInsensitive)
            ? u"\"%1\" cannot be used here, only %2."_s.arg(name, listed(allowed, allowed.size()))
            : u"There is no context \"%1\". Text takes single quotes."_s.arg(name);
        m_problems.error(locate(m_workflow, scalar, name), "context", message);
    }

    Workflow& m_workflow;
    const ProblemList& m_problems;
};

} // namespace

void parseExpressions(Workflow& workflow, const ProblemList& problems)
{
    ExpressionPass pass(workflow, problems);
    const YamlNode* root = workflow.document->root();
    for (const QStringView key : {u"run-name", u"concurrency"})
        pass.parseAll(root->find(key), contexts().ofWorkflow);
    pass.parseAll(root->find(u"env"), contexts().ofWorkflowEnv);
    if (const Trigger* call = workflow.trigger(u"workflow_call")) {
        for (const InputDefinition& input : call->inputs)
            pass.parseAll(input.defaultValue, contexts().ofWorkflow);
        for (const YamlEntry& output : entriesOf(childOf(call->settings, u"outputs")))
            pass.parseAll(output.value->find(u"value"), contexts().ofCallOutput);
    }
    for (const JobDefinition& job : workflow.jobs)
        pass.parseJob(job);
}

} // namespace signalbox::reading
