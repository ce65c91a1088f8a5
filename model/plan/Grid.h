#pragma once

#include "model/expression/Value.h"
#include "model/plan/PlanIds.h"

#include <QStringList>

namespace signalbox {

struct GridAxis {
    QString name;
    std::vector<Value> values;
    /// One short, distinct, non-empty text per value.
    QStringList labels;
};

struct GridCell {
    enum class Mark { Plain, Added, Excluded };

    /// Per axis, the position of its value. No two cells of a grid share a position.
    std::vector<int> position;
    /// Added: `include` made it beside the axes' product. Excluded: `exclude` removed it, and it has no instances.
    Mark mark = Mark::Plain;
    /// The job it stands for: differs from cell to cell only in an inferred grid.
    NodeId node{};
    /// Several where the cell is a call, or an inferred cell's job has a matrix.
    std::vector<InstanceId> instances;
    /// Values that are not axes: additions by `include`, or keys that follow from the axes.
    Value::Members extras;
};

/// Jobs laid out along axes. With one axis it is a list, whose `extras` make the columns of a table.
struct Grid {
    enum class Kind {
        Declared, ///< Written as `strategy.matrix`.
        Inferred, ///< Sibling jobs that differ along axes.
        Passed, ///< A matrix that arrives through an input or a job's output.
        Observed, ///< Rebuilt from the job names of a run.
    };

    Kind kind = Kind::Declared;
    QString title;
    /// One job, or the siblings of an inferred grid.
    std::vector<NodeId> nodes;
    std::vector<GridAxis> axes;
    std::vector<GridCell> cells;
    bool presumed = false;
    /// The job has no matrix of its own: the axes are those of the calls above it.
    bool inherited = false;
    /// Inferred grids with the same number share their axes, and cells at one position form a lane.
    std::optional<int> family;

    int filledCount() const;
    /// "python (4) × os (3)".
    QString describeAxes() const;
};

/// "declared", "inferred", "passed" or "observed".
QString gridKindName(Grid::Kind kind);

} // namespace signalbox
