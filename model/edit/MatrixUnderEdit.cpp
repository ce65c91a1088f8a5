#include "model/edit/MatrixUnderEdit.h"

#include "model/base/Text.h"
#include "model/edit/YamlWriter.h"
#include "model/workflow/Matrix.h"
#include "model/workflow/Workflow.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

constexpr int atEnd = std::numeric_limits<int>::max();

} // namespace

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

MatrixUnderEdit::MatrixUnderEdit(TreeEditor& editor)
    : m_editor(editor)
{
    if (!editor.node()->isMapping())
        throw refusal(u"This is no matrix."_s);
}

Value MatrixUnderEdit::matrix() const
{
    return m_editor.value();
}

bool MatrixUnderEdit::isAxis(const QString& key) const
{
    return key != includeKey && key != excludeKey && matrix().find(key);
}

int MatrixUnderEdit::keyPosition(const QString& key) const
{
    const YamlEntry* entry = m_editor.node()->entry(key);
    return entry ? static_cast<int>(entry - m_editor.node()->entries.data()) : -1;
}

Value::Items MatrixUnderEdit::axisValues(const QString& axis) const
{
    const Value values = isAxis(axis) ? matrix().at(axis) : Value(Value::Items());
    if (!values.isArray()) {
        throw refusal(u"The values of %1 are computed by %2: change them where they come from."_s.arg(
            axis, values.toText().simplified()));
    }
    return values.items();
}

Value::Items MatrixUnderEdit::valuesOf(const QString& key) const
{
    Value::Items values = matrix().at(key).items();
    for (const Value& entry : entriesIn(matrix(), includeKey)) {
        if (const Value* value = entry.find(key))
            values.push_back(*value);
    }
    return values;
}

Value::Items MatrixUnderEdit::mentionedValues(const Value& entry, const QString& axis) const
{
    Value::Items values = matrix().at(axis).items();
    std::erase_if(values, [&](const Value& value) { return entry.find(axis) && !mentions(entry, axis, value); });
    return values;
}

QString MatrixUnderEdit::knownKey(const QString& key) const
{
    if (isAxis(key) || (key != includeKey && key != excludeKey && !valuesOf(key).empty()))
        return writtenKey(matrix(), key);
    QStringList names;
    for (const auto& axis : axesOf(matrix()))
        names << axis.first;
    throw refusal(
        u"The matrix has no axis %1%2."_s.arg(key, names.isEmpty() ? QString() : u", only "_s + listed(names, 8)));
}

Value MatrixUnderEdit::knownValue(const QString& key, const Value& given) const
{
    const Value::Items values = valuesOf(key);
    if (const std::optional<int> position = positionAmong(values, given))
        return values[*position];
    axisValues(key);
    throw refusal(u"%1 is not a value of %2."_s.arg(given.toLabel(), key));
}

Value MatrixUnderEdit::knownValues(const Value::Members& given) const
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

void MatrixUnderEdit::checkIsNew(const QString& axis, const Value::Items& values, const Value& value)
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

void MatrixUnderEdit::checkIsFreeKey(const QString& name) const
{
    checkKeyName(name);
    if (isAxis(name) || !valuesOf(name).empty())
        throw refusal(u"The matrix already has a key %1."_s.arg(name));
}

void MatrixUnderEdit::checkHasJobs() const
{
    const MatrixExpansion expansion = expandMatrix(matrix());
    const auto hasValues = [](const Combination& job) { return !job.values.members().empty(); };
    if (matrix().members().empty()
        || (expansion.state == MatrixExpansion::State::Known
            && std::ranges::none_of(expansion.combinations, hasValues)))
        throw refusal(u"That would leave the matrix without a job."_s);
}

void MatrixUnderEdit::forEachEntry(const std::function<void(const TreePath&, const Value&)>& visit)
{
    for (const QString& list : {excludeKey, includeKey}) {
        const Value::Items entries = entriesIn(matrix(), list);
        for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index)
            visit(TreePath{list, index}, entries[index]);
    }
}

void MatrixUnderEdit::rememberOwnJobs()
{
    m_wasOwnJob = ownJobEntries(matrix());
}

bool MatrixUnderEdit::wasOwnJob(const TreePath& entry) const
{
    return m_wasOwnJob && entry[0] == TreeStep(includeKey) && (*m_wasOwnJob)[std::get<int>(entry[1])];
}

void MatrixUnderEdit::removeEntry(const TreePath& entry)
{
    m_editor.remove(entry);
    if (m_wasOwnJob && entry[0] == TreeStep(includeKey))
        m_wasOwnJob->erase(m_wasOwnJob->begin() + std::get<int>(entry[1]));
}

void MatrixUnderEdit::removeStrays(bool bothWays)
{
    const std::optional<std::vector<bool>> isOwnJob = ownJobEntries(matrix());
    for (int index = m_wasOwnJob && isOwnJob ? static_cast<int>(isOwnJob->size()) - 1 : -1; index >= 0; --index) {
        if ((*isOwnJob)[index] != (*m_wasOwnJob)[index] && (bothWays || (*isOwnJob)[index]))
            removeEntry({includeKey, index});
    }
}

Value::Items MatrixUnderEdit::remainderOf(Value entry, const Value& spared) const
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

void MatrixUnderEdit::append(const QString& list, const Value& entry)
{
    const YamlNode* written = m_editor.node({list});
    if (written && written->text.contains(u"${{"))
        throw refusal(
            u"%1 is computed by %2: add the entry where that comes from."_s.arg(list, written->text.simplified()));
    if (written && !written->isSequence())
        throw refusal(u"%1 is not written as a list here, so no entry can be added to it."_s.arg(list));
    if (written)
        return m_editor.insert({list}, atEnd, {}, entry);
    const int index = list == excludeKey && keyPosition(includeKey) > 0 ? keyPosition(includeKey) : atEnd;
    m_editor.insert({}, index, list, Value::Items{entry}, TreePath{list == includeKey ? excludeKey : includeKey});
}

void MatrixUnderEdit::setField(const TreePath& object, const QString& key, const QString& text)
{
    const TreePath path = object + TreePath{writtenKey(m_editor.value(object), key)};
    if (m_editor.node(path))
        return text.isEmpty() ? m_editor.remove(path) : m_editor.replace(path, typedLike(text, m_editor.node(path)));
    checkKeyName(key);
    if (!text.isEmpty())
        m_editor.insert(object, atEnd, key, typedLike(text, nullptr));
}

} // namespace signalbox
