#include "model/edit/MatrixChanges.h"

#include "model/base/Text.h"
#include "model/edit/MatrixUnderEdit.h"
#include "model/edit/YamlWriter.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Matrix.h"

#include <ranges>

namespace signalbox {
namespace {

class MatrixChanger : public MatrixUnderEdit {
public:
    using MatrixUnderEdit::MatrixUnderEdit;

    void operator()(const edit::AddValue& change)
    {
        const QString axis = knownKey(change.axis);
        if (!isAxis(axis) && !change.like)
            throw refusal(u"Only include entries have %1: say which value the new one is like."_s.arg(axis));
        const std::optional<Value> like = change.like ? std::optional(knownValue(axis, *change.like)) : std::nullopt;
        const Value::Items values = axisValues(axis);
        const std::optional<int> after = like ? positionAmong(values, *like) : static_cast<int>(values.size()) - 1;
        Value added = typedLike(change.text, after ? editor().node({axis, *after}) : nullptr);
        checkIsNew(axis, after ? values : valuesOf(axis), added);
        if (after)
            editor().insert({axis}, *after + 1, {}, added);
        if (!like)
            return;
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (!mentions(entry, axis, *like) || (after && mentions(entry, axis, added)))
                return;
            const YamlNode* written = editor().node(path)->find(axis, Qt::CaseInsensitive);
            Value copy = withMember(entry, axis, after ? added : typedLike(change.text, written));
            for (const auto& [key, value] : entry.members()) {
                if (!sameIgnoringCase(key, axis) && value.isScalar() && change.respellings.contains(value.toText()))
                    copy = withMember(copy, key,
                                      typedLike(change.respellings[value.toText()], editor().node(path)->find(key)));
            }
            const QString list = std::get<QString>(path[0]);
            if (const Value::Items entries = entriesIn(matrix(), list);
                std::ranges::find(entries, copy) == entries.end())
                editor().insert({list}, std::get<int>(path[1]) + 1, {}, copy);
        });
    }

