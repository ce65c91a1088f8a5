#pragma once

#include "model/edit/TreeEditor.h"
#include "model/workflow/Workflow.h"

#include <QMap>

namespace signalbox {

/// Where a matrix is written.
struct MatrixSite {
    /// The job that has it, or is to have it; empty for an input's default.
    QString job;
    /// If it is a JSON string: the path to that string from the file's root.
    TreePath json;

    bool operator==(const MatrixSite&) const = default;
};

/// The edits. A new value is the text that the user typed. An existing one is a Value: the thing itself, or its text.
/// An `axis` may also be a key that only `include` entries have.
namespace edit {

struct AddValue {
    QString axis;
    QString text;
    /// Goes after this value, and gets copies of its `include` and `exclude` entries.
    std::optional<Value> like;
    /// Other texts to change in those copies: "py313" to "py314".
    QMap<QString, QString> respellings;
};
struct RemoveValue {
    QString axis;
    Value value;
};
struct RenameValue {
    QString axis;
    Value value;
    QString text;
    /// For a value that is an object: the field to set. Empty text removes it.
    QString field;
};
struct MoveValue {
    QString axis;
    Value value;
    int to = 0;
};
struct AddAxis {
    QString name;
    QStringList texts;
};
struct RemoveAxis {
    QString name;
};
struct RenameAxis {
    QString name;
    QString newName;
};
struct MoveAxis {
    QString name;
    /// The axis whose place it takes.
    QString target;
};
/// Takes away the jobs that have these values.
struct Exclude {
    Value::Members values;
};
/// Brings back the excluded jobs that have these values, and no others.
struct Restore {
    Value::Members values;
};
/// Adds an `include` entry: an extra combination, or extra keys for those that it matches.
struct Include {
    Value::Members values;
};
/// Sets a key of an `include` entry. Empty text removes the key.
struct SetEntryField {
    int entry = 0;
    QString key;
    QString text;
};
struct CopyEntry {
    int entry = 0;
};
struct RemoveEntry {
    int entry = 0;
};
/// `fail-fast` or `max-parallel`. Null removes it.
struct SetStrategy {
    QString key;
    Value value;
};

} // namespace edit

using MatrixEdit =
    std::variant<edit::AddValue, edit::RemoveValue, edit::RenameValue, edit::MoveValue, edit::AddAxis, edit::RemoveAxis,
                 edit::RenameAxis, edit::MoveAxis, edit::Exclude, edit::Restore, edit::Include, edit::SetEntryField,
                 edit::CopyEntry, edit::RemoveEntry, edit::SetStrategy>;

struct EditedFile {
    WorkflowPtr file;
    /// The jobs that change too, through an anchor.
    QStringList otherJobs;
};

/// Throws a BadInput failure that says why, if the edit makes no sense or cannot be made exactly.
EditedFile applyEdit(const Workflow& before, const MatrixSite& site, const MatrixEdit& change);

} // namespace signalbox
