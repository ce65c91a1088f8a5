#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Event.h"
#include "model/workflow/FilterPattern.h"

// https://docs.github.com/actions/reference/workflows-and-actions/events-that-trigger-workflows
namespace signalbox {
namespace {

class TriggerTest {
public:
    TriggerTest(const Workflow& workflow, const Trigger& trigger, const Event& event)
        : m_workflow(workflow)
        , m_trigger(trigger)
        , m_event(event)
    {
    }

    Decision decide() const
    {
        Decision result{true, {}, lineOf({})};
        for (const std::optional<Decision>& test : {byType(), byUpstream(), byRef(), byPaths()}) {
            if (!test)
                continue;
            if (test->runs == false)
                return *test;
            result = {result.runs ? test->runs : std::nullopt, (result.reason + u' ' + test->reason).trimmed(),
                      test->line};
        }
        if (result.reason.isEmpty())
            result.reason = u"It runs on every %1."_s.arg(m_event.name);
        return result;
    }

private:
    int lineOf(const QString& filter) const
    {
        const YamlEntry* entry = m_trigger.settings ? m_trigger.settings->entry(filter) : nullptr;
        return m_workflow.source().lineAt((entry ? entry->key : m_trigger.key)->range.begin);
    }

    bool filters(const QString& name) const { return m_trigger.filter(name) || m_trigger.filter(name + u"-ignore"_s); }

    /// Passes if any of the texts gets through the filter or its "-ignore" twin.
    Decision byPatterns(const QString& name, const QStringList& texts, const QString& subject) const
    {
        const bool ignores = !m_trigger.filter(name);
        const QString key = ignores ? name + u"-ignore"_s : name;
        const FilterPatterns patterns(*m_trigger.filter(key));
        const auto explain = [&](const QString& text, const FilterPatterns::Match& match) {
            return match.pattern.isEmpty() ? u"\"%1\" matches nothing in %2."_s.arg(text, key)
                                           : u"\"%1\" matches \"%2\" in %3."_s.arg(text, match.pattern, key);
        };
        for (const QString& text : texts) {
            const FilterPatterns::Match match = patterns.match(text);
            if (match.included != ignores || texts.size() == 1)
                return {match.included != ignores, explain(text, match), lineOf(key)};
        }
        return {false, u"No %1 gets through %2."_s.arg(subject, key), lineOf(key)};
    }

    std::optional<Decision> byType() const
    {
        const QString action = m_event.activityType();
        std::optional<QStringList> types = m_trigger.filter(u"types");
        if (!types && m_event.isPullRequest())
            types = {u"opened"_s, u"synchronize"_s, u"reopened"_s};
        if (!types || types->contains(action))
            return std::nullopt;
        if (action.isEmpty())
            return Decision{std::nullopt, u"It runs only for the types %1."_s.arg(listed(*types, 5)),
                            lineOf(u"types"_s)};
        return Decision{false, u"It runs only for the types %1, not \"%2\"."_s.arg(listed(*types, 5), action),
                        lineOf(u"types"_s)};
    }

    std::optional<Decision> byUpstream() const
    {
        if (m_event.name != u"workflow_run" || !m_trigger.filter(u"workflows"))
            return std::nullopt;
        if (m_event.upstreamWorkflow.isEmpty())
            return Decision{std::nullopt, u"It depends on which workflow ran."_s, lineOf(u"workflows"_s)};
        // Names such as "C++ tests" are written as they are, and GitHub takes them.
        if (m_trigger.filter(u"workflows")->contains(m_event.upstreamWorkflow))
            return Decision{true, u"It follows \"%1\"."_s.arg(m_event.upstreamWorkflow), lineOf(u"workflows"_s)};
        return byPatterns(u"workflows"_s, {m_event.upstreamWorkflow}, u"workflow"_s);
    }

    std::optional<Decision> byRef() const
    {
        const QString branches = u"branches"_s;
        const QString tags = u"tags"_s;
        if (m_event.name == u"push") {
            const QString& own = m_event.isTag() ? tags : branches;
            const QString& other = m_event.isTag() ? branches : tags;
            if (filters(own))
                return byPatterns(own, {m_event.refName()}, own);
            if (!filters(other))
                return std::nullopt;
            return Decision{false, u"It filters only %1, so %2 never start it."_s.arg(other, own), lineOf(other)};
        }
        if (!filters(branches))
            return std::nullopt;
        const bool targets = m_event.isPullRequest() || m_event.name == u"merge_group";
        if (!targets && !m_event.isRefKnown())
            return Decision{std::nullopt, u"It depends on the branch that the run is on."_s, lineOf(branches)};
        return byPatterns(branches, {targets ? m_event.baseBranch() : m_event.refName()}, branches);
    }

    std::optional<Decision> byPaths() const
    {
        constexpr qsizetype mostCompared = 300;
        const QString paths = u"paths"_s;
        const bool applies = m_event.isPullRequest() || (m_event.name == u"push" && !m_event.isTag());
        if (!applies || !filters(paths))
            return std::nullopt;
        if (!m_event.changedPaths)
            return Decision{std::nullopt, u"It depends on which files changed."_s, lineOf(paths)};
        return byPatterns(paths, m_event.changedPaths->mid(0, mostCompared), u"changed file"_s);
    }

    const Workflow& m_workflow;
    const Trigger& m_trigger;
    const Event& m_event;
};

} // namespace

Decision decideTrigger(const Workflow& workflow, const Event& event)
{
    if (const Trigger* trigger = workflow.trigger(event.name))
        return TriggerTest(workflow, *trigger, event).decide();
    if (!workflow.document->root())
        return {false, u"The file cannot be read."_s};
    QStringList events;
    std::ranges::transform(workflow.triggers, std::back_inserter(events), &Trigger::event);
    if (events.isEmpty())
        return {false, u"It names no event."_s};
    return {false, u"It runs only on %1."_s.arg(listed(events, 5)),
            workflow.source().lineAt(workflow.triggers.front().key->range.begin)};
}

} // namespace signalbox
