#include "graph/CardText.h"

#include "model/base/Text.h"

#include <QRegularExpression>
#include <QSet>

namespace signalbox {
namespace {

QString withoutExpressions(QString pool)
{
    static const QRegularExpression expression(uR"(\$\{\{.*?\}\})"_s, QRegularExpression::DotMatchesEverythingOption);
    if (!pool.contains(u"${{"))
        return pool;
    pool.replace(expression, u"…"_s);
    return pool == u"…" ? u"runner decided at run time"_s : pool;
}

QString decidingJob(const Plan& plan, NodeId id, bool looksInside)
{
    const PlanNode& node = plan.nodes[id];
    QString found = node.decidedBy;
    for (auto child = node.children.begin(); looksInside && found.isEmpty() && child != node.children.end(); ++child)
        found = decidingJob(plan, *child, true);
    return found;
}

} // namespace

QString poolSummary(const Plan& plan, const std::vector<InstanceId>& instances)
{
    QSet<QString> pools;
    for (const InstanceId instance : instances)
        pools.insert(plan.instances[instance].runner.pool());
    pools.remove({});
    return pools.size() > 1 ? counted(pools.size(), u"pool"_s)
        : pools.isEmpty()   ? QString()
                            : withoutExpressions(*pools.begin());
}

QString cardSubtitle(const Plan& plan, const GraphCard& card)
{
    QStringList callees;
    for (const NodeId id : card.nodes) {
        const JobDefinition* job = plan.nodes[id].job;
        if (job && job->callee && !callees.contains(job->callee->fileName()))
            callees << job->callee->fileName();
    }
    QStringList parts{callees.size() > 1 ? counted(callees.size(), u"workflow"_s) : callees.value(0)};
    if (card.kind != GraphCard::Kind::OpenCall)
        parts << poolSummary(plan, card.instances);
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

QStringList cardNotes(const Plan& plan, const GraphCard& card)
{
    const PlanNode& node = plan.nodes[card.nodes.front()];
    const auto all = [&](auto holds) {
        return !card.instances.empty()
            && std::ranges::all_of(card.instances, [&](InstanceId id) { return holds(plan.instances[id]); });
    };
    const bool isSkipped = all([](const Instance& instance) { return instance.decision.runs == false; });
    QStringList notes;
    if (const QString decider = decidingJob(plan, card.nodes.front(), card.kind != GraphCard::Kind::OpenCall);
        !decider.isEmpty() && !isSkipped)
        notes << u"decided at run time by "_s + decider;
    if (card.kind == GraphCard::Kind::OpenCall)
        return notes;
    if (!node.job)
        notes << (plan.workflow ? u"not matched to the file"_s : QString());
    if (const QString& reason = plan.nodes[soleDescendant(plan, card.nodes.front())].closedBecause; !reason.isEmpty())
        notes << u"not opened: "_s + reason;

    if (std::ranges::any_of(card.instances, [&](InstanceId id) { return plan.instances[id].presumed; }))
        notes << u"presumed: the cells may change"_s;
    if (isSkipped)
        notes << u"skipped. "_s + plan.instances[card.instances.front()].decision.reason;
    else if (plan.trigger && all([](const Instance& instance) { return !instance.decision.runs; }))
        notes << u"cannot be told. "_s + plan.instances[card.instances.front()].decision.reason;
    if (all([](const Instance& instance) {
            return !instance.environment.isEmpty() && !instance.environment.contains(u"${{");
        }))
        notes << u"environment: "_s + plan.instances[card.instances.front()].environment;
    notes.removeAll(QString());
    return notes;
}

} // namespace signalbox
