#include "model/edit/Effects.h"

#include "model/base/Text.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/WrittenMatrix.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

/// A job is the same job whatever the order of its axes.
QString identityOf(const Plan& plan, const Instance& instance)
{
    QStringList parts;
    for (const auto& [key, value] : instance.matrix.members())
        parts << key + u'=' + value.toLabel();
    parts.sort();
    return plan.nodes[instance.node].path + u'\n' + parts.join(u'\n');
}

/// The instances of `plan` that `other` lacks.
std::vector<const Instance*> instancesOnlyIn(const Plan& plan, const Plan& other)
{
    QHash<QString, int> available;
    for (const Instance& instance : other.instances)
        ++available[identityOf(other, instance)];
    std::vector<const Instance*> only;
    for (const Instance& instance : plan.instances) {
        if (--available[identityOf(plan, instance)] < 0)
            only.push_back(&instance);
    }
    return only;
}

int sharedValueCount(const Instance& left, const Instance& right)
{
    return static_cast<int>(std::ranges::count_if(
        left.matrix.members(), [&](const auto& member) { return right.matrix.at(member.first) == member.second; }));
}

/// Its own usual time or, for a new job, that of the most similar one among the same job's earlier cells.
std::optional<Duration> expectedDuration(const Instance& instance, const QString& path, const Plan& before,
                                         const WorkflowHistory& history)
{
    std::optional<Duration> best = history.usualDuration(instance.name);
    const std::optional<NodeId> node = before.findNode(path);
    if (best || !node)
        return best;
    int mostShared = -1;
    for (const InstanceId id : before.nodes[*node].instances) {
        const int shared = sharedValueCount(instance, before.instances[id]);
        const auto usual = shared >= mostShared ? history.usualDuration(before.instances[id].name) : std::nullopt;
        if (usual) {
            best = usual;
            mostShared = shared;
        }
    }
    return best;
}

/// Each key of a matrix, in lower case, with the texts of its values.
QMap<QString, QSet<QString>> textsByKey(const Value& matrix)
{
    QMap<QString, QSet<QString>> texts;
    for (const auto& [axis, values] : axesOf(matrix)) {
        QSet<QString>& known = texts[axis.toLower()];
        for (const Value& value : values.items())
            known << value.toText();
    }
    for (const Value& entry : entriesIn(matrix, includeKey)) {
        for (const auto& [key, value] : entry.members())
            texts[key.toLower()] << value.toText();
    }
    return texts;
}

void warnOfStaleMentions(const Workflow& file, const JobDefinition& job, const Value& before,
                         std::vector<EditWarning>& warnings)
{
    static const QRegularExpression reference(uR"((?<![\w.-])matrix(?|\.([\w-]+)|\['([\w-]+)'\]))"_s);
    const QMap<QString, QSet<QString>> old = textsByKey(before);
    const QMap<QString, QSet<QString>> now = textsByKey(writtenMatrix(file, {job.id}));
    const Source& source = file.source();
    for (int line = source.lineAt(job.range().begin); line <= source.lineAt(job.range().end); ++line) {
        const QString text = QString::fromUtf8(source.slice(source.line(line))).trimmed();
        QSet<QString> messages;
        for (const QRegularExpressionMatch& match : reference.globalMatch(text.startsWith(u'#') ? QString() : text)) {
            const QString key = match.captured(1);
            if (old.contains(key.toLower()) && !now.contains(key.toLower())) {
                messages << u"still reads matrix.%1, which is gone."_s.arg(key);
                continue;
            }
            for (const QString& value : old.value(key.toLower()) - now.value(key.toLower())) {
                const QString literal = uR"(['"]%1['"]|[=!]=\s*%1(?![\w.]))"_s.arg(QRegularExpression::escape(value));
                if (text.contains(QRegularExpression(literal, QRegularExpression::CaseInsensitiveOption)))
                    messages << u"still compares matrix.%1 with '%2', which is no longer a value."_s.arg(key, value);
            }
        }
        for (const QString& message : std::as_const(messages))
            warnings.push_back({line, u"Line %1 %2"_s.arg(QString::number(line), message)});
    }
}

} // namespace

EditEffects effectsOf(const Plan& before, const Plan& after, const WorkflowHistory& history)
{
    EditEffects effects{static_cast<int>(before.instances.size()), static_cast<int>(after.instances.size())};
    effects.runnerTime = Duration(0);
    const auto count = [&](const Plan& plan, const Instance& instance, int sign) {
        const auto time = expectedDuration(instance, plan.nodes[instance.node].path, before, history);
        effects.runnerTime =
            time && effects.runnerTime ? std::optional(*effects.runnerTime + sign * *time) : std::nullopt;
    };
    for (const Instance* added : instancesOnlyIn(after, before)) {
        effects.addedKeys << added->key;
        count(after, *added, 1);
    }
    for (const Instance* removed : instancesOnlyIn(before, after)) {
        ++effects.removedCount;
        count(before, *removed, -1);
    }
    QSet<QString> names;
    for (const Instance& instance : after.instances)
        names << instance.name;
    for (const Instance& instance : before.instances) {
        if (!names.contains(instance.name))
            effects.lostCheckNames << instance.name;
    }
    effects.lostCheckNames.removeDuplicates();
    return effects;
}

std::vector<EditWarning> warningsAfterEdit(const Workflow& before, const Workflow& after)
{
    std::vector<EditWarning> warnings;
    for (const MatrixSite& site : matrixSitesIn(after)) {
        if (expandMatrix(writtenMatrix(after, site)).state != MatrixExpansion::State::TooLarge)
            continue;
        const JobDefinition* job = after.job(site.job);
        warnings.push_back({job ? after.source().lineAt(job->range().begin) : 1,
                            u"%1 has more than %2 jobs, which GitHub refuses."_s.arg(job ? job->id : u"A matrix"_s,
                                                                                     formatCount(mostMatrixCells))});
    }
    for (const JobDefinition& job : after.jobs) {
        if (const Value old = writtenMatrix(before, {job.id}); old != writtenMatrix(after, {job.id}))
            warnOfStaleMentions(after, job, old, warnings);
    }
    return warnings;
}

QStringList jobsWithSameAxis(const Workflow& file, const MatrixSite& site, const QString& axis)
{
    const Value values = writtenMatrix(file, site).at(axis);
    QStringList jobs;
    for (const JobDefinition& job : file.jobs) {
        if (job.id != site.job && values.isArray() && writtenMatrix(file, {job.id}).at(axis) == values)
            jobs << job.id;
    }
    return jobs;
}

} // namespace signalbox
