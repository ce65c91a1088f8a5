#include "model/workflow/Workflow.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"

namespace signalbox {

QString FileKey::display() const
{
    return isLocal() ? path : repository + u'/' + path + u'@' + ref;
}

std::optional<QStringList> Trigger::filter(QStringView name) const
{
    const YamlNode* patterns = childOf(settings, name);
    if (!patterns || literalValue(*patterns).isNull())
        return std::nullopt;
    QStringList texts;
    for (const YamlNode* pattern : scalarsOf(patterns))
        texts << literalValue(*pattern).toText();
    return texts;
}

const Trigger* Workflow::trigger(QStringView event) const
{
    const auto found =
        std::ranges::find(triggers, event, [](const Trigger& trigger) { return QStringView(trigger.event); });
    return found == triggers.end() ? nullptr : &*found;
}

const JobDefinition* Workflow::job(QStringView id) const
{
    const auto found =
        std::ranges::find_if(jobs, [&](const JobDefinition& job) { return sameIgnoringCase(job.id, id); });
    return found == jobs.end() ? nullptr : &*found;
}

const JobDefinition* Workflow::jobAt(qsizetype offset) const
{
    const auto after =
        std::ranges::upper_bound(jobs, offset, {}, [](const JobDefinition& job) { return job.range().begin; });
    return after != jobs.begin() && offset <= std::prev(after)->range().end ? &*std::prev(after) : nullptr;
}

Problem Workflow::problemAt(ByteRange range, Problem::Severity severity, const QString& rule,
                            const QString& message) const
{
    const JobDefinition* within = jobAt(range.begin);
    return {severity,
            rule,
            message,
            key.display(),
            source().positionAt(range.begin),
            range,
            within ? within->id : QString()};
}

void sortProblems(std::vector<Problem>& problems)
{
    const auto identity = [](const Problem& problem) {
        return std::tie(problem.path, problem.position, problem.message);
    };
    std::ranges::sort(problems, {}, identity);
    problems.erase(std::ranges::unique(problems, {}, identity).begin(), problems.end());
}

} // namespace signalbox
