#include "model/edit/MatrixChanges.h"

#include "model/base/Text.h"
#include "model/edit/YamlWriter.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Matrix.h"

#include <QRegularExpression>

#include <ranges>

namespace signalbox {
namespace {

constexpr int atEnd = std::numeric_limits<int>::max();

/// What a typed text is to mean: a number or boolean only if it prints the same and its neighbour is not quoted.
Value typedLike(const QString& text, const YamlNode* neighbour)
{
    if (text.startsWith(u'{') || text.startsWith(u'[')) {
        if (const YamlDocument document(text.toUtf8()); document.root())
            return literalValue(*document.root());
    }
    const Value plain = plainMeaning(text);
    return !isQuoted(neighbour) && !plain.isNull() && plain.toText() == text ? plain : Value(text);
}

std::optional<int> positionAmong(const Value::Items& values, const Value& given)
{
    const std::array<std::function<bool(const Value&)>, 3> tests{
        [&](const Value& value) { return value == given; },
        [&](const Value& value) { return given.isScalar() && value.toLabel() == given.toText(); },
        [&](const Value& value) {
            return value.isScalar() ? given.isScalar() && looselyEqual(value, given)
                                    : given.isString() && value == typedLike(given.toText(), nullptr);
        }};
    for (const auto& test : tests) {
        if (const auto found = std::ranges::find_if(values, test); found != values.end())
            return static_cast<int>(found - values.begin());
    }
    return std::nullopt;
}

Value withMember(const Value& object, const QString& key, const Value& value)
{
    return mergedMembers(object, Value::Members{{key, value}});
}

QString writtenKey(const Value& object, const QString& key)
{
    for (const auto& member : object.members()) {
        if (sameIgnoringCase(member.first, key))
            return member.first;
    }
    return key;
}

void checkKeyName(const QString& name)
{
    static const QRegularExpression identifier(uR"(^[A-Za-z_][\w-]*\z)"_s);
    if (!name.contains(identifier) || name == includeKey || name == excludeKey)
        throw refusal(u"“%1” cannot be a name here. Use letters, digits, _ and -."_s.arg(name));
}

class MatrixChanger {
public:
    explicit MatrixChanger(TreeEditor& editor)
        : m_editor(editor)
    {
        if (!editor.node()->isMapping())
            throw refusal(u"This is no matrix."_s);
    }

    void operator()(const edit::AddValue& change)
    {
        const QString axis = knownKey(change.axis);
        if (!isAxis(axis) && !change.like)
            throw refusal(u"Only include entries have %1: say which value the new one is like."_s.arg(axis));
        const std::optional<Value> like = change.like ? std::optional(knownValue(axis, *change.like)) : std::nullopt;
        const Value::Items values = axisValues(axis);
        const std::optional<int> after = like ? positionAmong(values, *like) : static_cast<int>(values.size()) - 1;
        Value added = typedLike(change.text, after ? m_editor.node({axis, *after}) : nullptr);
        checkIsNew(axis, after ? values : valuesOf(axis), added);
        if (after)
            m_editor.insert({axis}, *after + 1, {}, added);
        if (!like)
            return;
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (!mentions(entry, axis, *like) || (after && mentions(entry, axis, added)))
                return;
            const YamlNode* written = m_editor.node(path)->find(axis, Qt::CaseInsensitive);
            Value copy = withMember(entry, axis, after ? added : typedLike(change.text, written));
            for (const auto& [key, value] : entry.members()) {
                if (!sameIgnoringCase(key, axis) && value.isScalar() && change.respellings.contains(value.toText()))
                    copy = withMember(copy, key,
                                      typedLike(change.respellings[value.toText()], m_editor.node(path)->find(key)));
            }
            const QString list = std::get<QString>(path[0]);
            if (const Value::Items entries = entriesIn(matrix(), list);
                std::ranges::find(entries, copy) == entries.end())
                m_editor.insert({list}, std::get<int>(path[1]) + 1, {}, copy);
        });
    }

