#pragma once

#include "model/base/Failure.h"
#include "model/plan/Grid.h"
#include "model/plan/Stage.h"
#include "model/workflow/Event.h"
#include "model/workflow/Matrix.h"

#include <QHash>

#include <functional>

namespace signalbox {

/// What `runs-on` asks for.
struct RunnerRequest {
    /// Unknown parts are written `${{ path }}`.
    QStringList labels;
    QString group;
    bool known = false;

    /// The name of the pool that serves it, or empty if it asks for nothing.
    QString pool() const;
};

/// One name for a set of labels, whatever their order. The same for a plan and for the API's jobs.
QString poolName(QStringList labels);

/// A job of the workflow, or of a workflow that it calls, at one place in the tree of calls.
struct PlanNode {
    /// Job ids from the top: "build/upload/upload".
    QString path;
    /// The name without any matrix's values: `name` where that is plain, else the id.
    QString title;
    Stage stage = Stage::Other;
    /// The file that defines it. Both are null for a job that only a run's list knows of.
    WorkflowPtr file;
    const JobDefinition* job = nullptr;

    /// The call that it lies in.
    std::optional<NodeId> parent;
    /// Siblings.
    std::vector<NodeId> needs;
    /// For a call that could be opened: the called file and its jobs.
    WorkflowPtr callee;
    std::vector<NodeId> children;
    /// Why a call could not be opened. It then stands as one job.
    QString closedBecause;

    /// All at or below this node.
    std::vector<InstanceId> instances;
    /// Its matrix, or that of the calls above it. An inferred grid is only in Plan::grids.
    std::optional<GridId> grid;
    /// Set while its matrix is unknown: the job that computes it, or the context path that it is read from.
    QString decidedBy;

    bool isOpenCall() const { return !children.empty(); }
};

/// One level of an instance: a job with one combination of its own matrix.
struct Level {
    NodeId node{};
    /// The call above.
    std::shared_ptr<const Level> parent;
    /// This level's part of the job's name, not shortened.
    PartialText name;
    /// The name that GitHub lists if it never expands this job.
    PartialText unexpandedName;
    /// GitHub appended the matrix's values to it.
    bool hasGeneratedName = false;
    /// Null without a matrix.
    std::optional<Combination> combination;
    /// The whole matrix; shared by all levels of one expansion.
    std::shared_ptr<const MatrixExpansion> expansion;
    Grid::Kind origin = Grid::Kind::Declared;
    bool presumed = false;

    bool hasUnknownMatrix() const { return expansion && !combination; }
    /// The values of this level and those above it, the innermost winning; null if there are none.
    Value mergedMatrix() const;
    /// The names of the calls above and of this level, as GitHub lists them.
    QString fullName() const;
    bool isNameKnown() const;
};

/// A job that GitHub could start. A matrix that cannot be known is one instance.
struct Instance {
    NodeId node{};
    /// Unique in its plan, and the same when the file is planned again or bound to a run.
    QString key;
    /// As GitHub lists it; unknown parts are written `${{ path }}`.
    QString name;
    /// An object with all levels' values, the innermost winning; null if there are none.
    Value matrix;
    RunnerRequest runner;
    /// It rests on a matrix or runner that a step may have changed.
    bool presumed = false;
    /// With an event: whether it runs, taking every job that runs to succeed. Without: false only if it never can.
    Decision decision;
    /// The deployment environment, if any.
    QString environment;
    /// `continue-on-error` is known to be true.
    bool mayFail = false;
    /// Never null.
    std::shared_ptr<const Level> level;
};

/// What a workflow file says should happen: calls opened up and matrices expanded.
struct Plan {
    static constexpr int mostCallDepth = 10;
    static constexpr int mostJobs = 20'000;

    /// Null for a run without a file.
    WorkflowPtr workflow;
    /// Parents come before their children.
    IdVector<NodeId, PlanNode> nodes;
    /// The file's own jobs, in its order.
    std::vector<NodeId> roots;
    IdVector<InstanceId, Instance> instances;
    IdVector<GridId, Grid> grids;
    /// Whether the event starts the workflow; unset without an event.
    std::optional<Decision> trigger;
    /// The file's own, and those that planning found in it or its callees, by file and place.
    std::vector<Problem> problems;
    QHash<QString, InstanceId> instanceByKey;

    std::optional<NodeId> findNode(QStringView path) const;
    std::optional<InstanceId> findInstance(QStringView key) const;
    /// The instances that must end before this one can start, through calls too.
    std::vector<InstanceId> prerequisitesOf(InstanceId instance) const;
    /// The jobs that are no open call and that this one waits for directly, through calls too.
    std::vector<NodeId> prerequisitesOf(NodeId node) const;

    /// Gives the instance its name, matrix and key, from its level, and enters it in the nodes above it.
    InstanceId addInstance(Instance instance);
};
using PlanPtr = std::shared_ptr<const Plan>;

/// Gives a called file, or says why it cannot be read. It may block; several threads may call it at once.
using CalleeReader = std::function<Result<WorkflowPtr>(const FileKey&)>;

struct PlanOptions {
    /// What would run on this event.
    std::optional<Event> event;
    /// Without an event: what is known of the `github` context, as a partial object.
    Value github = Value::unknown(QStringLiteral("github"));
    /// Also look for what silently goes wrong. Errors are always found.
    bool findWarnings = true;
    /// Give each presumed matrix one more cell, an unknown one, to take the rows of a run that it did not foresee.
    bool spareCells = false;
    bool findGrids = true;
};

/// Never fails: what is wrong is in `problems` and `closedBecause`. Pure, and safe to call on several threads.
Plan makePlan(const WorkflowPtr& workflow, const CalleeReader& readCallee, const PlanOptions& options = {});
/// The `problems` of that plan, without the cost of its instances and grids.
std::vector<Problem> findProblems(const WorkflowPtr& workflow, const CalleeReader& readCallee);

} // namespace signalbox
