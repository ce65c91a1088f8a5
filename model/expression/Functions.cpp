#include "model/expression/Functions.h"

#include "model/base/Text.h"
#include "model/expression/Expression.h"
#include "model/expression/Json.h"
#include "model/expression/PartialText.h"

#include <QHash>

namespace signalbox {
namespace {

using CallResult = std::optional<Value>;

CallResult containsFunction(const Value::Items& arguments)
{
    const Value& whole = arguments[0];
    const Value& part = arguments[1];
    if (part.isUnknown())
        return whole.isArray() && whole.items().empty() ? CallResult(false) : std::nullopt;
    if (whole.isArray()) {
        const auto isPart = [&](const Value& item) { return looselyEqual(item, part); };
        if (std::ranges::any_of(whole.items(), isPart))
            return true;
        return std::ranges::any_of(whole.items(), &Value::isUnknown) ? std::nullopt : CallResult(false);
    }
    if (whole.isObject() || !part.isScalar())
        return false;
    const auto holdsPart = [&](const TextPiece& piece) {
        return !piece.isHole && piece.text.contains(part.toText(), Qt::CaseInsensitive);
    };
    if (std::ranges::any_of(whole.toPartialText(), holdsPart))
        return true;
    return whole.isUnknown() ? std::nullopt : CallResult(false);
}

template <bool AtStart>
CallResult affixFunction(const Value::Items& arguments)
{
    if (arguments[1].isUnknown())
        return std::nullopt;
    if (!arguments[1].isScalar() || arguments[0].isArray() || arguments[0].isObject())
        return false;
    const PartialText pieces = arguments[0].toPartialText();
    const TextPiece& edge = AtStart ? pieces.front() : pieces.back();
    const QString affix = arguments[1].toText();
    const auto hasAffix = [](const QString& text, const QString& part) {
        return AtStart ? text.startsWith(part, Qt::CaseInsensitive) : text.endsWith(part, Qt::CaseInsensitive);
    };
    // Where the known text is the shorter, the hole beside it may supply the rest.
    if (edge.isHole || (arguments[0].isUnknown() && edge.text.size() < affix.size() && hasAffix(affix, edge.text)))
        return std::nullopt;
    return hasAffix(edge.text, affix);
}

CallResult formatFunction(const Value::Items& arguments)
{
    if (arguments[0].isUnknown())
        return std::nullopt;
    const QString pattern = arguments[0].toText();
    TextBuilder result;
    for (QStringView rest = pattern; !rest.isEmpty();) {
        const bool doubled = rest.startsWith(u"{{") || rest.startsWith(u"}}");
        if (doubled || (rest.front() != u'{' && rest.front() != u'}')) {
            result.append(rest.first(1));
            rest = rest.sliced(doubled ? 2 : 1);
            continue;
        }
        const qsizetype close = rest.indexOf(u'}');
        bool isNumber = false;
        const std::size_t position = close > 0 ? rest.sliced(1, close - 1).toUInt(&isNumber) : 0;
        if (!isNumber)
            throw ExpressionError{
                u"the format \"%1\" has a brace that is neither doubled nor around a number"_s.arg(pattern)};
        if (position + 1 >= arguments.size())
            throw ExpressionError{u"the format \"%1\" names more values than it is given"_s.arg(pattern)};
        result.appendValue(arguments[position + 1]);
        rest = rest.sliced(close + 1);
    }
    return result.build();
}

CallResult joinFunction(const Value::Items& arguments)
{
    const Value& items = arguments[0];
    if (items.isUnknown())
        return std::nullopt;
    if (!items.isArray())
        return items.isObject() ? QString() : items.toText();
    const bool hasSeparator = arguments.size() > 1 && (arguments[1].isScalar() || arguments[1].isUnknown());
    TextBuilder result;
    for (const Value& item : items.items()) {
        if (&item != &items.items().front())
            result.appendValue(hasSeparator ? arguments[1] : Value(u","_s));
        result.appendValue(item);
    }
    return result.build();
}

struct Function {
    qsizetype fewestArguments;
    qsizetype mostArguments;
    /// Null where the evaluator does it, or where only a runner can.
    CallResult (*call)(const Value::Items&) = nullptr;
};

const QHash<QString, Function>& functions()
{
    constexpr qsizetype many = 255;
    static const QHash<QString, Function> table{
        {u"always"_s, {0, 0}},
        {u"cancelled"_s, {0, 0}},
        {u"case"_s, {3, many}},
        {u"contains"_s, {2, 2, containsFunction}},
        {u"endswith"_s, {2, 2, affixFunction<false>}},
        {u"failure"_s, {0, many}},
        {u"format"_s, {1, many, formatFunction}},
        {u"fromjson"_s, {1, 1, [](const Value::Items& arguments) { return CallResult(fromJson(arguments[0])); }}},
        {u"hashfiles"_s, {1, many}},
        {u"join"_s, {1, 2, joinFunction}},
        {u"startswith"_s, {2, 2, affixFunction<true>}},
        {u"success"_s, {0, many}},
        {u"tojson"_s, {1, 1, [](const Value::Items& arguments) { return CallResult(toJsonText(arguments[0])); }}},
    };
    return table;
}

} // namespace

void checkCall(const QString& name, qsizetype argumentCount)
{
    const auto function = functions().find(name.toLower());
    if (function == functions().end())
        throw ExpressionError{u"there is no function %1()"_s.arg(name)};
    const bool lacksDefault = function.key() == u"case" && argumentCount % 2 == 0;
    if (argumentCount < function->fewestArguments || argumentCount > function->mostArguments || lacksDefault)
        throw ExpressionError{u"%1() does not take %2"_s.arg(name, counted(argumentCount, u"argument"_s))};
}

std::optional<Value> callFunction(const QString& name, const Value::Items& arguments)
{
    const Function function = functions().value(name);
    return function.call ? function.call(arguments) : std::nullopt;
}

} // namespace signalbox