    void operator()(const edit::RemoveValue& change)
    {
        const QString axis = knownKey(change.axis);
        const Value value = knownValue(axis, change.value);
        m_wasOwnJob = ownJobEntries(matrix());
        if (const std::optional<int> position = positionAmong(axisValues(axis), value)) {
            if (axisValues(axis).size() == 1)
                throw refusal(u"%1 is the last value of %2: remove the axis instead."_s.arg(value.toLabel(), axis));
            m_editor.remove({axis, *position});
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
                if (m_editor.node(place)->find(change.field))
                    setField(place, change.field, change.text);
            }
            if (position)
                setField({axis, *position}, change.field, change.text);
            return;
        }
        const Value renamed =
            typedLike(change.text, m_editor.node(position ? TreePath{axis, *position} : places.at(0)));
        Value::Items others = axisValues(axis);
        std::erase(others, old);
        checkIsNew(axis, others, renamed);
        if (position)
            places.push_back({axis, *position});
        for (const TreePath& place : std::views::reverse(places)) {
            if (m_editor.value(place) != renamed)
                m_editor.replace(place, renamed);
        }
    }

    void operator()(const edit::MoveValue& change)
    {
        const QString axis = knownKey(change.axis);
        m_editor.move({axis}, positionAmong(axisValues(axis), change.value).value_or(-1), change.to);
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
            return m_editor.insert({}, 0, change.name, values);
        m_editor.insert({}, keyPosition(axes.back().first) + 1, change.name, values, TreePath{axes.back().first});
    }

    void operator()(const edit::RemoveAxis& change)
    {
        const QString axis = knownKey(change.name);
        m_wasOwnJob = ownJobEntries(matrix());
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
                m_editor.remove(path + TreePath{writtenKey(entry, axis)});
        });
        if (wasAxis)
            m_editor.remove({axis});
        removeStrays(true);
    }

    void operator()(const edit::RenameAxis& change)
    {
        const QString axis = knownKey(change.name);
        sameIgnoringCase(axis, change.newName) ? checkKeyName(change.newName) : checkIsFreeKey(change.newName);
        forEachEntry([&](const TreePath& path, const Value& entry) {
            if (entry.find(axis))
                m_editor.renameKey(path + TreePath{writtenKey(entry, axis)}, change.newName);
        });
        if (isAxis(axis))
            m_editor.renameKey({axis}, change.newName);
    }

    void operator()(const edit::MoveAxis& change)
    {
        m_editor.move({}, keyPosition(knownKey(change.name)), keyPosition(knownKey(change.target)));
    }

    void operator()(const edit::Exclude& change)
    {
        const Value wanted = knownValues(change.values);
        m_wasOwnJob = ownJobEntries(matrix());
        const MatrixExpansion expansion = expandMatrix(matrix());
        bool inProduct = !m_wasOwnJob;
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
                m_editor.insert({excludeKey}, ++next, {}, rest);
            m_editor.remove({excludeKey, index});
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
            const YamlNode* neighbour = m_editor.node({writtenKey(matrix(), key), 0});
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
        m_editor.insert({includeKey}, change.entry + 1, {}, m_editor.value({includeKey, change.entry}));
    }

    void operator()(const edit::RemoveEntry& change)
    {
        m_editor.remove({includeKey, change.entry});
        checkHasJobs();
    }

    void operator()(const edit::SetStrategy&) { Q_UNREACHABLE(); }

