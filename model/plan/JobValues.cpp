#include "model/plan/JobValues.h"

#include "model/base/Text.h"
#include "model/expression/Json.h"
#include "model/expression/PartialText.h"
#include "model/workflow/Evaluate.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

/// Of `a && b && c`, the part that is false or unknown; else the whole.
QString decidingPart(const Template& condition, const Scope& scope, std::optional<bool> truth)
{
    const Expression& whole = condition.expressions().front();
    if (truth != true && whole.root().kind == ExpressionNode::Kind::And) {
        for (const ExpressionNode& operand : whole.root().operands) {
            if (Expression(whole.textOf(operand)).evaluate(scope).truth() == truth)
                return whole.textOf(operand).simplified();
        }
    }
    return whole.text().simplified();
}

Decision judgeCondition(const Template& condition, const Scope& scope)
{
    if (!condition.isOneExpression())
        return {true, u"Its condition is text, so it is always true."_s};
    try {
        const Value value = condition.evaluate(scope);
        const QString part = decidingPart(condition, scope, value.truth());
        if (value.isPresumed() && value.truth() == false)
            return {std::nullopt, u"It depends on what a step hands on: "_s + part};
        if (value.truth())
            return {value.truth(),
                    (value.isTrue() ? u"Its condition is true: "_s : u"Its condition is false: "_s) + part};
        return {std::nullopt, u"It depends on %1: %2"_s.arg(value.unknownFacts().cause, part)};
    } catch (const ExpressionError& error) {
        return {std::nullopt, u"Its condition fails: %1."_s.arg(error.message)};
    }
}

bool isJsonCollection(const Value& text)
{
    try {
        const Value parsed = fromJson(text);
        // An empty one is what a script writes when it has nothing better.
        const Value cells = parsed.find(u"include") ? parsed.at(u"include"_s) : parsed;
        return !cells.items().empty() || !cells.members().empty();
    } catch (const ExpressionError&) {
        return false;
    }
}

/// What a step is given under the output's own name, or the one JSON text that its script writes to that output.
std::optional<Value> handedOn(const Workflow& file, const StepDefinition& step, const QString& output,
                              const Scope& scope)
{
    const auto essence = [](const QString& name) { return name.toLower().replace(u'_', u'-'); };
    for (const QStringView section : {u"with", u"env"}) {
        for (const YamlEntry& entry : entriesOf(step.node->find(section))) {
            if (essence(entry.key->text) == essence(output))
                return evaluateOrUnknown(file, entry.value, scope);
        }
    }
    const QString assignment = output + u'=';
    if (step.run.count(assignment) != 1)
        return std::nullopt;
    static const QRegularExpression written(uR"(^([\[{][^$`\n]*[\]}])["']?\s*>>)"_s);
    const QRegularExpressionMatch match =
        written.match(step.run.sliced(step.run.indexOf(assignment) + assignment.size()));
    return match.hasMatch() ? std::optional<Value>(match.captured(1).replace(u"\\\""_s, u"\""_s)) : std::nullopt;
}

} // namespace

Decision decideCondition(const Workflow& file, const JobDefinition& job, const Scope& scope)
{
    Decision own{true};
    const Template* condition = templateOf(file, job.condition);
    if (condition)
        own = judgeCondition(*condition, scope);
    else if (job.condition && !job.condition->text.trimmed().isEmpty())
        own = {literalValue(*job.condition).isString() ? std::nullopt : literalValue(*job.condition).truth(),
               u"Its condition is %1."_s.arg(job.condition->text)};
    if (job.condition)
        own.line = file.source().lineAt(job.condition->range.begin);

    const bool optsOut = condition && condition->calls({u"success"_s, u"failure"_s, u"cancelled"_s, u"always"_s});
    if (optsOut || scope.succeeded.isTrue() || own.runs == false)
        return own;
    // The planner words this, since it knows which job is to blame.
    return own.runs || scope.succeeded.truth() ? Decision{scope.succeeded.truth()} : own;
}

void nameLevel(Level& level, const Workflow& file, const JobDefinition& job, const Scope& scope)
{
    const Template* written = templateOf(file, job.name);
    const bool isComputed = written
        && !(written->isOneExpression() && written->expressions().front().root().kind == ExpressionNode::Kind::Literal);
    const Value name = evaluateOrUnknown(file, job.name, scope);
    const QString base = isComputed || name.toText().isEmpty() ? job.id : name.toText();
    level.unexpandedName = isComputed ? written->outline() : PartialText{{base}};
    level.hasGeneratedName = level.expansion && (!isComputed || name.toText().isEmpty());

    if (isComputed && !name.toText().isEmpty())
        level.name = name.toPartialText();
    else if (level.combination)
        level.name = matrixJobName(base, *level.combination).toPartialText();
    else if (level.expansion)
        level.name = {{base + u" ("_s}, {u"matrix"_s, true}, {u")"_s}};
    else
        level.name = {{base}};
}

RunnerRequest requestedRunner(const Value& runsOn)
{
    RunnerRequest request;
    const Value labels = runsOn.isObject() ? runsOn.at(u"labels"_s) : runsOn;
    for (const Value& label : labels.isArray() ? labels.items() : Value::Items{labels}) {
        if (!label.toLabel().isEmpty())
            request.labels << label.toLabel();
    }
    if (runsOn.isObject())
        request.group = runsOn.at(u"group"_s).toText();
    request.known = !runsOn.firstUnknown() && (!request.labels.isEmpty() || !request.group.isEmpty());
    return request;
}

Value calleeInputs(const Workflow& file, const JobDefinition& job, const Workflow& callee, const Scope& scope)
{
    Value::Members inputs;
    for (const InputDefinition& input : callee.trigger(u"workflow_call")->inputs) {
        const YamlNode* given = job.with ? job.with->find(input.name, Qt::CaseInsensitive) : nullptr;
        Value value = given ? evaluateOrUnknown(file, given, scope)
                            : evaluateOrUnknown(callee, input.defaultValue,
                                                withContext(scope, u"inputs"_s, Value::unknown(u"inputs"_s)));
        const Value empty = emptyInput(input.type);
        if (value.isNull())
            value = empty;
        else if (empty.isString() && !value.isUnknown())
            value = Value(value.toText()).presumedIf(value.isPresumed());
        inputs.emplace_back(input.name, value);
    }
    return inputs;
}

Value presumedSteps(const Workflow& file, const JobDefinition& job, const Scope& scope)
{
    Value::Members steps;
    for (const StepDefinition& step : job.steps) {
        if (step.id.isEmpty())
            continue;
        Value::Members outputs;
        for (const YamlEntry& output : entriesOf(job.outputs)) {
            const Template* value = templateOf(file, output.value);
            const std::vector<Reference> references = value && value->isOneExpression()
                ? value->expressions().front().references()
                : std::vector<Reference>();
            const QStringList path = references.size() == 1 ? references.front().path : QStringList();
            if (path.size() != 4 || !sameIgnoringCase(path[1], step.id))
                continue;
            if (const auto text = handedOn(file, step, path[3], scope); text && isJsonCollection(*text))
                outputs.emplace_back(path[3], text->presumedIf(true));
        }
        const QString path = u"steps."_s + step.id;
        steps.emplace_back(step.id,
                           Value::partial(path, {{u"outputs"_s, Value::partial(path + u".outputs"_s, outputs)}}));
    }
    return Value::partial(u"steps"_s, steps);
}

Scope withContext(Scope scope, const QString& name, const Value& value)
{
    scope.contexts = mergedMembers(scope.contexts, Value::Members{{name, value}});
    return scope;
}

} // namespace signalbox
