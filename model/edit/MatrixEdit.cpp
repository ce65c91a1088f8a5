#include "model/edit/MatrixEdit.h"

#include "model/base/Text.h"
#include "model/edit/MatrixChanges.h"
#include "model/workflow/Evaluate.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

const QString jobsKey = u"jobs"_s;
const QString strategyKey = u"strategy"_s;
const QString matrixKey = u"matrix"_s;

/// Renames `matrix.NAME` and `matrix['NAME']`, but not inside a string of the expression.
QString renamedInExpression(QString expression, const edit::RenameAxis& change)
{
    const QRegularExpression reference(
        uR"((?<![\w.-])matrix\s*(?:\.\s*(%1)(?![\w-])|\[\s*'+(%1)'+\s*\])|'[^']*')"_s.arg(
            QRegularExpression::escape(change.name)),
        QRegularExpression::CaseInsensitiveOption);
    qsizetype shift = 0;
    for (const QRegularExpressionMatch& match : reference.globalMatch(QString(expression))) {
        if (const int group = match.lastCapturedIndex(); group > 0) {
            expression.replace(match.capturedStart(group) + shift, match.capturedLength(group), change.newName);
            shift += change.newName.size() - match.capturedLength(group);
        }
    }
    return expression;
}

void renameReferences(TreeEditor& file, const QString& job, const edit::RenameAxis& change)
{
    file.rewriteScalars({jobsKey, job}, [&](const QString& text, const TreePath& path) {
        if (!text.contains("${{"_L1))
            return path.last() == TreeStep(u"if"_s) ? renamedInExpression(text, change) : text;
        static const QRegularExpression expression(uR"(\$\{\{(?:'[^']*'|[^'}]|\}(?!\}))*+\}\})"_s);
        QString result;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
            result += text.sliced(done, match.capturedStart() - done) + renamedInExpression(match.captured(), change);
            done = match.capturedEnd();
        }
        return QString(result + text.sliced(done));
    });
}

/// Sets a key of the job's strategy, adding or removing `strategy` itself as needed.
void setInStrategy(TreeEditor& file, const QString& job, const QString& key, const Value& value)
{
    file.setBase({jobsKey, job});
    const TreePath path{strategyKey, key};
    if (file.node(path))
        return value.isNull() ? file.remove(path) : file.replace(path, value);
    if (value.isNull())
        return;
    if (const YamlNode* strategy = file.node({strategyKey})) {
        const YamlEntry* matrix = strategy->entry(matrixKey);
        const auto index = matrix ? matrix - strategy->entries.data() : std::ssize(strategy->entries);
        return file.insert({strategyKey}, static_cast<int>(index), key, value);
    }
    const std::vector<YamlEntry>& entries = file.node()->entries;
    const auto work = std::ranges::find_if(
        entries, [](const YamlEntry& entry) { return entry.key->text == "steps"_L1 || entry.key->text == "uses"_L1; });
    file.insert({}, static_cast<int>(work - entries.begin()), strategyKey, Value::Members{{key, value}});
}

void editDeclared(TreeEditor& file, const QString& job, const MatrixEdit& change)
{
    if (const auto* setting = std::get_if<edit::SetStrategy>(&change)) {
        const Value& value = setting->value;
        if (setting->key == "max-parallel"_L1 && !value.isNull() && value.toText().toInt() < 1
            && !value.toText().startsWith("${{"_L1))
            throw refusal(u"max-parallel must be a whole number of at least 1."_s);
        return setInStrategy(file, job, setting->key, value);
    }
    const YamlNode* strategy = file.node({jobsKey, job, strategyKey});
    const YamlNode* matrix = childOf(strategy, matrixKey);
    if ((strategy && !strategy->isMapping()) || (matrix && !matrix->isMapping())) {
        throw refusal(u"The matrix of %1 is computed by %2: change it where its values come from."_s.arg(
            job, (matrix ? matrix : strategy)->text.simplified()));
    }
    if (!matrix) {
        TreeEditor fresh("{}");
        changeMatrix(fresh, change);
        return setInStrategy(file, job, matrixKey, fresh.value());
    }
    file.setBase({jobsKey, job, strategyKey, matrixKey});
    changeMatrix(file, change);
    if (file.node()->entries.empty())
        setInStrategy(file, job, matrixKey, Value());
}

QStringList changedJobs(const YamlNode& before, const YamlNode& after)
{
    QStringList jobs;
    for (const auto& [key, body] : entriesOf(before.find(jobsKey))) {
        if (literalValue(*body) != literalValue(*nodeAt(&after, {jobsKey, key->text})))
            jobs << key->text;
    }
    return jobs;
}

} // namespace

EditedFile applyEdit(const Workflow& before, const MatrixSite& site, const MatrixEdit& change)
{
    TreeEditor file(before.document);
    const auto* rename = std::get_if<edit::RenameAxis>(&change);
    if (!site.json.isEmpty()) {
        if (rename || std::holds_alternative<edit::SetStrategy>(change))
            throw refusal(u"This matrix is passed to another workflow, where that would have to be changed."_s);
        file.editJsonIn(site.json, [&](TreeEditor& json) {
            changeMatrix(json, change);
            if (json.node()->entries.empty())
                throw refusal(u"That would leave the matrix empty."_s);
        });
    } else if (const YamlNode* job = file.node({jobsKey, site.job}); job && job->isMapping()) {
        editDeclared(file, site.job, change);
    } else {
        throw refusal(u"There is no job %1."_s.arg(site.job));
    }

    file.setBase({});
    const bool hasAliases = !file.document()->aliases().empty();
    const auto changed = [&] {
        return hasAliases ? changedJobs(*before.document->root(), file.root()) : QStringList{site.job};
    };
    if (rename) {
        const QStringList sharing = changed();
        for (const QString& job : sharing)
            renameReferences(file, job, *rename);
        if (changed() != sharing)
            throw refusal(u"Through an anchor, a job with another matrix shares the steps that name this axis."_s);
    }
    QStringList others = changed();
    others.removeAll(site.job);
    return {workflowIn(file.document(), before.key), others};
}

} // namespace signalbox