private:
    Value matrix() const { return m_editor.value(); }
    bool isAxis(const QString& key) const { return key != includeKey && key != excludeKey && matrix().find(key); }

    int keyPosition(const QString& key) const
    {
        const YamlEntry* entry = m_editor.node()->entry(key);
        return entry ? static_cast<int>(entry - m_editor.node()->entries.data()) : -1;
    }

    /// Refuses if they are computed.
    Value::Items axisValues(const QString& axis) const
    {
        const Value values = isAxis(axis) ? matrix().at(axis) : Value(Value::Items());
        if (!values.isArray()) {
            throw refusal(u"The values of %1 are computed by %2: change them where they come from."_s.arg(
                axis, values.toText().simplified()));
        }
        return values.items();
    }

    /// Those of the axis, then those that only `include` gives the key.
    Value::Items valuesOf(const QString& key) const
    {
        Value::Items values = matrix().at(key).items();
        for (const Value& entry : entriesIn(matrix(), includeKey)) {
            if (const Value* value = entry.find(key))
                values.push_back(*value);
        }
        return values;
    }

    Value::Items mentionedValues(const Value& entry, const QString& axis) const
    {
        Value::Items values = matrix().at(axis).items();
        std::erase_if(values, [&](const Value& value) { return entry.find(axis) && !mentions(entry, axis, value); });
        return values;
    }

    QString knownKey(const QString& key) const
    {
        if (isAxis(key) || (key != includeKey && key != excludeKey && !valuesOf(key).empty()))
            return writtenKey(matrix(), key);
        QStringList names;
        for (const auto& axis : axesOf(matrix()))
            names << axis.first;
        throw refusal(
            u"The matrix has no axis %1%2."_s.arg(key, names.isEmpty() ? QString() : u", only "_s + listed(names, 8)));
    }

    Value knownValue(const QString& key, const Value& given) const
    {
        const Value::Items values = valuesOf(key);
        if (const std::optional<int> position = positionAmong(values, given))
            return values[*position];
        axisValues(key);
        throw refusal(u"%1 is not a value of %2."_s.arg(given.toLabel(), key));
    }

    Value knownValues(const Value::Members& given) const
    {
        Value::Members members;
        for (const auto& [key, value] : given) {
            const bool isComputed = isAxis(key) && !matrix().at(key).isArray();
            members.emplace_back(knownKey(key), isComputed ? value : knownValue(key, value));
        }
        if (members.empty())
            throw refusal(u"Name at least one axis and its value."_s);
        return members;
    }

    static void checkIsNew(const QString& axis, const Value::Items& values, const Value& value)
    {
        if (value.toLabel().isEmpty())
            throw refusal(u"The value is empty."_s);
        const auto isSame = [&](const Value& other) {
            return other == value
                || (value.isScalar() && other.isScalar() && sameIgnoringCase(other.toText(), value.toText()));
        };
        if (std::ranges::any_of(values, isSame))
            throw refusal(u"%1 already has the value %2."_s.arg(axis, value.toLabel()));
    }

    void checkIsFreeKey(const QString& name) const
    {
        checkKeyName(name);
        if (isAxis(name) || !valuesOf(name).empty())
            throw refusal(u"The matrix already has a key %1."_s.arg(name));
    }

    void checkHasJobs() const
    {
        const MatrixExpansion expansion = expandMatrix(matrix());
        const auto hasValues = [](const Combination& job) { return !job.values.members().empty(); };
        if (matrix().members().empty()
            || (expansion.state == MatrixExpansion::State::Known
                && std::ranges::none_of(expansion.combinations, hasValues)))
            throw refusal(u"That would leave the matrix without a job."_s);
    }

    /// From the last to the first, so that `visit` may add and remove.
    template <typename Visit>
    void forEachEntry(const Visit& visit)
    {
        for (const QString& list : {excludeKey, includeKey}) {
            const Value::Items entries = entriesIn(matrix(), list);
            for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index)
                visit(TreePath{list, index}, entries[index]);
        }
    }

    bool wasOwnJob(const TreePath& entry) const
    {
        return m_wasOwnJob && entry[0] == TreeStep(includeKey) && (*m_wasOwnJob)[std::get<int>(entry[1])];
    }

    void removeEntry(const TreePath& entry)
    {
        m_editor.remove(entry);
        if (m_wasOwnJob && entry[0] == TreeStep(includeKey))
            m_wasOwnJob->erase(m_wasOwnJob->begin() + std::get<int>(entry[1]));
    }

    /// An entry that added keys to jobs which are now gone would start a job of its own. After an axis has gone, one
    /// that made a job may instead hand its keys to others.
    void removeStrays(bool bothWays = false)
    {
        const std::optional<std::vector<bool>> isOwnJob = ownJobEntries(matrix());
        for (int index = m_wasOwnJob && isOwnJob ? static_cast<int>(isOwnJob->size()) - 1 : -1; index >= 0; --index) {
            if ((*isOwnJob)[index] != (*m_wasOwnJob)[index] && (bothWays || (*isOwnJob)[index]))
                removeEntry({includeKey, index});
        }
    }

    /// Entries that exclude all that `entry` does, except what has the `spared` values.
    Value::Items remainderOf(Value entry, const Value& spared) const
    {
        Value::Items rest;
        for (const auto& [axis, value] : spared.members()) {
            if (!entry.find(axis))
                axisValues(axis);
            for (const Value& other : mentionedValues(entry, axis)) {
                if (other != value)
                    rest.push_back(withMember(entry, axis, other));
            }
            entry = withMember(entry, axis, value);
        }
        return rest;
    }

    void append(const QString& list, const Value& entry)
    {
        if (const YamlNode* written = m_editor.node({list}); written && !written->isSequence())
            throw refusal(u"%1 is not written as a list here, so no entry can be added to it."_s.arg(list));
        if (m_editor.node({list}))
            return m_editor.insert({list}, atEnd, {}, entry);
        const int index = list == excludeKey && keyPosition(includeKey) > 0 ? keyPosition(includeKey) : atEnd;
        m_editor.insert({}, index, list, Value::Items{entry}, TreePath{list == includeKey ? excludeKey : includeKey});
    }

    void setField(const TreePath& object, const QString& key, const QString& text)
    {
        const TreePath path = object + TreePath{writtenKey(m_editor.value(object), key)};
        if (m_editor.node(path))
            return text.isEmpty() ? m_editor.remove(path)
                                  : m_editor.replace(path, typedLike(text, m_editor.node(path)));
        checkKeyName(key);
        if (!text.isEmpty())
            m_editor.insert(object, atEnd, key, typedLike(text, nullptr));
    }

    TreeEditor& m_editor;
    /// `ownJobEntries` from before the edit, kept in step as entries go.
    std::optional<std::vector<bool>> m_wasOwnJob;
};

} // namespace

