#pragma once

#include "model/expression/Value.h"

namespace signalbox {

constexpr int mostMatrixCells = 256;

/// One job of a matrix.
struct Combination {
    /// An object: the axes' values, then what `include` added.
    Value values;
    /// How many of those appear in the job's name. The rest are additions to an existing combination.
    int namedCount = 0;
    /// The position in `include` of the entry that made it, if it is not part of the axes' product.
    std::optional<int> includeEntry;
};

struct MatrixExpansion {
    enum class State { Known, Unknown, Invalid, TooLarge };

    static constexpr std::size_t mostExcludedKept = 2048;

    State state = State::Known;
    /// Why it is Invalid or TooLarge, or the context path that leaves it Unknown.
    QString reason;
    /// Each axis with its list of values, in written order. Of an Unknown matrix, some may be unknown.
    Value::Members axes;
    std::vector<Combination> combinations;
    /// Objects: the combinations of the product that `exclude` removed; only the first, of very many.
    std::vector<Value> excluded;
    /// Positions in `exclude` of the entries that match nothing.
    std::vector<int> idleExcludes;
    /// An unknown value might make an `include` or `exclude` entry match; it was taken not to.
    bool uncertain = false;
};

/// Expands an evaluated `strategy.matrix` by GitHub's rules.
MatrixExpansion expandMatrix(const Value& matrix);

/// Whether every scalar in an `include` or `exclude` entry equals what lies at its path in the combination.
bool entryMatches(const Value& entry, const Value& combination);

/// An object with the members of both; those of `additions` replace the others. Either may be null.
Value mergedMembers(const Value& base, const Value& additions);

/// "test (linux, 3.12)", not yet shortened. Unknown if part of a value is.
Value matrixJobName(const QString& base, const Combination& combination);

/// A generated name as GitHub cuts it: past 100 characters, the first 97 and "...".
QString shortenedJobName(const QString& name);

} // namespace signalbox
