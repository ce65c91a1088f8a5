#pragma once

#include "model/edit/MatrixEdit.h"

namespace signalbox {

/// Takes a value out of a matrix or, without an axis, out of the JSON list at the site.
struct Removal {
    MatrixSite site;
    QString axis;
    Value value;

    /// Throws a BadInput failure.
    WorkflowPtr appliedTo(const Workflow& before) const;
    bool operator==(const Removal&) const = default;
};

/// A place that names a value.
struct ValueUse {
    enum class Kind { Axis, Include, Exclude, JsonList, InputDefault, Condition, Step, Other };

    WorkflowPtr file;
    int line = 0;
    Kind kind = Kind::Other;
    /// Empty outside the jobs.
    QString job;
    /// The axis or key that it stands under.
    QString key;
    /// Its line, trimmed.
    QString text;
    /// Set where the value can be dropped safely. Uses that go together have equal removals.
    std::optional<Removal> removal;
    /// The key holds the same thing as the one asked about: Python, say, and not CMake.
    bool isSameThing = false;
};

/// "axis", "include", "JSON list"...
QString useKindName(ValueUse::Kind kind);

/// By file and line. Without an `axis`, the thing meant is what most of the matrices that have the value hold.
std::vector<ValueUse> findUses(const std::vector<WorkflowPtr>& files, const QString& value, const QString& axis,
                               const std::stop_token& stop);

/// What becomes of each file that has a removal among these uses. Throws a BadInput failure.
QList<WorkflowPtr> applyRemovals(const std::vector<ValueUse>& uses);

} // namespace signalbox
