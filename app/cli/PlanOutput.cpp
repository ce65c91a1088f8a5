#include "app/cli/PlanOutput.h"

#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"

namespace signalbox {
namespace {

Json truthAsJson(std::optional<bool> truth)
{
    return truth ? Json(*truth) : Json();
}

/// What the file alone says of a job's matrix.
Json writtenMatrix(const Workflow& file, const JobDefinition& job)
{
    if (!job.matrix)
        return nullptr;
    const Value matrix = evaluateOrUnknown(file, job.matrix, {});
    if (matrix.firstUnknown())
        return "dynamic";
    Json cells = Json::array();
    for (const Combination& combination :
         expandMatrix(job.matrix == job.strategy ? matrix.at(u"matrix"_s) : matrix).combinations)
        cells.push_back(toJson(combination.values));
    return cells;
}

Json instanceAsJson(const Plan& plan, const Instance& instance)
{
    // Assigning keys one by one moves the values; a braced list would copy them.
    Json json;
    json["job"] = plan.nodes[instance.node].path;
    json["name"] = instance.level->isNameKnown() ? Json(instance.name) : Json();
    json["name_template"] = instance.name;
    json["matrix"] = toJson(instance.matrix);
    json["runs_on"] = instance.runner.known ? Json(instance.runner.labels) : Json();
    json["runner_group"] = orNull(instance.runner.group);
    json["presumed"] = instance.presumed;
    json["runs"] = plan.trigger ? truthAsJson(instance.decision.runs) : Json();
    json["reason"] = plan.trigger ? orNull(instance.decision.reason) : Json();
    return json;
}

Json gridAsJson(const Plan& plan, const Grid& grid)
{
    Json json{{"kind", gridKindName(grid.kind)},
              {"jobs", Json::array()},
              {"axes", Json::object()},
              {"cells", grid.filledCount()},
              {"presumed", grid.presumed}};
    for (const NodeId node : grid.nodes)
        json["jobs"].push_back(plan.nodes[node].path);
    for (const GridAxis& axis : grid.axes)
        json["axes"][axis.name.toStdString()] = toJson(axis.values);
    return json;
}

QString outlookOf(const Decision& decision, const QString& yes, const QString& no)
{
    const QString verdict = !decision.runs ? u"cannot be told"_s : *decision.runs ? yes : no;
    return decision.reason.isEmpty() ? verdict : u"%1 (%2)"_s.arg(verdict, decision.reason);
}

void appendNodeRows(const Plan& plan, NodeId id, const QString& indent, QList<QStringList>& rows)
{
    const PlanNode& node = plan.nodes[id];
    QStringList notes;
    if (!node.needs.empty())
        notes << u"needs "_s + listed(node.job->needs);
    if (!node.job->uses.isEmpty())
        notes << u"calls "_s + node.job->uses
                + (node.isOpenCall() ? QString() : u" (not read: %1)"_s.arg(node.closedBecause));
    if (!node.decidedBy.isEmpty())
        notes << u"matrix decided at run time by "_s + node.decidedBy;
    const auto describe = [&](const Instance& instance, QStringList parts) {
        if (instance.presumed)
            parts << u"presumed"_s;
        if (plan.trigger)
            parts.prepend(outlookOf(instance.decision, u"runs"_s, u"skipped"_s));
        return QStringList{instance.runner.pool(), parts.join(u"; "_s)};
    };
    const QStringList head{indent + node.job->id, stageName(node.stage)};
    const bool isSingle = !node.isOpenCall() && node.instances.size() == 1;
    rows << head
            + (isSingle ? describe(plan.instances[node.instances.front()], notes)
                        : QStringList{QString(), notes.join(u"; "_s)});
    for (const NodeId child : node.children)
        appendNodeRows(plan, child, indent + u"  "_s, rows);
    if (isSingle || node.isOpenCall())
        return;
    for (const InstanceId instance : node.instances) {
        constexpr qsizetype widest = 60;
        const QString values = plan.instances[instance].matrix.toLabel().simplified();
        rows << QStringList{indent + u"  · "_s + (values.size() > widest ? values.first(widest) + u'…' : values),
                            QString()}
                + describe(plan.instances[instance], {});
    }
}

} // namespace

Json planAsJson(const Plan& plan)
{
    const Workflow& file = *plan.workflow;
    Json jobs = Json::array();
    for (const NodeId id : plan.roots) {
        const JobDefinition& definition = *plan.nodes[id].job;
        Json& job = jobs.emplace_back();
        job["id"] = definition.id;
        job["needs"] = definition.needs;
        job["uses"] = orNull(definition.uses);
        job["stage"] = stageName(plan.nodes[id].stage);
        job["matrix"] = writtenMatrix(file, definition);
    }
    Json instances = Json::array();
    for (const Instance& instance : plan.instances)
        instances.push_back(instanceAsJson(plan, instance));
    Json grids = Json::array();
    for (const Grid& grid : plan.grids) {
        if (!grid.inherited)
            grids.push_back(gridAsJson(plan, grid));
    }
    // An ordered object copies its members when it grows, so the large ones come last.
    Json json{{"path", file.key.path},
              {"name", orNull(file.name)},
              {"generated", file.isGenerated},
              {"triggered", plan.trigger ? truthAsJson(plan.trigger->runs) : Json()},
              {"reason", plan.trigger ? orNull(plan.trigger->reason) : Json()},
              {"jobs", nullptr},
              {"instances", nullptr},
              {"grids", nullptr}};
    json["jobs"] = std::move(jobs);
    json["instances"] = std::move(instances);
    json["grids"] = std::move(grids);
    return json;
}

void printPlan(const Plan& plan)
{
    const Workflow& file = *plan.workflow;
    printLine(
        u"%1 (%2%3)"_s.arg(file.title().simplified(), file.key.path, file.isGenerated ? u", generated"_s : QString()));
    if (plan.trigger) {
        printLine(u"  "_s + outlookOf(*plan.trigger, u"starts"_s, u"does not start"_s));
        if (plan.trigger->runs == false)
            return;
    }
    QList<QStringList> rows;
    for (const NodeId root : plan.roots)
        appendNodeRows(plan, root, {}, rows);
    printTable(rows, u"  "_s);
    for (const Grid& grid : plan.grids) {
        if (!grid.inherited && grid.cells.size() > 1)
            printLine(u"  %1 grid %2: %3, %4"_s.arg(gridKindName(grid.kind), grid.title, grid.describeAxes(),
                                                    counted(grid.filledCount(), u"cell"_s)));
    }
}

} // namespace signalbox
