#include "model/plan/CallTree.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/ProblemList.h"

#include <QSet>

#include <map>

namespace signalbox {
namespace {

/// Compares what a call gives with what its callee declares.
class CallCheck {
public:
    CallCheck(const JobDefinition& job, const Trigger& callTrigger, const ProblemList& problems)
        : m_job(job)
        , m_callTrigger(callTrigger)
        , m_problems(problems)
    {
    }

    void run() const
    {
        compare(m_job.with, childOf(m_callTrigger.settings, u"inputs"), u"input"_s);
        const YamlNode* secrets = m_job.body->find(u"secrets");
        if (!secrets || secrets->text != u"inherit")
            compare(secrets, childOf(m_callTrigger.settings, u"secrets"), u"secret"_s);
        for (const InputDefinition& input : m_callTrigger.inputs)
            checkType(input);
    }

private:
    void compare(const YamlNode* given, const YamlNode* declared, const QString& kind) const
    {
        const QString callee = m_job.callee->fileName();
        for (const YamlEntry& entry : entriesOf(given)) {
            if (!declared || !declared->entry(entry.key->text, Qt::CaseInsensitive))
                m_problems.error(entry.key->range, "call",
                                 u"%1 has no %2 \"%3\"."_s.arg(callee, kind, entry.key->text));
        }
        for (const YamlEntry& entry : entriesOf(declared)) {
            const YamlNode* required = entry.value->find(u"required");
            if (required && literalValue(*required) == Value(true)
                && !(given && given->entry(entry.key->text, Qt::CaseInsensitive)))
                m_problems.error(m_job.body->find(u"uses")->range, "call",
                                 u"%1 requires the %2 \"%3\"."_s.arg(callee, kind, entry.key->text));
        }
    }

    void checkType(const InputDefinition& input) const
    {
        const YamlNode* given = m_job.with ? m_job.with->find(input.name, Qt::CaseInsensitive) : nullptr;
        if (!given || hasExpressions(*given))
            return;
        const Value value = literalValue(*given);
        const Value::Kind wanted = emptyInput(input.type).kind();
        if (wanted == Value::Kind::String ? value.isScalar() : value.kind() == wanted)
            return;
        const QString expected = wanted == Value::Kind::Boolean ? u"true or false, without quotes"_s
            : wanted == Value::Kind::Number                     ? u"a number, without quotes"_s
                                                                : u"text"_s;
        m_problems.error(given->range, "call",
                         u"The input \"%1\" of %2 must be %3."_s.arg(input.name, m_job.callee->fileName(), expected));
    }

    const JobDefinition& m_job;
    const Trigger& m_callTrigger;
    const ProblemList& m_problems;
};

QString plainTitle(const JobDefinition& job)
{
    const QString name = job.name ? job.name->text.simplified() : QString();
    return name.isEmpty() || name.contains(u"${{") ? job.id : name;
}

class CallTreeBuilder {
public:
    CallTreeBuilder(Plan& plan, const CalleeReader& readCallee)
        : m_plan(plan)
        , m_readCallee(readCallee)
    {
    }

    std::vector<NodeId> addJobs(const WorkflowPtr& file, std::optional<NodeId> parent)
    {
        const QString prefix = parent ? m_plan.nodes[*parent].path + u'/' : QString();
        std::vector<NodeId> ids;
        for (const JobDefinition& job : file->jobs) {
            Stage& stage = m_stages.try_emplace(&job, Stage::Other).first->second;
            if (stage == Stage::Other)
                stage = stageOf(job);
            // A workflow of one job is a tool, and its caller says what for.
            const bool inherits = parent
                && (stage == Stage::Other || (file->jobs.size() == 1 && m_plan.nodes[*parent].stage != Stage::Other));
            ids.push_back(m_plan.nodes.add({prefix + job.id, plainTitle(job),
                                            inherits ? m_plan.nodes[*parent].stage : stage, file, &job, parent}));
        }
        m_callers.push_back(file->key);
        for (const NodeId id : ids) {
            for (const int needed : m_plan.nodes[id].job->neededJobs)
                m_plan.nodes[id].needs.push_back(ids[needed]);
            if (!m_plan.nodes[id].job->uses.isEmpty())
                openCall(id);
        }
        m_callers.pop_back();
        return ids;
    }

private:
    void openCall(NodeId id)
    {
        const Result<WorkflowPtr> callee = calleeOf(m_plan.nodes[id]);
        if (!callee) {
            m_plan.nodes[id].closedBecause = callee.failure().message;
            return;
        }
        std::vector<NodeId> children = addJobs(*callee, id);
        PlanNode& node = m_plan.nodes[id];
        node.callee = *callee;
        node.children = std::move(children);
        if (node.stage == Stage::Other)
            node.stage = m_plan.nodes[node.children.back()].stage;
    }

    Result<WorkflowPtr> calleeOf(const PlanNode& node)
    {
        const JobDefinition& job = *node.job;
        if (!job.callee)
            return Failure(Failure::Kind::BadInput, u"\"%1\" does not name a workflow."_s.arg(job.uses));
        const ProblemList problems(*node.file, m_plan.problems);
        const QString name = job.callee->fileName();
        const auto refuse = [&](const char* rule, const QString& message) {
            problems.error(job.body->find(u"uses")->range, rule, message);
            return Failure(Failure::Kind::BadInput, message);
        };
        if (std::ranges::find(m_callers, *job.callee) != m_callers.end())
            return refuse("call", u"%1 ends up calling itself."_s.arg(name));
        if (m_callers.size() >= Plan::mostCallDepth)
            return refuse("limit",
                          u"This call is past the limit of %1 levels of workflows."_s.arg(Plan::mostCallDepth));

        const Result<WorkflowPtr>& callee = read(*job.callee);
        if (!callee) {
            const bool isAbsent = job.callee->isLocal() && callee.failure().kind == Failure::Kind::NotFound;
            return isAbsent ? refuse("call", u"There is no workflow %1."_s.arg(job.callee->path)) : callee.failure();
        }
        const Workflow& file = **callee;
        if (file.jobs.empty()) {
            const Problem& first = file.problems.front();
            return refuse(
                "call",
                u"%1 cannot be read, at line %2: %3"_s.arg(name, QString::number(first.position.line), first.message));
        }
        const Trigger* callTrigger = file.trigger(u"workflow_call");
        if (!callTrigger)
            return refuse("call", u"%1 cannot be called: it has no workflow_call trigger."_s.arg(name));
        if (m_plan.nodes.size() + file.jobs.size() > Plan::mostJobs)
            return refuse(
                "limit",
                u"With this call the workflow is past the limit of %1 jobs."_s.arg(formatCount(Plan::mostJobs)));
        if (!m_checked.contains(&job))
            CallCheck(job, *callTrigger, problems).run();
        m_checked.insert(&job);
        return callee;
    }

    const Result<WorkflowPtr>& read(const FileKey& key)
    {
        const QString name = key.display();
        const auto known = m_callees.find(name);
        return known != m_callees.end() ? known->second : m_callees.emplace(name, m_readCallee(key)).first->second;
    }

    Plan& m_plan;
    const CalleeReader& m_readCallee;
    std::vector<FileKey> m_callers;
    std::map<QString, Result<WorkflowPtr>> m_callees;
    std::unordered_map<const JobDefinition*, Stage> m_stages;
    QSet<const JobDefinition*> m_checked;
};

} // namespace

void buildCallTree(Plan& plan, const CalleeReader& readCallee)
{
    plan.roots = CallTreeBuilder(plan, readCallee).addJobs(plan.workflow, std::nullopt);
}

} // namespace signalbox
