#include "model/workflow/Event.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

#include <QHash>

namespace signalbox {
namespace {

/// The top-level keys of each event's payload, besides those that all have.
/// https://docs.github.com/webhooks/webhook-events-and-payloads
std::optional<QStringList> payloadKeys(const Event& event)
{
    static const QHash<QString, QString> keys{
        {u"push"_s, u"after base_ref before commits compare created deleted forced head_commit pusher ref"_s},
        {u"pull_request"_s, u"action after before changes label number pull_request"_s},
        {u"schedule"_s, u"schedule workflow"_s},
        {u"workflow_dispatch"_s, u"inputs ref workflow"_s},
        {u"workflow_run"_s, u"action workflow workflow_run"_s},
        {u"release"_s, u"action release"_s},
        {u"merge_group"_s, u"action merge_group"_s},
        {u"create"_s, u"description master_branch pusher_type ref ref_type"_s},
        {u"issues"_s, u"action assignee changes issue label"_s},
        {u"issue_comment"_s, u"action changes comment issue"_s},
        {u"repository_dispatch"_s, u"action branch client_payload"_s},
    };
    const auto found = keys.find(event.isPullRequest() ? u"pull_request"_s : event.name);
    if (found == keys.end())
        return std::nullopt;
    return found->split(u' ') + QStringList{u"enterprise"_s, u"organization"_s, u"repository"_s, u"sender"_s};
}

Value textOrUnknown(const QString& text, const QString& path)
{
    return text.isEmpty() ? Value::unknown(path) : Value(text);
}

Value repositoryPayload(const Event& event)
{
    const QString path = u"github.event.repository"_s;
    Value::Members members{{u"default_branch"_s, event.defaultBranch}};
    if (!event.repository.isEmpty()) {
        members.emplace_back(u"full_name"_s, event.repository);
        members.emplace_back(u"name"_s, event.repository.section(u'/', 1));
        members.emplace_back(u"owner"_s,
                             Value::partial(path + u".owner"_s, {{u"login"_s, event.repository.section(u'/', 0, 0)}}));
    }
    return Value::partial(path, members);
}

QString headBranch(const Event& event)
{
    return event.isRefKnown() ? event.refName() : QString();
}

Value pullRequestPayload(const Event& event)
{
    const QString path = u"github.event.pull_request"_s;
    Value::Items labels;
    for (const QString& label : event.labels)
        labels.push_back(Value::partial(path + u".labels.*"_s, {{u"name"_s, label}}));
    return Value::partial(
        path,
        {{u"labels"_s, labels},
         {u"base"_s, Value::partial(path + u".base"_s, {{u"ref"_s, event.baseBranch()}})},
         {u"head"_s,
          Value::partial(path + u".head"_s, {{u"ref"_s, textOrUnknown(headBranch(event), path + u".head.ref"_s)}})}});
}

Value::Members knownPayload(const Event& event, const Workflow& workflow)
{
    Value::Members members{{u"repository"_s, repositoryPayload(event)}};
    if (!event.activityType().isEmpty())
        members.emplace_back(u"action"_s, event.activityType());
    if (event.name == u"push" || event.name == u"workflow_dispatch")
        members.emplace_back(u"ref"_s, event.fullRef());
    if (event.name == u"workflow_dispatch") {
        // Here, unlike in `inputs`, booleans and numbers are text.
        Value::Members inputs = dispatchInputs(event, workflow).members();
        for (auto& [name, value] : inputs)
            value = value.toText();
        members.emplace_back(u"inputs"_s, inputs);
    }
    if (event.isPullRequest()) {
        members.emplace_back(u"pull_request"_s, pullRequestPayload(event));
        if (!event.activityType().endsWith(u"labeled"))
            members.emplace_back(u"label"_s, Value());
    }
    if (event.name == u"release" && event.isRefKnown())
        members.emplace_back(u"release"_s,
                             Value::partial(u"github.event.release"_s, {{u"tag_name"_s, event.refName()}}));
    if (event.name == u"workflow_run") {
        const QString path = u"github.event.workflow_run"_s;
        members.emplace_back(
            u"workflow_run"_s,
            Value::partial(path,
                           {{u"conclusion"_s, event.activityType() == u"completed" ? Value(u"success"_s) : Value()},
                            {u"head_branch"_s, textOrUnknown(headBranch(event), path + u".head_branch"_s)},
                            {u"event"_s, textOrUnknown(event.upstreamEvent, path + u".event"_s)},
                            {u"name"_s, textOrUnknown(event.upstreamWorkflow, path + u".name"_s)}}));
    }
    return members;
}

Value payload(const Event& event, const Workflow& workflow)
{
    Value::Members members = knownPayload(event, workflow);
    const std::optional<QStringList> keys = payloadKeys(event);
    if (!keys)
        return Value::partial(u"github.event"_s, members);
    const Value known = members;
    for (const QString& key : *keys) {
        if (!known.find(key))
            members.emplace_back(key, Value::unknown(u"github.event."_s + key));
    }
    return members;
}

/// The ref that the run itself is on, which is not always the event's.
Value::Members refMembers(const Event& event)
{
    const auto partlyKnown = [](const QString& folder, const QString& before, const QString& after) {
        const Value name =
            TextBuilder().append(before).appendValue(Value::unknown(u"github.ref_name"_s)).append(after).build();
        return Value::Members{{u"ref"_s, TextBuilder().append(folder).appendValue(name).build()},
                              {u"ref_name"_s, name},
                              {u"ref_type"_s, folder == u"refs/tags/" ? u"tag"_s : u"branch"_s}};
    };
    if (event.name == u"pull_request" && !event.ref.startsWith(u"refs/pull/"))
        return partlyKnown(u"refs/pull/"_s, {}, u"/merge"_s);
    if (event.name == u"merge_group" && !event.isRefKnown())
        return partlyKnown(u"refs/heads/"_s, u"gh-readonly-queue/%1/"_s.arg(event.baseBranch()), {});
    if (event.name == u"release" && !event.isRefKnown())
        return partlyKnown(u"refs/tags/"_s, {}, {});
    const bool onDefaultBranch =
        event.name == u"pull_request_target" || event.name == u"workflow_run" || event.name == u"schedule";
    const Event on = onDefaultBranch ? Event{.defaultBranch = event.defaultBranch} : event;
    return {
        {u"ref"_s, on.fullRef()}, {u"ref_name"_s, on.refName()}, {u"ref_type"_s, on.isTag() ? u"tag"_s : u"branch"_s}};
}

} // namespace

QString Event::fullRef() const
{
    if (ref.startsWith(u"refs/"))
        return ref;
    return name == u"release" ? u"refs/tags/"_s + ref : u"refs/heads/"_s + (ref.isEmpty() ? defaultBranch : ref);
}

bool Event::isRefKnown() const
{
    const QString& origin = name == u"workflow_run" ? upstreamEvent : name;
    const bool hasItsOwn = origin.startsWith(u"pull_request") || origin == u"merge_group" || origin == u"release";
    return !hasItsOwn || (!ref.isEmpty() && !ref.startsWith(u"refs/pull/"));
}

QString Event::refName() const
{
    return fullRef().section(u'/', 2);
}

QString Event::activityType() const
{
    static const QHash<QString, QString> usual{{u"pull_request"_s, u"opened"_s},
                                               {u"pull_request_target"_s, u"opened"_s},
                                               {u"release"_s, u"published"_s},
                                               {u"workflow_run"_s, u"completed"_s},
                                               {u"merge_group"_s, u"checks_requested"_s}};
    return action.isEmpty() ? usual.value(name) : action;
}

Value emptyInput(InputDefinition::Type type)
{
    using Type = InputDefinition::Type;
    return type == Type::Boolean ? Value(false) : type == Type::Number ? Value(0.0) : Value(QString());
}

Value dispatchInputs(const Event& event, const Workflow& workflow)
{
    using Type = InputDefinition::Type;
    Value::Members members;
    const Trigger* trigger = workflow.trigger(event.name);
    if (!trigger)
        return members;
    for (const InputDefinition& input : trigger->inputs) {
        const auto given = std::find_if(event.inputs.keyBegin(), event.inputs.keyEnd(),
                                        [&](const QString& name) { return sameIgnoringCase(name, input.name); });
        const Value value = given != event.inputs.keyEnd() ? Value(event.inputs.value(*given))
            : input.defaultValue                           ? literalValue(*input.defaultValue)
                                                           : Value(input.options.value(0));
        if (input.type == Type::Boolean)
            members.emplace_back(input.name, sameIgnoringCase(value.toText(), u"true"));
        else
            members.emplace_back(input.name,
                                 input.type == Type::Number ? Value(value.toNumber()) : Value(value.toText()));
    }
    return members;
}

Value githubContext(const Event& event, const Workflow& workflow)
{
    Value::Members members = refMembers(event);
    members.emplace_back(u"event_name"_s, event.name);
    members.emplace_back(u"event"_s, payload(event, workflow));
    members.emplace_back(u"workflow"_s, workflow.name.isEmpty() ? workflow.key.path : workflow.name);
    members.emplace_back(u"base_ref"_s, event.isPullRequest() ? event.baseBranch() : QString());
    members.emplace_back(u"head_ref"_s,
                         event.isPullRequest() ? textOrUnknown(headBranch(event), u"github.head_ref"_s)
                                               : Value(QString()));
    if (!event.repository.isEmpty()) {
        members.emplace_back(u"repository"_s, event.repository);
        members.emplace_back(u"repository_owner"_s, event.repository.section(u'/', 0, 0));
    }
    return Value::partial(u"github"_s, members);
}

} // namespace signalbox