void changeMatrix(TreeEditor& matrix, const MatrixEdit& change)
{
    std::visit(MatrixChanger(matrix), change);
}

Value::Members axesOf(const Value& matrix)
{
    Value::Members axes = matrix.members();
    std::erase_if(axes, [](const auto& member) { return member.first == includeKey || member.first == excludeKey; });
    return axes;
}

Value::Items entriesIn(const Value& matrix, const QString& list)
{
    const auto found = std::ranges::find(matrix.members(), list, &std::pair<QString, Value>::first);
    return found == matrix.members().end() ? Value::Items() : found->second.items();
}

bool mentions(const Value& entry, const QString& axis, const Value& value)
{
    const Value* named = entry.find(axis);
    return named && entryMatches(Value::Members{{axis, *named}}, Value::Members{{axis, value}});
}

std::optional<std::vector<bool>> ownJobEntries(const Value& matrix)
{
    const MatrixExpansion expansion = expandMatrix(matrix);
    if (expansion.state != MatrixExpansion::State::Known)
        return std::nullopt;
    std::vector<bool> isOwnJob(entriesIn(matrix, includeKey).size());
    for (const Combination& job : expansion.combinations) {
        if (job.includeEntry)
            isOwnJob[*job.includeEntry] = true;
    }
    return isOwnJob;
}

} // namespace signalbox
