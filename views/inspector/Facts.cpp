#include "views/inspector/Facts.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"
#include "model/run/RunTimes.h"

#include <QLocale>

namespace signalbox {

QString Facts::poolInWords(const RunnerRequest& runner)
{
    return runner.known || runner.pool().isEmpty() ? runner.pool() : u"decided at run time"_s;
}

Facts::Facts(const Context& context, const Shown& shown)
    : m_context(context)
    , m_plan(*shown.plan())
    , m_run(shown.run().get())
    , m_now(context.live.project()->now())
{
}

std::vector<FactGroup> Facts::overview() const
{
    if (m_run)
        return ofRun(*m_run);
    if (!m_plan.trigger)
        return ofFile();

    const Decision& trigger = *m_plan.trigger;
    FactGroup start{{}, {{.text = trigger.reason}}};
    if (trigger.line > 0)
        start.facts.push_back(sourceLink(u"Decided at"_s, *m_plan.workflow, trigger.line));
    if (trigger.runs == false)
        return {start};
    return {start, decisions(u"Skipped"_s, false), decisions(u"Cannot be told"_s, std::nullopt),
            decisions(u"Runs"_s, true)};
}

std::vector<FactGroup> Facts::ofRun(const BoundRun& bound) const
{
    const Run& run = bound.run;
    FactGroup facts{
        {},
        {{u"Title"_s, run.title},
         {u"Event"_s, run.event + (run.actor.isEmpty() ? QString() : u" by "_s + run.actor)},
         {u"Commit"_s, run.sha.left(7) + (run.branch.isEmpty() ? QString() : u" on "_s + run.branch)},
         {u"Started"_s, QLocale(QLocale::English).toString(localDateTime(run.startedAt), u"d MMM yyyy, HH:mm"_s)},
         {run.isCompleted() ? u"Took"_s : u"Running"_s, formatDuration(elapsed(bound, m_now))}}};

    std::erase_if(facts.facts, [](const Fact& fact) { return fact.text.isEmpty(); });
    FactGroup failed{.heading = u"Failed"_s, .mostAtFirst = 12};
    FactGroup placeless{u"Not placed in the file"_s};
    for (const BoundRow& row : bound.rows) {
        if (row.instances.empty())
            continue;
        if (row.job.status() == Status::Failed)
            failed.facts.push_back(jobLink(row.instances.front()));
        else if (m_plan.workflow && (row.fit == BoundRow::Fit::Unmatched || row.fit == BoundRow::Fit::Ambiguous))
            placeless.facts.push_back(jobLink(row.instances.front()));
    }

    FactGroup critical{u"Critical path"_s};
    if (!bound.criticalPath.empty())
        critical.facts.push_back({.text = CriticalPathTimes(bound, m_now).describe(), .tone = Tone::Muted});
    for (const RowId id : bound.criticalPath) {
        if (!bound.rows[id].instances.empty())
            critical.facts.push_back(jobLink(bound.rows[id].instances.front()));
    }
    return {facts, approvals(), failed, critical, placeless, artifacts()};
}

std::vector<FactGroup> Facts::ofFile() const
{
    const Workflow& file = *m_plan.workflow;
    FactGroup facts{{}, {sourceLink(u"File"_s, file, 1)}};
    if (file.isGenerated)
        facts.facts.push_back({u"Written by"_s, file.generator.isEmpty() ? u"a generator"_s : file.generator});

    FactGroup triggers{u"Starts on"_s};
    for (const Trigger& trigger : file.triggers) {
        Fact link = sourceLink({}, file, trigger.key ? file.source().lineAt(trigger.key->range.begin) : 1);
        link.text = trigger.event;
        link.detail = trigger.inputs.empty() ? QString() : counted(std::ssize(trigger.inputs), u"input"_s);
        triggers.facts.push_back(link);
        for (const QString& filter : {u"branches"_s, u"branches-ignore"_s, u"tags"_s, u"tags-ignore"_s, u"paths"_s,
                                      u"paths-ignore"_s, u"types"_s, u"workflows"_s}) {
            if (const auto patterns = trigger.filter(filter))
                triggers.facts.push_back({.text = filter + u": "_s + listed(*patterns, 4), .tone = Tone::Muted});
        }
    }

    std::map<QString, int> jobsByPool;
    for (const Instance& instance : m_plan.instances)
        ++jobsByPool[poolInWords(instance.runner)];
    FactGroup pools{u"Pools"_s};
    for (const auto& [pool, jobs] : jobsByPool)
        pools.facts.push_back({.text = pool.isEmpty() ? u"not known"_s : pool, .detail = counted(jobs, u"job"_s)});

    // A pipeline that is one job has its stages in its steps.
    const PlanNode* only = m_plan.nodes.size() == 1 ? &m_plan.nodes.front() : nullptr;
    return {facts, problems(nullptr), triggers, pools, only ? steps(*only, nullptr) : FactGroup()};
}

FactGroup Facts::approvals() const
{
    FactGroup group{u"Waiting for approval"_s};
    for (const PendingDeployment& pending : m_context.live.watcher().pendingDeployments()) {
        group.facts.push_back({.text = pending.environment, .status = Status::Waiting});
        if (!pending.reviewers.isEmpty())
            group.facts.push_back({u"Reviewers"_s, listed(pending.reviewers, 5)});
        if (pending.waitsUntil && *pending.waitsUntil > m_now)
            group.facts.push_back({u"Timer"_s, formatRoughly(*pending.waitsUntil - m_now) + u" left"_s});
        if (pending.userMayApprove)
            group.facts.push_back({.text = u"Review it on GitHub"_s,
                                   .open = [&actions = m_context.actions] { actions.trigger(u"workflow.web"_s); }});
    }
    return group;
}

FactGroup Facts::artifacts() const
{
    const std::vector<Artifact>& all = m_context.live.watcher().artifacts();
    FactGroup group{.heading = counted(std::ssize(all), u"artifact"_s), .mostAtFirst = 6};
    for (const Artifact& artifact : all)
        group.facts.push_back({.text = artifact.name,
                               .detail = artifact.expired ? u"expired"_s : formatBytes(artifact.bytes),
                               .tone = artifact.expired ? Tone::Muted : Tone::Plain,
                               .isOneLine = true});
    return group;
}

FactGroup Facts::decisions(const QString& heading, std::optional<bool> runs) const
{
    // Jobs that share a reason are listed together, above it.
    std::vector<InstanceId> instances;
    std::ranges::copy_if(m_plan.instances.ids(), std::back_inserter(instances),
                         [&](InstanceId id) { return m_plan.instances[id].decision.runs == runs; });
    FactGroup group{heading + u" · "_s + formatCount(std::ssize(instances))};
    for (auto id = instances.begin(); id != instances.end(); ++id) {
        group.facts.push_back(jobLink(*id));
        const QString& reason = m_plan.instances[*id].decision.reason;
        if (runs != true && (id + 1 == instances.end() || m_plan.instances[id[1]].decision.reason != reason))
            group.facts.push_back({.text = reason, .tone = Tone::Muted});
    }
    return group;
}

FactGroup Facts::problems(const PlanNode* node) const
{
    FactGroup group{.heading = u"Problems"_s, .mostAtFirst = 6};
    for (const Problem& problem : m_plan.problems) {
        if (node && !(node->job && problem.jobId == node->job->id && problem.path == node->file->key.display()))
            continue;
        const QString place =
            u"%1:%2"_s.arg(problem.path.section(u'@', 0, 0).section(u'/', -1), QString::number(problem.position.line));
        group.facts.push_back({.text = place,
                               .detail = problem.isError() ? u"error"_s : u"warning"_s,
                               .open = [&selection = m_context.selection, problem] {
                                   selection.showSource(problem.path, problem.position.line);
                               }});
        group.facts.push_back({.text = problem.message});
    }
    return group;
}

Fact Facts::jobLink(InstanceId id) const
{
    const Instance& instance = m_plan.instances[id];
    const BoundRow* row = m_run ? m_run->rowOf(id) : nullptr;
    const auto took = row ? row->job.duration(m_now) : std::nullopt;
    return {.text = instance.name,
            .detail = took ? formatDuration(*took) : QString(),
            .status = m_run ? std::optional(m_run->statusOf(id)) : std::nullopt,
            .open = [&selection = m_context.selection, node = m_plan.nodes[instance.node].path, key = instance.key] {
                selection.open(node, key);
            }};
}

Fact Facts::sourceLink(const QString& label, const Workflow& file, int line) const
{
    return {.label = label,
            .text = file.key.fileName() + (line > 1 ? u":%1"_s.arg(line) : QString()),
            .open = [&selection = m_context.selection, name = file.key.display(), line] {
                selection.showSource(name, line);
            }};
}

} // namespace signalbox
