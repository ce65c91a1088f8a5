#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Readers.h"

#include <QHash>

namespace signalbox::reading {
namespace {

InputDefinition readInput(const YamlEntry& entry)
{
    using Type = InputDefinition::Type;
    static const QHash<QString, Type> types{{u"number"_s, Type::Number},
                                            {u"boolean"_s, Type::Boolean},
                                            {u"choice"_s, Type::Choice},
                                            {u"environment"_s, Type::Environment}};
    const YamlNode& body = *entry.value;
    const YamlNode* required = body.find(u"required");
    InputDefinition input{.name = entry.key->text,
                          .description = body.textOf(u"description").trimmed(),
                          .type = types.value(body.textOf(u"type"), Type::String),
                          .required = required && literalValue(*required) == Value(true),
                          .defaultValue = body.find(u"default"),
                          .key = entry.key};
    for (const YamlNode* option : scalarsOf(body.find(u"options")))
        input.options << literalValue(*option).toText();
    return input;
}

void checkFilters(const Trigger& trigger, const ProblemList& problems)
{
    for (const QString& name : {u"branches"_s, u"tags"_s, u"paths"_s}) {
        const QString twin = name + u"-ignore"_s;
        if (childOf(trigger.settings, name) && childOf(trigger.settings, twin)) {
            problems.error(trigger.settings->entry(twin)->key->range, "filter",
                           u"One event cannot have both \"%1\" and \"%2\"."_s.arg(name, twin));
        }
    }
}

} // namespace

void readTriggers(Workflow& workflow, const ProblemList& problems)
{
    const YamlNode* on = workflow.document->root()->find(u"on");
    for (const YamlNode* event : scalarsOf(on))
        workflow.triggers.push_back({.event = event->text, .key = event});
    for (const YamlEntry& entry : entriesOf(on)) {
        Trigger trigger{entry.key->text, entry.key, entry.value->isScalar() ? nullptr : entry.value};
        std::ranges::transform(entriesOf(childOf(trigger.settings, u"inputs")), std::back_inserter(trigger.inputs),
                               readInput);
        checkFilters(trigger, problems);
        workflow.triggers.push_back(std::move(trigger));
    }
}

} // namespace signalbox::reading
