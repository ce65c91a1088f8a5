#pragma once

#include "model/plan/Plan.h"
#include "model/run/Run.h"

#include <span>

namespace signalbox {

/// A position in BoundRun::rows.
enum class RowId : int {};

/// A row of the API's job list, and its place in the plan.
struct BoundRow {
    enum class Fit {
        Exact,
        Unexpanded, ///< One row for a whole matrix or call that GitHub skipped or cancelled before expanding it.
        Ambiguous, ///< It fits several places equally well.
        Unmatched, ///< It fits none.
        OtherCheck, ///< It is no job.
    };

    Job job;
    Fit fit = Fit::Unmatched;
    /// The job in the file: set if Exact or Unexpanded, and if all that an Ambiguous row fits are cells of one job.
    std::optional<NodeId> node;
    /// Where it is drawn. Every row but an Unexpanded one has an instance to itself.
    std::vector<InstanceId> instances;
    /// An object with the matrix values that are known of it; else null.
    Value matrix;
    /// The same job failed in an earlier attempt, and passed in this one.
    bool passedOnRerun = false;
};

/// One attempt of a run, joined with its workflow file. Immutable, and shared between threads.
struct BoundRun {
    Run run;
    /// The file's plan as this run played it: a matrix decided at run time has an instance for each row, and an
    /// observed grid. Rows that have no place in the file hang from extra roots, whose `job` is null.
    PlanPtr plan;
    IdVector<RowId, BoundRow> rows;
    IdVector<InstanceId, std::optional<RowId>> rowOfInstance;
    /// The chain of `needs` that ends at the last job to end, first job first.
    std::vector<RowId> criticalPath;

    /// Null while the instance is not listed.
    const BoundRow* rowOf(InstanceId instance) const;
    /// Finds a row by its own id, or by that of the row it is a copy of.
    const BoundRow* findRow(JobId job) const;
    /// An instance that is not listed is Pending while the run goes on, and Skipped after.
    Status statusOf(InstanceId instance) const;
    Status statusOf(std::span<const InstanceId> instances) const;
    /// That of its job in the file, or else what its name suggests.
    Stage stageOf(const BoundRow& row) const;
};
using BoundRunPtr = std::shared_ptr<const BoundRun>;

/// Only drawing a run needs the grids of its plan.
enum class Binding { WithGrids, RowsOnly };

/// Binds the rows of `run.attempt`. `jobs` may hold other attempts' rows too, with `copyOf` set. `plan` is made from
/// the files at the run's commit with `planOptionsFor`, or is empty for a run without a file. Pure.
BoundRun bindRun(const Plan& plan, Run run, const std::vector<Job>& jobs, Binding binding = Binding::WithGrids);

/// What a run tells of the `github` context. `repository` is "owner/repo".
PlanOptions planOptionsFor(const Run& run, const QString& repository);

} // namespace signalbox
