#include "model/base/Text.h"
#include "model/edit/Diff.h"
#include "model/edit/MatrixEdit.h"
#include "model/expression/Json.h"
#include "model/expression/Template.h"
#include "model/log/Ansi.h"
#include "model/log/Cause.h"
#include "model/log/Comparison.h"
#include "model/log/Log.h"
#include "model/log/Rules.h"
#include "model/log/Search.h"
#include "model/plan/GridChoices.h"
#include "model/plan/GridTable.h"
#include "model/run/BoundRun.h"
#include "model/workflow/FilterPattern.h"
#include "model/yaml/Pieces.h"
#include "tests/support/YamlTrees.h"

#include <QTemporaryFile>

#include <map>

namespace signalbox {
namespace {

void require(bool holds, const char* what)
{
    if (!holds)
        qFatal("%s", what);
}

void checkRanges(const YamlNode& node, const Source& source)
{
    require(0 <= node.range.begin && node.range.begin <= node.range.end && node.range.end <= source.bytes().size(),
            "A range leaves the file");
    for (const YamlNode* item : node.items)
        checkRanges(*item, source);
    for (const YamlEntry& entry : node.entries)
        checkRanges(*entry.value, source);
}

/// From bytes to a plan, its grids, and a run that lists the plan's own names.
void fuzzPlan(const QByteArray& bytes)
{
    const WorkflowPtr workflow = readWorkflow({u".github/workflows/ci.yml"_s}, bytes);
    if (workflow->document->root())
        checkRanges(*workflow->document->root(), workflow->source());
    // What is not text is refused before any of it is parsed.
    const bool isText = std::ranges::none_of(bytes, [](char byte) { return byte >= 0 && byte < '\a'; });
    if (const auto pieces = isText ? yaml::buildTreeInPieces(workflow->source(), 1) : std::nullopt) {
        const YamlNode* whole = workflow->document->root();
        require(whole && test::describeTree(*pieces->root) == test::describeTree(*whole),
                "The pieces differ from the whole");
    }
    // A callee is the same text with its calls defused, so that calls open.
    const auto readCallee = [&](const FileKey& key) {
        return Result(readWorkflow(key, QByteArray(bytes).replace("uses:", "used:").replace("push", "workflow_call")));
    };
    makePlan(workflow, readCallee,
             {.event = Event{.name = bytes.size() % 2 == 0 ? u"push"_s : u"workflow_dispatch"_s}});

    require(findProblems(workflow, readCallee).size() == makePlan(workflow, readCallee).problems.size(),
            "The check and the plan disagree");

    const Plan plan = makePlan(workflow, readCallee, planOptionsFor({}, u"o/r"_s));
    std::vector<Job> rows;
    for (const Instance& instance : plan.instances | std::views::take(30))
        rows.push_back({.name = instance.name,
                        .statusText = u"completed"_s,
                        .conclusionText = rows.size() % 3 == 0 ? u"skipped"_s : u"success"_s});
    const BoundRun bound = bindRun(plan, {}, rows);
    for (const BoundRow& row : bound.rows)
        require(!row.instances.empty(), "A row is not drawn");
    for (const PlanNode& node : bound.plan->nodes)
        require(!node.instances.empty(), "A job has no instance");
    gridChoices(*bound.plan);
    for (const Grid& grid : bound.plan->grids) {
        const GridTable table(grid, GridArrangement::suiting(grid));
        for (int cell = 0; cell < std::ssize(grid.cells); ++cell)
            require(table.cellAt(table.slotOf(cell).row, table.slotOf(cell).column) == cell, "Two cells share a place");
    }
}

void fuzzExpression(const QByteArray& bytes)
{
    static const Scope scope{fromJson(u"{matrix: {os: 'linux', n: [1, {a: null}]}, inputs: {}}"_s)};
    try {
        const Template parsed = Template::condition(QString::fromUtf8(bytes));
        for (const Expression& expression : parsed.expressions())
            expression.references();
        parsed.evaluate(scope).toLabel();
    } catch (const ExpressionError&) {
        return;
    }
}

void fuzzJson(const QByteArray& bytes)
{
    Value text;
    try {
        text = toJsonText(fromJson(QString::fromUtf8(bytes)));
    } catch (const ExpressionError&) {
        return;
    }
    require(toJsonText(fromJson(text)).toText().count(u'\n') <= text.toText().count(u'\n'),
            "JSON grows when it is read again");
}

void fuzzFilter(const QByteArray& bytes)
{
    QStringList lines = QString::fromUtf8(bytes).split(u'\n');
    const QString text = lines.takeLast();
    const FilterPatterns::Match match = FilterPatterns(lines).match(text);
    require(!match.included || lines.contains(match.pattern), "A match names no pattern");
}

/// The first three lines choose an edit and its two texts; the rest is the file.
void fuzzEdit(const QByteArray& input)
{
    const QByteArrayList lines = input.split('\n');
    const QByteArray bytes = lines.mid(3).join('\n');
    const WorkflowPtr workflow = readWorkflow({}, bytes);
    const auto job = std::ranges::find_if(
        workflow->jobs, [](const JobDefinition& each) { return each.matrix && !each.matrix->entries.empty(); });
    if (job == workflow->jobs.end())
        return;
    const QString text = QString::fromUtf8(lines[1]);
    const QString other = QString::fromUtf8(lines[2]);
    const YamlEntry& first = job->matrix->entries.front();
    const QString axis = first.key->text;
    const Value value = literalValue(first.value->items.empty() ? *first.value : *first.value->items.front());
    const std::vector<MatrixEdit> edits{edit::AddValue{axis, text},
                                        edit::AddValue{axis, text, value},
                                        edit::RemoveValue{axis, value},
                                        edit::RenameValue{axis, value, text},
                                        edit::MoveValue{axis, value, 1},
                                        edit::AddAxis{text, {other}},
                                        edit::RemoveAxis{axis},
                                        edit::RenameAxis{axis, text},
                                        edit::Exclude{{{axis, value}}},
                                        edit::Restore{{{axis, value}}},
                                        edit::Include{{{text, other}}},
                                        edit::SetEntryField{0, text, other},
                                        edit::CopyEntry{0},
                                        edit::RemoveEntry{0},
                                        edit::SetStrategy{u"fail-fast"_s, false}};
    const auto edited = attempt(
        [&] { return applyEdit(*workflow, {job->id}, edits[qHash(lines[0], 0) % edits.size()]).file->bytes(); });
    if (!edited)
        return;
    require(YamlDocument(*edited).root() != nullptr, "An edit broke the file");
    require(patchFor(u"ci.yml"_s, bytes, *edited).isEmpty() == (*edited == bytes), "The patch misses a change");
}

void fuzzLog(const QByteArray& bytes)
{
    QTemporaryFile file;
    require(file.open() && file.write(bytes) == bytes.size() && file.flush(), "Cannot write the log");
    const Log log(file.fileName(), {}, {});
    if (const auto cause = findCause(log.file, log.outline, JobOutcome::Failed, Rules::standard(), {}))
        require(cause->line >= 1 && cause->line <= bytes.count('\n') + 1, "The cause lies outside the log");
    require(compareLogs(log.file, log.file, {}).newLines.empty(), "A log differs from itself");
    for (const bool matchCase : {true, false})
        LogSearch({.text = u"error"_s, .matchCase = matchCase}).findLines(log.file, {});
    StyledText styled;
    styled.append(log.file.bytes());
    require(!styled.text.contains(QLatin1Char(escapeCharacter)), "An escape got through");
}

} // namespace
} // namespace signalbox

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    using namespace signalbox;
    static const auto target =
        std::map<QByteArray, void (*)(const QByteArray&)>{{"plan", fuzzPlan}, {"expression", fuzzExpression},
                                                          {"json", fuzzJson}, {"filter", fuzzFilter},
                                                          {"edit", fuzzEdit}, {"log", fuzzLog}}
            .at(qgetenv("SIGNALBOX_FUZZ_TARGET"));
    target(QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
