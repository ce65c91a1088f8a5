#include "model/base/Text.h"
#include "model/workflow/Readers.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

void readGeneratorNotice(Workflow& workflow)
{
    static const QRegularExpression notice(
        uR"(@generated|do not (manually )?(edit|modify)|auto-?generated|(automatically|was|is|been) generated)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression script(
        uR"([\w./-]+\.(py|sh|js|mjs|ts|rb|rs|go|kts|cue|jsonnet|pkl|ps1)\b|`[^`\n]+`)"_s);
    static const QRegularExpression templateFile(uR"([\w./-]+\.(j2|jinja2?|tmpl|tpl|in|erb)\b)"_s);

    const Source& source = workflow.source();
    QString comments;
    for (int number = 1; number <= source.lineCount(); ++number) {
        const QByteArrayView line = source.slice(source.line(number)).trimmed();
        if (!line.isEmpty() && !line.startsWith('#') && line != "---")
            break;
        comments += QString::fromUtf8(line) + u'\n';
    }
    workflow.isGenerated = comments.contains(notice);
    if (!workflow.isGenerated)
        return;
    workflow.generator = script.match(comments).captured().remove(u'`');
    if (workflow.generator.isEmpty())
        workflow.generator = templateFile.match(comments).captured();
}

void readDocument(Workflow& workflow, const ProblemList& problems)
{
    const YamlDocument& document = *workflow.document;
    if (const auto& error = document.error()) {
        problems.error({error->offset, error->offset}, error->isLimit ? "limit" : "yaml", error->message);
        return;
    }
    const YamlNode* root = document.root();
    if (!root || !root->isMapping()) {
        problems.error(root ? root->range : ByteRange(), "structure",
                       root ? u"A workflow is a mapping with the keys \"on\" and \"jobs\"."_s
                            : u"The file is empty."_s);
        return;
    }
    workflow.name = root->textOf(u"name");
    readGeneratorNotice(workflow);
    reading::readJobs(workflow, problems);
    reading::readTriggers(workflow, problems);
    reading::resolveNeeds(workflow, problems);
    reading::parseExpressions(workflow, problems);
    reading::checkSpelling(
        *root,
        {u"name"_s, u"run-name"_s, u"on"_s, u"env"_s, u"defaults"_s, u"permissions"_s, u"concurrency"_s, u"jobs"_s},
        problems);
    for (const YamlNode* key : document.duplicateKeys())
        problems.error(key->range, "duplicate-key", u"\"%1\" is already a key of this mapping."_s.arg(key->text));
}

} // namespace

void reading::checkSpelling(const YamlNode& mapping, const QStringList& known, const ProblemList& problems)
{
    const auto essence = [](const QString& key) {
        QString letters = key.toLower().remove(u'-').remove(u'_');
        return letters.endsWith(u's') ? letters.chopped(1) : letters;
    };
    for (const YamlEntry& entry : mapping.entries) {
        const QString& key = entry.key->text;
        if (known.contains(key))
            continue;
        const auto meant = std::ranges::find(known, essence(key), essence);
        if (key == u"<<")
            problems.error(entry.key->range, "structure", u"GitHub has no merge keys: \"<<\" is not allowed here."_s);
        else if (meant != known.end())
            problems.error(entry.key->range, "structure", u"\"%1\" must be spelt \"%2\"."_s.arg(key, *meant));
    }
}

WorkflowPtr readWorkflow(FileKey key, QByteArray bytes)
{
    return workflowIn(std::make_shared<YamlDocument>(std::move(bytes)), std::move(key));
}

WorkflowPtr workflowIn(DocumentPtr document, FileKey key)
{
    auto workflow = std::make_shared<Workflow>();
    workflow->key = std::move(key);
    workflow->document = std::move(document);
    readDocument(*workflow, ProblemList(*workflow, workflow->problems));
    sortProblems(workflow->problems);
    return workflow;
}

} // namespace signalbox
