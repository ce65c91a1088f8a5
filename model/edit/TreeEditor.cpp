#include "model/edit/TreeEditor.h"

#include "model/base/Text.h"
#include "model/edit/Children.h"
#include "model/edit/YamlWriter.h"
#include "model/workflow/Evaluate.h"

namespace signalbox {
namespace {

bool isSameMeaning(const Value& left, const Value& right)
{
    // Not-a-number equals nothing, not even itself.
    return left == right || (left.kind() == right.kind() && left.isScalar() && left.toText() == right.toText());
}

/// Whether `now` means what `old` did, but for the intended changes.
bool meansTheSame(const YamlNode& old, const YamlNode& now, const std::map<const YamlNode*, Value>& intent)
{
    if (const auto changed = intent.find(&resolved(old)); changed != intent.end())
        return literalValue(now) == changed->second;
    if (old.kind != now.kind)
        return false;
    if (old.isScalar()) {
        return (old.text == now.text && old.style == now.style && old.tag == now.tag)
            || isSameMeaning(literalValue(old), literalValue(now));
    }
    const auto sameItem = [&](const YamlNode* left, const YamlNode* right) {
        return meansTheSame(*left, *right, intent);
    };
    const auto sameEntry = [&](const YamlEntry& left, const YamlEntry& right) {
        return left.key->text == right.key->text && sameItem(left.value, right.value);
    };
    return std::ranges::equal(old.items, now.items, sameItem)
        && std::ranges::equal(old.entries, now.entries, sameEntry);
}

int occurrencesOf(const YamlNode& wanted, const YamlNode& within)
{
    int count = &resolved(within) == &wanted ? 1 : 0;
    for (const YamlNode* item : within.items)
        count += occurrencesOf(wanted, *item);
    for (const YamlEntry& entry : within.entries)
        count += occurrencesOf(wanted, *entry.value);
    return count;
}

/// A collection's value after `change` has worked on its children, which are keyless in a list.
template <typename Change>
Value withChildren(const YamlNode& collection, const Change& change)
{
    const Value value = literalValue(collection);
    Value::Members children = value.members();
    for (const Value& item : value.items())
        children.emplace_back(QString(), item);
    change(children);
    if (collection.isMapping())
        return children;
    Value::Items items;
    std::ranges::transform(children, std::back_inserter(items), &std::pair<QString, Value>::second);
    return items;
}

int childCount(const YamlNode& node)
{
    return static_cast<int>(node.items.size() + node.entries.size());
}

TreePath parentOf(const TreePath& path)
{
    return path.first(path.size() - 1);
}

} // namespace

const YamlNode* nodeAt(const YamlNode* root, const TreePath& path)
{
    for (const TreeStep& step : path) {
        if (const int* index = std::get_if<int>(&step))
            root = root && *index >= 0 && *index < std::ssize(root->items) ? root->items[*index] : nullptr;
        else
            root = childOf(root, std::get<QString>(step));
    }
    return root;
}

void forEachScalarWithPath(const YamlNode& node, const TreePath& path,
                           const std::function<void(const YamlNode&, const TreePath&)>& visit)
{
    if (node.isScalar())
        visit(node, path);
    for (int index = 0; index < std::ssize(node.items); ++index)
        forEachScalarWithPath(*node.items[index], path + TreePath{index}, visit);
    for (const auto& [key, value] : node.entries)
        forEachScalarWithPath(*value, path + TreePath{key->text}, visit);
}

Failure refusal(const QString& reason)
{
    return {Failure::Kind::BadInput, reason};
}

std::optional<ByteRange> jsonWithin(QByteArrayView text)
{
    // The braces of ${{ }} are none of JSON's.
    QByteArray masked = text.toByteArray().replace("${{", "   ");
    const auto open = std::ranges::find_if(masked, [](char byte) { return byte == '[' || byte == '{'; });
    int depth = 0;
    char quote = 0;
    for (qsizetype begin = open - masked.begin(), at = begin; at < text.size(); ++at) {
        const char byte = text[at];
        if (quote != 0) {
            at += byte == '\\' ? 1 : 0;
            quote = byte == quote ? '\0' : quote;
        } else if (byte == '"' || byte == '\'') {
            quote = byte;
        } else if (byte == '[' || byte == '{') {
            ++depth;
        } else if ((byte == ']' || byte == '}') && --depth == 0) {
            return ByteRange{begin, at + 1};
        }
    }
    return std::nullopt;
}

TreeEditor::TreeEditor(QByteArray bytes, Dialect dialect)
    : TreeEditor(std::make_shared<YamlDocument>(std::move(bytes)), dialect)
{
}

TreeEditor::TreeEditor(DocumentPtr document, Dialect dialect)
    : m_document(std::move(document))
    , m_dialect(dialect)
{
    if (const auto& error = m_document->error()) {
        const QString line = QString::number(m_document->source().lineAt(error->offset));
        throw refusal(dialect == Dialect::Json ? u"The JSON is written in a way that cannot be edited in place."_s
                                               : u"Line %1 is not valid YAML: %2"_s.arg(line, error->message));
    }
    if (!m_document->root())
        throw refusal(u"The file is empty."_s);
}

Value TreeEditor::value(const TreePath& path) const
{
    const YamlNode* found = node(path);
    return found ? literalValue(*found) : Value();
}

const YamlNode& TreeEditor::existing(const TreePath& path) const
{
    if (!node(path))
        throw refusal(u"What was to be edited is not in the file."_s);
    return resolved(*node(path));
}

int TreeEditor::positionOf(const TreePath& path) const
{
    existing(path);
    if (const int* index = std::get_if<int>(&path.last()))
        return *index;
    const YamlNode& mapping = existing(parentOf(path));
    return static_cast<int>(mapping.entry(std::get<QString>(path.last())) - mapping.entries.data());
}

void TreeEditor::insert(const TreePath& collection, int index, const QString& key, const Value& value,
                        const std::optional<TreePath>& model)
{
    const YamlNode& parent = existing(collection);
    if (parent.isScalar() || parent.isMapping() == key.isEmpty())
        throw refusal(u"Nothing can be added here: it is computed, or not a list or mapping as expected."_s);
    index = std::min(index, childCount(parent));
    const YamlNode* neighbour = nodeAt(&parent, {std::max(index - 1, 0)});
    const YamlWriter writer(*m_document, existing({}), m_dialect == Dialect::Json);
    const QByteArray text = writer.child(parent, key, value, model ? node(*model) : neighbour);
    const auto add = [&](Value::Members& children) { children.emplace(children.begin() + index, key, value); };
    commitOnce(Children(m_document->source(), parent).insert(index, text), parent, withChildren(parent, add));
}

void TreeEditor::replace(const TreePath& path, const Value& value)
{
    const int index = positionOf(path);
    const YamlNode& parent = existing(parentOf(path));
    const YamlNode& old = *node(path);
    if (old.style == YamlNode::Style::Block && !old.aliasOf && value.isScalar())
        throw refusal(u"This value has fields: change them one by one."_s);
    const YamlWriter writer(*m_document, existing({}), m_dialect == Dialect::Json);
    const QByteArray gap = old.range.size() == 0 ? " " : "";
    const Splices splices{{old.range, gap + writer.inlined(value, &old, parent.style == YamlNode::Style::Flow)}};
    if (old.aliasOf)
        commitOnce(splices, parent, withChildren(parent, [&](auto& children) { children[index].second = value; }));
    else
        commit(splices, {{&old, value}});
}

void TreeEditor::remove(const TreePath& path)
{
    const int index = positionOf(path);
    const YamlNode& parent = existing(parentOf(path));
    if (childCount(parent) == 1 && path.size() > 1)
        return remove(parentOf(path));
    const auto erase = [&](Value::Members& children) { children.erase(children.begin() + index); };
    const bool emptiesBlock = childCount(parent) == 1 && parent.style == YamlNode::Style::Block;
    commitOnce(emptiesBlock ? Splices{{parent.range, parent.isMapping() ? "{}" : "[]"}}
                            : Children(m_document->source(), parent).remove(index),
               parent, withChildren(parent, erase));
}

void TreeEditor::renameKey(const TreePath& path, const QString& key)
{
    const int index = positionOf(path);
    const YamlNode& parent = existing(parentOf(path));
    const YamlNode& old = *parent.entries[index].key;
    const QByteArray text = YamlWriter(*m_document, old, false).inlined(key, &old, true);
    commitOnce({{old.range, text}}, parent, withChildren(parent, [&](auto& children) { children[index].first = key; }));
}

void TreeEditor::move(const TreePath& collection, int from, int to)
{
    const YamlNode& parent = existing(collection);
    if (std::min(from, to) < 0 || std::max(from, to) >= childCount(parent))
        throw refusal(u"It cannot move any further."_s);
    const auto reorder = [&](Value::Members& children) {
        const auto moved = children[from];
        children.erase(children.begin() + from);
        children.insert(children.begin() + to, moved);
    };
    commitOnce(Children(m_document->source(), parent).move(from, to), parent, withChildren(parent, reorder));
}

void TreeEditor::rewriteScalars(const TreePath& path,
                                const std::function<QString(const QString&, const TreePath&)>& rewrite)
{
    Splices splices;
    Intent intent;
    forEachScalarWithPath(existing(path), path, [&](const YamlNode& found, const TreePath& where) {
        const YamlNode& scalar = resolved(found);
        const QString text = rewrite(scalar.text, where);
        if (text == scalar.text || !intent.emplace(&scalar, text).second)
            return;
        const int quote = isQuoted(&scalar) ? 1 : 0;
        const ByteRange inside{scalar.range.begin + quote, scalar.range.end - quote};
        splices.push_back({inside, rewrite(QString::fromUtf8(m_document->source().slice(inside)), where).toUtf8()});
    });
    if (!splices.empty())
        commit(splices, intent);
}

void TreeEditor::editJsonIn(const TreePath& path, const std::function<void(TreeEditor&)>& edit)
{
    const YamlNode& scalar = existing(path);
    const Source& source = m_document->source();
    const QByteArray text = scalar.text.toUtf8();
    const std::optional<ByteRange> inText = jsonWithin(text);
    const std::optional<ByteRange> inFile = jsonWithin(source.slice(scalar.range));
    if (!inText || !inFile)
        throw refusal(u"No JSON list or object is written here."_s);
    // The same edit on the string's text and on its spelling: the check is that one still spells the other.
    const auto edited = [&](QByteArrayView json) {
        TreeEditor editor(json.toByteArray(), Dialect::Json);
        edit(editor);
        return editor.bytes();
    };
    const ByteRange range{scalar.range.begin + inFile->begin, scalar.range.begin + inFile->end};
    const auto trial = std::make_shared<YamlDocument>(spliced(bytes(), {{range, edited(source.slice(range))}}));
    const YamlNode* result = nodeAt(trial->root(), m_base + path);
    const QByteArray now = result ? result->text.toUtf8() : QByteArray();
    const qsizetype after = text.size() - inText->end;
    const auto meaning = [](const QByteArray& json) { return TreeEditor(json, Dialect::Json).value(); };
    if (!now.startsWith(text.first(inText->begin)) || !now.endsWith(text.last(after))
        || meaning(now.mid(inText->begin, now.size() - inText->begin - after))
            != meaning(edited(text.sliced(inText->begin, inText->size()))))
        throw refusal(u"The JSON is quoted in a way that this edit would break."_s);
    commit(trial, range, {{&scalar, result->text}});
}

void TreeEditor::commit(const Splices& splices, const Intent& intent)
{
    commit(std::make_shared<YamlDocument>(spliced(bytes(), splices)), splices.front().range, intent);
}

void TreeEditor::commit(DocumentPtr result, ByteRange place, const Intent& intent)
{
    const bool isSound = result->root() && result->duplicateKeys().size() <= m_document->duplicateKeys().size();
    if (!isSound || !meansTheSame(root(), *result->root(), intent)) {
        const QString line = QString::number(m_document->source().lineAt(place.begin));
        const QString hint = m_document->aliases().empty() ? QString() : u" An alias may depend on it."_s;
        throw refusal(
            u"Changing line %1 would change more than was meant, so nothing was changed.%2"_s.arg(line, hint));
    }
    m_document = std::move(result);
}

void TreeEditor::commitOnce(const Splices& splices, const YamlNode& node, const Value& meaning)
{
    if (!m_base.isEmpty() && occurrencesOf(node, existing({})) > 1)
        throw refusal(u"An alias repeats this elsewhere in the same matrix, which would change too."_s);
    commit(splices, {{&node, meaning}});
}

} // namespace signalbox
