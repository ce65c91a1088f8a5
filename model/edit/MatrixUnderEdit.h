#pragma once

#include "model/edit/MatrixParts.h"
#include "model/edit/TreeEditor.h"

namespace signalbox {

/// What a typed text is to mean: a number or boolean only if it prints the same and its neighbour is not quoted.
Value typedLike(const QString& text, const YamlNode* neighbour);
/// Where a value stands, given as itself or as its text.
std::optional<int> positionAmong(const Value::Items& values, const Value& given);
Value withMember(const Value& object, const QString& key, const Value& value);
/// The key in the case that the object has it in.
QString writtenKey(const Value& object, const QString& key);
void checkKeyName(const QString& name);

/// The matrix at an editor's base, with the look-ups and steps that edits share. Any of them may throw a refusal.
class MatrixUnderEdit {
public:
    explicit MatrixUnderEdit(TreeEditor& editor);

protected:
    TreeEditor& editor() { return m_editor; }
    Value matrix() const;
    bool isAxis(const QString& key) const;
    /// -1 if there is no such key.
    int keyPosition(const QString& key) const;
    /// Refuses if they are computed.
    Value::Items axisValues(const QString& axis) const;
    /// Those of the axis, then those that only `include` gives the key.
    Value::Items valuesOf(const QString& key) const;
    /// The values of an axis that an entry applies to.
    Value::Items mentionedValues(const Value& entry, const QString& axis) const;
    /// Entries that exclude all that `entry` does, except what has the `spared` values.
    Value::Items remainderOf(Value entry, const Value& spared) const;

    /// What the user named, as it is written.
    QString knownKey(const QString& key) const;
    Value knownValue(const QString& key, const Value& given) const;
    Value knownValues(const Value::Members& given) const;

    static void checkIsNew(const QString& axis, const Value::Items& values, const Value& value);
    void checkIsFreeKey(const QString& name) const;
    void checkHasJobs() const;

    /// From the last to the first, so that `visit` may add and remove.
    void forEachEntry(const std::function<void(const TreePath&, const Value&)>& visit);
    void append(const QString& list, const Value& entry);
    void setField(const TreePath& object, const QString& key, const QString& text);
    void removeEntry(const TreePath& entry);

    /// Notes which `include` entries make a job of their own, for the next two.
    void rememberOwnJobs();
    bool wasOwnJob(const TreePath& entry) const;
    /// An entry that added keys to jobs which are now gone would start a job of its own. After an axis has gone, one
    /// that made a job may instead hand its keys to others.
    void removeStrays(bool bothWays = false);

private:
    TreeEditor& m_editor;
    /// Kept in step as entries go.
    std::optional<std::vector<bool>> m_wasOwnJob;
};

} // namespace signalbox
