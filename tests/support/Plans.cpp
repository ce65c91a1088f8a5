#include "tests/support/Plans.h"

#include "model/base/Text.h"

namespace signalbox::test {

WorkflowPtr workflowFrom(const QByteArray& yaml)
{
    return readWorkflow({u".github/workflows/ci.yml"_s}, yaml);
}

Plan planFrom(const QByteArray& yaml, const QMap<QString, QByteArray>& callees, const PlanOptions& options)
{
    const auto readCallee = [&](const FileKey& key) -> Result<WorkflowPtr> {
        if (callees.contains(key.fileName()))
            return readWorkflow(key, callees.value(key.fileName()));
        return Failure(key.isLocal() ? Failure::Kind::NotFound : Failure::Kind::Offline, u"It is not here."_s);
    };
    return makePlan(workflowFrom(yaml), readCallee, options);
}

QByteArray withJobs(const QByteArray& jobs, const QByteArray& on)
{
    return "on: " + on + "\njobs:\n  "
        + jobs.trimmed().replace("<job>", "runs-on: linux, steps: [{run: work}]").replace("\n", "\n  ") + '\n';
}

QStringList instanceNames(const Plan& plan)
{
    QStringList names;
    std::ranges::transform(plan.instances, std::back_inserter(names), &Instance::name);
    return names;
}

} // namespace signalbox::test
