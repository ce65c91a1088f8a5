#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Readers.h"

#include <QRegularExpression>
#include <QSet>

namespace signalbox::reading {
namespace {

bool isValidJobId(const QString& id)
{
    constexpr qsizetype tooLong = 100;
    const auto isAllowed = [](QChar character) {
        return (character.unicode() < 0x80 && character.isLetterOrNumber()) || character == u'_' || character == u'-';
    };
    return !id.isEmpty() && id.size() < tooLong && (id.front().isLetter() || id.front() == u'_')
        && !id.startsWith(u"__") && std::ranges::all_of(id, isAllowed);
}

/// A local call means the repository and commit of the file that makes it.
std::optional<FileKey> calleeOf(const QString& uses, const FileKey& caller)
{
    static const QRegularExpression form(
        uR"(^(?:[.$]|([\w.-]+/[\w.-]+))/+(\.github/workflows(?:-lab)?/[^/\\@]+\.ya?ml)(?:@(.+))?$)"_s);
    const QRegularExpressionMatch match = form.match(uses);
    const QString repository = match.captured(1);
    if (!match.hasMatch() || match.hasCaptured(1) != match.hasCaptured(3) || repository.split(u'/').contains(u".."))
        return std::nullopt;
    if (repository.isEmpty())
        return FileKey{match.captured(2), caller.repository, caller.ref};
    return FileKey{match.captured(2), repository, match.captured(3)};
}

StepDefinition readStep(const YamlNode* node)
{
    StepDefinition step{node, node->textOf(u"id"), node->textOf(u"name"), node->textOf(u"uses"), node->textOf(u"run")};
    if (step.title.isEmpty()) {
        const QStringView script = QStringView(step.run).trimmed();
        step.title = u"Run "_s + (step.uses.isEmpty() ? script.left(script.indexOf(u'\n')).toString() : step.uses);
    }
    return step;
}

JobDefinition readJob(const YamlEntry& entry, const FileKey& file)
{
    const YamlNode& body = *entry.value;
    JobDefinition job{.id = entry.key->text,
                      .key = entry.key,
                      .body = &body,
                      .uses = body.textOf(u"uses").trimmed(),
                      .name = body.find(u"name"),
                      .condition = body.find(u"if"),
                      .runsOn = body.find(u"runs-on"),
                      .strategy = body.find(u"strategy"),
                      .with = body.find(u"with"),
                      .env = body.find(u"env"),
                      .outputs = body.find(u"outputs")};
    for (const YamlNode* needed : scalarsOf(body.find(u"needs")))
        job.needs << needed->text;
    if (!job.uses.isEmpty())
        job.callee = calleeOf(job.uses, file);
    job.matrix = job.strategy && job.strategy->text.contains(u"${{") ? job.strategy : childOf(job.strategy, u"matrix");
    if (const YamlNode* steps = body.find(u"steps"))
        std::ranges::transform(steps->items, std::back_inserter(job.steps), readStep);
    return job;
}

void checkJob(const JobDefinition& job, const ProblemList& problems)
{
    static const QStringList ofAnyJob{u"name"_s,     u"needs"_s, u"if"_s,   u"permissions"_s, u"concurrency"_s,
                                      u"strategy"_s, u"uses"_s,  u"with"_s, u"secrets"_s};
    static const QStringList notOfCalls{
        u"runs-on"_s,  u"steps"_s,     u"env"_s,      u"environment"_s,     u"outputs"_s,
        u"defaults"_s, u"container"_s, u"services"_s, u"timeout-minutes"_s, u"continue-on-error"_s};
    static const QStringList known = ofAnyJob + notOfCalls;

    if (!isValidJobId(job.id)) {
        problems.error(
            job.key->range, "job-id",
            u"\"%1\" is no valid job id: use up to 99 ASCII letters, digits, \"_\" and \"-\", and begin with a letter or \"_\"."_s
                .arg(job.id));
    }
    checkSpelling(*job.body, known, problems);
    if (job.uses.isEmpty()) {
        if (!job.runsOn || (job.runsOn->isScalar() && job.runsOn->text.isEmpty()))
            problems.error(job.key->range, "structure",
                           u"The job \"%1\" has neither \"runs-on\" nor \"uses\"."_s.arg(job.id));
        else if (job.steps.empty())
            problems.error(job.key->range, "structure", u"The job \"%1\" has no steps."_s.arg(job.id));
        return;
    }
    if (!job.callee) {
        problems.error(job.body->find(u"uses")->range, "call",
                       u"\"uses\" must be ./.github/workflows/FILE or OWNER/REPO/.github/workflows/FILE@REF."_s);
    }
    for (const YamlEntry& entry : job.body->entries) {
        if (notOfCalls.contains(entry.key->text))
            problems.error(entry.key->range, "structure",
                           u"A job that calls a workflow cannot have \"%1\"."_s.arg(entry.key->text));
    }
}

} // namespace

void readJobs(Workflow& workflow, const ProblemList& problems)
{
    const YamlNode& root = *workflow.document->root();
    const std::span<const YamlEntry> entries = entriesOf(root.find(u"jobs"));
    if (entries.empty()) {
        const YamlEntry* jobs = root.entry(u"jobs");
        problems.error(jobs ? jobs->key->range : ByteRange{root.range.begin, root.range.begin}, "structure",
                       u"The workflow has no jobs."_s);
    }
    QSet<QString> ids;
    for (const YamlEntry& entry : entries) {
        // A repeated id is reported as a duplicate key.
        const QString id = entry.key->text.toCaseFolded();
        if (ids.contains(id))
            continue;
        ids.insert(id);
        checkJob(workflow.jobs.emplace_back(readJob(entry, workflow.key)), problems);
    }
}

} // namespace signalbox::reading
