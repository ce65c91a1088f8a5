#include "model/edit/WrittenMatrix.h"

#include "model/base/Text.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/Spellings.h"
#include "model/workflow/Evaluate.h"

namespace signalbox {
namespace {

bool holdsJsonMatrix(const YamlNode* node)
{
    const Value json = node ? jsonIn(*node) : Value();
    return !json.members().empty()
        && std::ranges::all_of(json.members(), [](const auto& member) { return member.second.isArray(); });
}

} // namespace

Value jsonIn(const YamlNode& scalar)
{
    const QString trimmed = scalar.text.trimmed();
    if (!trimmed.startsWith(u'[') && !trimmed.startsWith(u'{')
        && !trimmed.contains("fromJSON('"_L1, Qt::CaseInsensitive))
        return {};
    const QByteArray text = scalar.text.toUtf8();
    const std::optional<ByteRange> range = jsonWithin(text);
    if (!range)
        return {};
    const YamlDocument json(text.sliced(range->begin, range->size()));
    return json.root() ? literalValue(*json.root()) : Value();
}

std::vector<MatrixSite> matrixSitesIn(const Workflow& file)
{
    std::vector<MatrixSite> sites;
    for (const JobDefinition& job : file.jobs) {
        if (job.matrix && job.matrix->isMapping())
            sites.push_back({job.id});
        for (const auto& [key, value] : entriesOf(job.with)) {
            if (holdsJsonMatrix(value))
                sites.push_back({job.id, {u"jobs"_s, job.id, u"with"_s, key->text}});
        }
    }
    for (const Trigger& trigger : file.triggers) {
        for (const InputDefinition& input : trigger.inputs) {
            if (holdsJsonMatrix(input.defaultValue))
                sites.push_back({{}, {u"on"_s, trigger.event, u"inputs"_s, input.name, u"default"_s}});
        }
    }
    return sites;
}

MatrixSite matrixSiteOf(const Workflow& file, const QString& job)
{
    const QString id = file.job(job) ? file.job(job)->id : job;
    const std::vector<MatrixSite> sites = matrixSitesIn(file);
    const auto found = std::ranges::find(sites, id, &MatrixSite::job);
    return found == sites.end() ? MatrixSite{id} : *found;
}

std::optional<EditTarget> editTargetOf(const Plan& plan, NodeId node)
{
    bool isComputed = false;
    for (std::optional<NodeId> at = node; at; at = plan.nodes[*at].parent) {
        const PlanNode& level = plan.nodes[*at];
        if (!level.job)
            return std::nullopt;
        const YamlNode* matrix = level.job->matrix;
        if (matrix && matrix->isMapping() && !isComputed)
            return level.file->key.isLocal() ? std::optional(EditTarget{level.file->key.path, {level.job->id}})
                                             : std::nullopt;
        isComputed |= matrix != nullptr;
        if (!isComputed || !level.file->key.isLocal())
            continue;
        const std::vector<MatrixSite> sites = matrixSitesIn(*level.file);
        // Nearest first: its own input, that of a job whose outputs it reads, a default.
        for (const QString& job : QStringList{level.job->id} + level.job->needs + QStringList{QString()}) {
            const auto found = std::ranges::find_if(
                sites, [&](const MatrixSite& site) { return site.job == job && !site.json.isEmpty(); });
            if (found != sites.end() && (!job.isEmpty() || !level.parent))
                return EditTarget{level.file->key.path, *found};
        }
    }
    return std::nullopt;
}

Value writtenMatrix(const Workflow& file, const MatrixSite& site)
{
    if (!site.json.isEmpty()) {
        const YamlNode* text = nodeAt(file.document->root(), site.json);
        return text ? jsonIn(*text) : Value();
    }
    const JobDefinition* job = file.job(site.job);
    return !job ? Value() : job->matrix ? literalValue(*job->matrix) : Value(Value::Members());
}

Value::Members writtenValuesOf(const Grid& grid, const GridCell& cell, const Value& matrix)
{
    const Value::Items entries = entriesIn(matrix, includeKey);
    Value::Members values;
    for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
        const QString& name = grid.axes[axis].name;
        const Value& value = grid.axes[axis].values[cell.position[axis]];
        const bool isInEntries =
            std::ranges::any_of(entries, [&](const Value& entry) { return mentions(entry, name, value); });
        const bool isInAxis = matrix.find(name) && (!value.isNull() || cell.mark != GridCell::Mark::Added);
        if (!value.firstUnknown() && (isInAxis || isInEntries))
            values.emplace_back(name, value);
    }
    return values;
}

QMap<QString, QString> respellingsFor(const Value& matrix, const QString& axis, const Value& like, const QString& text)
{
    QMap<QString, QString> respellings;
    const Spellings spellings(like.toLabel());
    for (const QString& list : {includeKey, excludeKey}) {
        for (const Value& entry : entriesIn(matrix, list)) {
            for (const auto& [key, value] : mentions(entry, axis, like) ? entry.members() : Value::Members()) {
                if (!sameIgnoringCase(key, axis) && value.isScalar() && spellings.occursIn(value.toText()))
                    respellings[value.toText()] = spellings.replacedIn(value.toText(), text);
            }
        }
    }
    return respellings;
}

} // namespace signalbox
