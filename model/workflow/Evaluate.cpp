#include "model/workflow/Evaluate.h"

#include "model/base/Text.h"

#include <cmath>

namespace signalbox {
namespace {

bool isOneOf(const QString& text, std::initializer_list<QStringView> spellings)
{
    return std::ranges::find(spellings, text) != spellings.end();
}

// https://yaml.org/spec/1.2.2/#1032-tag-resolution
Value typedScalar(const YamlNode& node)
{
    const QString& text = node.text;
    if (node.tag == u"str" || (node.tag.isEmpty() && node.style != YamlNode::Style::Plain))
        return text;
    if (text.isEmpty() || isOneOf(text, {u"~", u"null", u"Null", u"NULL"}))
        return {};
    if (isOneOf(text, {u"true", u"True", u"TRUE", u"false", u"False", u"FALSE"}))
        return text.front().toLower() == u't';
    if (!QStringView(u"0123456789+-.").contains(text.front()) || text == u"-Infinity")
        return text;
    if (isOneOf(text, {u".nan", u".NaN", u".NAN"}))
        return std::numeric_limits<double>::quiet_NaN();
    const bool isSigned = text.front() == u'-' || text.front() == u'+';
    if (isOneOf(text.sliced(isSigned ? 1 : 0), {u".inf", u".Inf", u".INF"}))
        return std::numeric_limits<double>::infinity() * (text.front() == u'-' ? -1 : 1);
    const double number = Value(text).toNumber();
    return std::isnan(number) ? Value(text) : Value(number);
}

/// `scalarValue` gives a scalar's value; lists and mappings are built around those.
template <typename ScalarValue>
Value valueOfNode(const YamlNode& node, const ScalarValue& scalarValue)
{
    if (node.isScalar())
        return scalarValue(node);
    bool presumed = false;
    Value::Members members;
    for (const YamlEntry& entry : node.entries) {
        members.emplace_back(typedScalar(*entry.key).toText(), valueOfNode(*entry.value, scalarValue));
        presumed |= members.back().second.isPresumed();
    }
    if (node.isMapping())
        return Value(std::move(members)).presumedIf(presumed);

    Value::Items items;
    for (const YamlNode* item : node.items) {
        const Value value = valueOfNode(*item, scalarValue);
        presumed |= value.isPresumed();
        // A list that an expression gives is spliced in, so an unknown one leaves the length unknown.
        const bool mayBeList =
            value.unknownFacts().pieces.size() == 1 && item->text.contains(u"fromJSON", Qt::CaseInsensitive);
        if (mayBeList)
            return value;
        if (item->isScalar() && value.isArray())
            items.insert(items.end(), value.items().begin(), value.items().end());
        else
            items.push_back(value);
    }
    return Value(std::move(items)).presumedIf(presumed);
}

} // namespace

Value literalValue(const YamlNode& node)
{
    return valueOfNode(node, typedScalar);
}

const Template* templateOf(const Workflow& file, const YamlNode* node)
{
    const auto found = file.templates.find(node);
    return found == file.templates.end() ? nullptr : found->second.get();
}

bool hasExpressions(const YamlNode& node)
{
    bool found = false;
    forEachScalar(node, [&](const YamlNode& scalar) { found = found || scalar.text.contains(u"${{"); });
    return found;
}

Value evaluate(const Workflow& file, const YamlNode* node, const Scope& scope)
{
    const auto scalarValue = [&](const YamlNode& scalar) {
        if (const Template* parsed = templateOf(file, &scalar))
            return parsed->evaluate(scope);
        return scalar.text.contains(u"${{") ? Value::unknown(u"an invalid expression"_s) : typedScalar(scalar);
    };
    return node ? valueOfNode(*node, scalarValue) : Value();
}

Value evaluateOrUnknown(const Workflow& file, const YamlNode* node, const Scope& scope)
{
    try {
        return evaluate(file, node, scope);
    } catch (const ExpressionError&) {
        return Value::unknown(u"an expression that fails"_s);
    }
}

Value evaluateMatrix(const Workflow& file, const JobDefinition& job, const Scope& scope)
{
    const Value value = evaluate(file, job.matrix, scope);
    return job.matrix == job.strategy ? value.at(u"matrix"_s) : value;
}

std::span<const YamlEntry> entriesOf(const YamlNode* node)
{
    return node ? node->entries : std::span<const YamlEntry>();
}

const YamlNode* childOf(const YamlNode* node, QStringView key)
{
    return node ? node->find(key) : nullptr;
}

std::vector<const YamlNode*> scalarsOf(const YamlNode* node)
{
    std::vector<const YamlNode*> scalars;
    if (node && !node->text.isEmpty())
        scalars.push_back(node);
    if (node)
        std::ranges::copy_if(node->items, std::back_inserter(scalars), &YamlNode::isScalar);
    return scalars;
}

ByteRange locate(const Workflow& file, const YamlNode& scalar, const QString& piece)
{
    const QByteArrayView written = file.source().slice(scalar.range);
    const QByteArray needle = piece.toUtf8();
    // Prefer a place inside `${{ }}`: a script may name the same thing in its own words first.
    const qsizetype at = written.indexOf(needle, std::max<qsizetype>(0, written.indexOf("${{")));
    return at < 0 ? scalar.range : ByteRange{scalar.range.begin + at, scalar.range.begin + at + needle.size()};
}

} // namespace signalbox
