#include "views/inspector/Facts.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"

namespace signalbox {
namespace {

QString misfit(BoundRow::Fit fit)
{
    switch (fit) {
    case BoundRow::Fit::Exact:
        break;
    case BoundRow::Fit::Unexpanded:
        return u"GitHub ended this before expanding it, and lists one row for all its jobs."_s;
    case BoundRow::Fit::Ambiguous:
        return u"Its name fits several places in the file equally well."_s;
    case BoundRow::Fit::Unmatched:
        return u"Its name fits no job in the file."_s;
    case BoundRow::Fit::OtherCheck:
        return u"This is a check that an action attached to the run, not a job."_s;
    }
    return {};
}

Fact decisionFact(const Decision& decision)
{
    const QString verdict = !decision.runs ? u"Cannot be told"_s : *decision.runs ? u"Runs"_s : u"Skipped"_s;
    return {.label = u"Outlook"_s,
            .text = decision.reason.isEmpty() ? verdict : verdict + u".\n"_s + decision.reason,
            .tone = decision.runs ? Tone::Plain : Tone::Warning};
}

} // namespace

FactGroup Facts::summary(const Shown::Selected& job) const
{
    const PlanNode& node = m_plan.nodes[*job.node];
    const Instance* instance = job.instance ? &m_plan.instances[*job.instance] : nullptr;
    std::vector<Fact> facts;
    const auto add = [&facts](const QString& label, const QString& text, Tone tone = Tone::Plain) {
        if (!text.isEmpty())
            facts.push_back({.label = label, .text = text, .tone = tone});
    };

    addRunner(facts, job);
    if (job.row)
        addTimes(facts, *job.row);
    else if (instance && m_run)
        add(u"State"_s, m_run->run.isCompleted() ? u"GitHub never listed it"_s : u"Not yet listed by GitHub"_s);
    if (instance && (!job.row || job.row->job.status() == Status::Skipped)
        && (m_plan.trigger || instance->decision.runs == false))
        facts.push_back(decisionFact(instance->decision));
    if (instance) {
        add(u"Deploys to"_s, instance->environment);
        add(u"May fail"_s, instance->mayFail ? u"continue-on-error"_s : QString());
    }
    if (!node.decidedBy.isEmpty())
        add(u"Matrix"_s, u"Decided at run time by "_s + node.decidedBy, Tone::Warning);
    add(u"Stage"_s, stageName(node.stage));
    if (node.job) {
        add(u"If"_s, node.job->condition ? node.job->condition->text.simplified() : QString());
        facts.push_back(
            sourceLink(u"Defined in"_s, *node.file, node.file->source().lineAt(node.job->key->range.begin)));
        if (node.callee)
            facts.push_back(sourceLink(u"Calls"_s, *node.callee, 1));
        else
            add(u"Calls"_s, node.job->uses);
    }
    add(u"Not opened"_s, node.closedBecause, Tone::Warning);
    add(u"Place"_s, job.row ? misfit(job.row->fit) : QString(), Tone::Warning);
    return {{}, facts};
}

void Facts::addRunner(std::vector<Fact>& facts, const Shown::Selected& job) const
{
    QStringList pools;
    bool presumed = false;
    for (const InstanceId id : job.instance ? std::vector{*job.instance} : m_plan.nodes[*job.node].instances) {
        pools << poolInWords(m_plan.instances[id].runner);
        presumed |= m_plan.instances[id].presumed;
    }
    pools.removeDuplicates();
    pools.removeAll(QString());
    if (job.row && !job.row->job.labels.isEmpty())
        facts.push_back({u"Asked for"_s, job.row->job.labels.join(u", "_s)});
    else if (!pools.isEmpty())
        facts.push_back({u"Asks for"_s, listed(pools, 4) + (presumed ? u" (presumed)"_s : QString())});

    if (!job.row || job.row->job.runnerName.isEmpty())
        return;
    facts.push_back({.label = job.row->job.status() == Status::Running ? u"Runs on"_s : u"Ran on"_s,
                     .text = job.row->job.runnerName,
                     .open = [&actions = m_context.actions] { actions.trigger(u"job.runner"_s); }});
}

void Facts::addTimes(std::vector<Fact>& facts, const BoundRow& row) const
{
    const Job& job = row.job;
    const auto usual = m_context.live.watcher().history()->usualDuration(job.name);
    if (const auto queued = job.queueTime(m_now))
        facts.push_back({u"Queued"_s, formatDuration(*queued)});
    if (const auto took = job.duration(m_now))
        facts.push_back({hasEnded(job.status()) ? u"Took"_s : u"Running"_s,
                         formatDuration(*took) + (usual ? u", usually "_s + formatRoughly(*usual) : QString())});
    else if (usual)
        facts.push_back({u"Usually"_s, formatRoughly(*usual)});

    // The mark beside the title says the common outcomes; GitHub's own word is given for the others.
    const QString word = job.conclusionText.isEmpty() ? job.statusText : job.conclusionText;
    if (word != u"success" && word != u"failure" && word != u"in_progress")
        facts.push_back({u"State"_s, QString(word).replace(u'_', u' ')});
    if (row.passedOnRerun)
        facts.push_back({.label = u"Attempts"_s, .text = u"Failed earlier, passed on re-run"_s, .tone = Tone::Flaky});
    else if (job.isCarriedOver())
        facts.push_back({u"Attempts"_s, u"Carried over from an earlier one"_s});
}

std::vector<FactGroup> Facts::details(const Shown::Selected& job) const
{
    const PlanNode& node = m_plan.nodes[*job.node];
    FactGroup values{u"Matrix"_s};
    FactGroup members{counted(std::ssize(node.instances), u"job"_s)};
    if (job.instance) {
        for (const auto& [key, value] : m_plan.instances[*job.instance].matrix.members())
            values.facts.push_back({.text = key + u": "_s + value.toLabel()});
    } else {
        for (const InstanceId instance : node.instances)
            members.facts.push_back(jobLink(instance));
    }

    FactGroup needs{u"Waits for"_s};
    for (const NodeId id : m_plan.prerequisitesOf(*job.node)) {
        const PlanNode& needed = m_plan.nodes[id];
        needs.facts.push_back(
            {.text = needed.parent ? needed.path : needed.title,
             .status = m_run ? std::optional(m_run->statusOf(needed.instances)) : std::nullopt,
             .open = [&selection = m_context.selection, path = needed.path] { selection.select(path); }});
    }
    const bool waits = job.row && job.row->job.status() == Status::Waiting;
    return {waits ? approvals() : FactGroup(), problems(&node), steps(node, job.row), values, members, needs};
}

FactGroup Facts::steps(const PlanNode& node, const BoundRow* row) const
{
    FactGroup group{.heading = u"Steps"_s, .mostAtFirst = 60};
    if (row && !row->job.steps.empty()) {
        for (const Step& step : row->job.steps) {
            const Entry entry = stepEntry(step, m_now);
            group.facts.push_back(
                {.text = entry.title, .detail = entry.detail, .status = entry.status, .isOneLine = true});
        }
    } else if (node.job) {
        for (const StepDefinition& step : node.job->steps) {
            const Stage stage = stageOf(step);
            group.facts.push_back({.text = step.title,
                                   .detail = stage == Stage::Other ? QString() : stageName(stage),
                                   .isOneLine = true});
        }
    }
    return group;
}

} // namespace signalbox