    void operator()(const edit::RemoveValue& change)
    {
        const QString axis = knownKey(change.axis);
        const Value value = knownValue(axis, change.value);
        rememberOwnJobs();
        if (const std::optional<int> position = positionAmong(axisValues(axis), value)) {
            if (axisValues(axis).size() == 1)
                throw refusal(u"%1 is the last value of %2: remove the axis instead."_s.arg(value.toLabel(), axis));
            editor().remove({axis, *position});
        }
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (mentions(entry, axis, value) && mentionedValues(entry, axis).empty())
                removeEntry(path);
        });
        removeStrays();
        checkHasJobs();
    }

    void operator()(const edit::RenameValue& change)
    {
        const QString axis = knownKey(change.axis);
        const Value old = knownValue(axis, change.value);
        const std::optional<int> position = positionAmong(axisValues(axis), old);
        std::vector<TreePath> places;
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (mentions(entry, axis, old) && (old.isScalar() || mentionedValues(entry, axis).size() < 2))
                places.push_back(path + TreePath{writtenKey(entry, axis)});
        });
        if (!change.field.isEmpty()) {
            for (const TreePath& place : places) {
                if (editor().node(place)->find(change.field))
                    setField(place, change.field, change.text);
            }
            if (position)
                setField({axis, *position}, change.field, change.text);
            return;
        }
        const Value renamed =
            typedLike(change.text, editor().node(position ? TreePath{axis, *position} : places.at(0)));
        Value::Items others = axisValues(axis);
        std::erase(others, old);
        checkIsNew(axis, others, renamed);
        if (position)
            places.push_back({axis, *position});
        for (const TreePath& place : std::views::reverse(places)) {
            if (editor().value(place) != renamed)
                editor().replace(place, renamed);
        }
    }

    void operator()(const edit::MoveValue& change)
    {
        const QString axis = knownKey(change.axis);
        editor().move({axis}, positionAmong(axisValues(axis), change.value).value_or(-1), change.to);
    }

    void operator()(const edit::AddAxis& change)
    {
        checkIsFreeKey(change.name);
        const Value::Members axes = axesOf(matrix());
        if (axes.empty() && matrix().find(includeKey))
            throw refusal(u"An axis would merge the jobs that include lists. Add the key to each entry instead."_s);
        if (change.texts.isEmpty())
            throw refusal(u"An axis needs at least one value."_s);
        // Versions that need quotes look wrong beside ones without.
        const bool allText = std::ranges::any_of(change.texts, [](const QString& text) {
            return typedLike(text, nullptr).kind() != plainMeaning(text).kind();
        });
        Value::Items values;
        for (const QString& text : change.texts) {
            const Value typed = typedLike(text, nullptr);
            checkIsNew(change.name, values, typed);
            values.push_back(allText && typed.isScalar() ? Value(text) : typed);
        }
        if (axes.empty())
            return editor().insert({}, 0, change.name, values);
        editor().insert({}, keyPosition(axes.back().first) + 1, change.name, values, TreePath{axes.back().first});
    }

    void operator()(const edit::RemoveAxis& change)
    {
        const QString axis = knownKey(change.name);
        rememberOwnJobs();
        const bool wasAxis = isAxis(axis);
        const std::size_t count = wasAxis ? matrix().at(axis).items().size() : 0;
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (!entry.find(axis))
                return;
            // Without the key, an entry that picked some of the values would apply to more jobs than it did.
            const bool wouldWiden =
                wasAxis && !wasOwnJob(path) && (count == 0 || mentionedValues(entry, axis).size() < count);
            if (wouldWiden || entry.members().size() == 1)
                removeEntry(path);
            else
                editor().remove(path + TreePath{writtenKey(entry, axis)});
        });
        if (wasAxis)
            editor().remove({axis});
        removeStrays(true);
    }

    void operator()(const edit::RenameAxis& change)
    {
        const QString axis = knownKey(change.name);
        sameIgnoringCase(axis, change.newName) ? checkKeyName(change.newName) : checkIsFreeKey(change.newName);
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (entry.find(axis))
                editor().renameKey(path + TreePath{writtenKey(entry, axis)}, change.newName);
        });
        if (isAxis(axis))
            editor().renameKey({axis}, change.newName);
    }

    void operator()(const edit::MoveAxis& change)
    {
        editor().move({}, keyPosition(knownKey(change.name)), keyPosition(knownKey(change.target)));
    }

    void operator()(const edit::Exclude& change)
    {
        const Value wanted = knownValues(change.values);
        rememberOwnJobs();
        const MatrixExpansion expansion = expandMatrix(matrix());
        bool inProduct = expansion.state != MatrixExpansion::State::Known;
        bool found = false;
        for (const Combination& job : std::views::reverse(expansion.combinations)) {
            if (!entryMatches(wanted, job.values))
                continue;
            found = true;
            inProduct |= !job.includeEntry;
            if (job.includeEntry)
                removeEntry({includeKey, *job.includeEntry});
        }
        if (!found && !inProduct)
            throw refusal(u"No job has these values."_s);
        if (inProduct) {
            for (const auto& member : wanted.members()) {
                if (!isAxis(member.first))
                    throw refusal(u"%1 is not an axis, so exclude cannot name it."_s.arg(member.first));
            }
            append(excludeKey, wanted);
        }
        removeStrays();
        checkHasJobs();
    }

    void operator()(const edit::Restore& change)
    {
        const Value wanted = knownValues(change.values);
        const Value::Items entries = entriesIn(matrix(), excludeKey);
        bool found = false;
        for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index) {
            const Value& entry = entries[index];
            const auto overlaps = [&](const auto& member) {
                return isAxis(member.first)
                    && (!entry.find(member.first) || mentions(entry, member.first, member.second));
            };
            if (!std::ranges::all_of(wanted.members(), overlaps))
                continue;
            found = true;
            int next = index;
            for (const Value& rest : remainderOf(entry, wanted))
                editor().insert({excludeKey}, ++next, {}, rest);
            editor().remove({excludeKey, index});
        }
        if (!found)
            throw refusal(u"No exclude entry takes these values away."_s);
    }

    void operator()(const edit::Include& change)
    {
        Value::Members members;
        for (const auto& [key, given] : change.values) {
            checkKeyName(key);
            const Value::Items values = valuesOf(key);
            const std::optional<int> known = positionAmong(values, given);
            const YamlNode* neighbour = editor().node({writtenKey(matrix(), key), 0});
            members.emplace_back(key,
                                 known                  ? values[*known]
                                     : given.isString() ? typedLike(given.toText(), neighbour)
                                                        : given);
        }
        if (members.empty())
            throw refusal(u"An entry needs at least one key."_s);
        append(includeKey, members);
    }

    void operator()(const edit::SetEntryField& change)
    {
        setField({includeKey, change.entry}, change.key, change.text);
        checkHasJobs();
    }

    void operator()(const edit::CopyEntry& change)
    {
        editor().insert({includeKey}, change.entry + 1, {}, editor().value({includeKey, change.entry}));
    }

    void operator()(const edit::RemoveEntry& change)
    {
        editor().remove({includeKey, change.entry});
        checkHasJobs();
    }

    void operator()(const edit::SetStrategy&) { Q_UNREACHABLE(); }
};

} // namespace

void changeMatrix(TreeEditor& matrix, const MatrixEdit& change)
{
    std::visit(MatrixChanger(matrix), change);
}

} // namespace signalbox
