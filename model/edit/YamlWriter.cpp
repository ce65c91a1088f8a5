#include "model/edit/YamlWriter.h"

#include "model/base/Text.h"
#include "model/edit/Children.h"
#include "model/expression/Json.h"
#include "model/workflow/Evaluate.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

using NodeStyle = YamlNode::Style;

bool canBePlain(const QString& text, bool inFlow)
{
    static const QRegularExpression unsafe(uR"(^$|^[\s?:,\[\]{}#&*!|>'"%@`]|^-(\s|$)|:\s|\s#|[\s:]$|\p{C})"_s);
    static const QRegularExpression unsafeInFlow(uR"([,\[\]{}?:])"_s);
    return !text.contains(unsafe) && !(inFlow && text.contains(unsafeInFlow)) && plainMeaning(text).isString();
}

QByteArray inQuotes(QString text, NodeStyle style)
{
    const bool needsEscapes = std::ranges::any_of(text, [](QChar character) { return character.unicode() < 0x20; });
    if (style == NodeStyle::DoubleQuoted || needsEscapes)
        return toJsonText(text).toText().toUtf8();
    return '\'' + text.replace(u'\'', u"''"_s).toUtf8() + '\'';
}

const YamlNode* modelOfItem(const YamlNode* model, std::size_t index)
{
    return model && !model->items.empty() ? model->items[std::min(index, model->items.size() - 1)] : nullptr;
}

bool isWrittenAsBlock(const Value& value, const YamlNode* model)
{
    if (value.items().empty() && value.members().empty())
        return false;
    if (model && !model->isScalar() && model->isSequence() == value.isArray())
        return resolved(*model).style == NodeStyle::Block;
    return value.isObject() || !std::ranges::all_of(value.items(), &Value::isScalar);
}

} // namespace

const YamlNode& resolved(const YamlNode& node)
{
    return node.aliasOf ? resolved(*node.aliasOf) : node;
}

bool isQuoted(const YamlNode* node)
{
    return node && (node->style == NodeStyle::SingleQuoted || node->style == NodeStyle::DoubleQuoted);
}

Value plainMeaning(const QString& text)
{
    return literalValue(YamlNode{.text = text});
}

YamlWriter::YamlWriter(const YamlDocument& document, const YamlNode& habits, bool isJson)
    : m_source(document.source())
    , m_habits(habits)
    , m_isJson(isJson)
{
    learnIndentation(habits);
    learnIndentation(*document.root());
}

void YamlWriter::learnIndentation(const YamlNode& node)
{
    for (const auto& [key, value] : node.entries) {
        if (value->style != NodeStyle::Block || value->aliasOf || (m_mappingIndent && m_sequenceIndent))
            continue;
        std::optional<int>& indent = value->isMapping() ? m_mappingIndent : m_sequenceIndent;
        indent = indent.value_or(columnOf(m_source, value->range.begin) - columnOf(m_source, key->range.begin));
        learnIndentation(*value);
    }
}

int YamlWriter::dashWidthOf(const YamlNode* sequence) const
{
    if (!sequence || !sequence->isSequence() || resolved(*sequence).style != NodeStyle::Block)
        return 2;
    const qsizetype dash = resolved(*sequence).range.begin;
    int width = 1;
    while (dash + width < m_source.bytes().size() && m_source.bytes()[dash + width] == ' ')
        ++width;
    return std::max(width, 2);
}

QByteArray YamlWriter::scalar(const Value& value, const YamlNode* model, bool inFlow) const
{
    if (!value.isString())
        return value.isNull() ? "null" : value.toText().toUtf8();
    const QString text = value.toText();
    const YamlNode* same = nullptr;
    const YamlNode* quoted = nullptr;
    forEachScalar(m_habits, [&](const YamlNode& node) {
        same = !same && node.text == text ? &node : same;
        quoted = !quoted && isQuoted(&node) ? &node : quoted;
    });
    model = model && model->isScalar() ? model : same;
    if (isQuoted(model))
        return inQuotes(text, model->style);
    if (!m_isJson && canBePlain(text, inFlow))
        return text.toUtf8();
    return inQuotes(text, quoted ? quoted->style : m_isJson ? NodeStyle::DoubleQuoted : NodeStyle::SingleQuoted);
}

QByteArray YamlWriter::keyText(const QString& key, const YamlNode* mapping, bool inFlow) const
{
    if ((!mapping || mapping->entries.empty()) && inFlow)
        mapping = &m_habits;
    const YamlNode* model = mapping && !mapping->entries.empty() ? mapping->entries.back().key : nullptr;
    if (isQuoted(model))
        return inQuotes(key, model->style);
    static const QRegularExpression identifier(uR"(^\w+$)"_s);
    if (m_isJson)
        return key.contains(identifier) ? key.toUtf8() : inQuotes(key, NodeStyle::DoubleQuoted);
    return canBePlain(key, inFlow) ? key.toUtf8() : inQuotes(key, NodeStyle::SingleQuoted);
}

QByteArray YamlWriter::inlined(const Value& value, const YamlNode* model, bool inFlow) const
{
    if (value.isScalar())
        return scalar(value, model, inFlow);
    QByteArrayList parts;
    for (const Value& item : value.items())
        parts << inlined(item, modelOfItem(model, parts.size()), true);
    for (const auto& [key, member] : value.members())
        parts << keyText(key, model, true) + ": " + inlined(member, childOf(model, key), true);
    const bool hasFlowModel = model && resolved(*model).style == NodeStyle::Flow;
    const bool isPadded = hasFlowModel ? m_source.bytes()[resolved(*model).range.begin + 1] == ' ' : value.isObject();
    const QByteArray padding = isPadded && !parts.isEmpty() ? " " : "";
    const QByteArray inside = padding + parts.join(", ") + padding;
    return value.isArray() ? '[' + inside + ']' : '{' + inside + '}';
}

QByteArray YamlWriter::block(const Value& value, const YamlNode* model, int column) const
{
    QByteArrayList lines;
    for (const Value& item : value.items())
        lines << blockItem(item, modelOfItem(model, lines.size()), column, dashWidthOf(model));
    for (const auto& [key, member] : value.members())
        lines << blockEntry(keyText(key, model, false), member, childOf(model, key), column);
    return lines.join(lineEndOf(m_source) + QByteArray(column, ' '));
}

QByteArray YamlWriter::blockItem(const Value& value, const YamlNode* model, int column, int dashWidth) const
{
    return QByteArray("-").leftJustified(dashWidth)
        + (isWrittenAsBlock(value, model) ? block(value, model, column + dashWidth) : inlined(value, model, false));
}

QByteArray YamlWriter::blockEntry(const QByteArray& key, const Value& value, const YamlNode* model, int column) const
{
    if (!isWrittenAsBlock(value, model))
        return key + ": " + inlined(value, model, false);
    const int inner = column + (value.isArray() ? m_sequenceIndent : m_mappingIndent).value_or(2);
    return key + ':' + lineEndOf(m_source) + QByteArray(inner, ' ') + block(value, model, inner);
}

QByteArray YamlWriter::child(const YamlNode& collection, const QString& key, const Value& value,
                             const YamlNode* model) const
{
    const bool inFlow = collection.style == NodeStyle::Flow;
    const int column = columnOf(m_source, collection.range.begin);
    if (collection.isSequence())
        return inFlow ? inlined(value, model, true) : blockItem(value, model, column, dashWidthOf(&collection));
    const QByteArray name = keyText(key, &collection, inFlow);
    return inFlow ? name + ": " + inlined(value, model, true) : blockEntry(name, value, model, column);
}

} // namespace signalbox
