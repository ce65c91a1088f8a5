#include "model/expression/Evaluator.h"

#include "model/base/Text.h"
#include "model/expression/Functions.h"
#include "model/expression/PartialText.h"

#include <cmath>

namespace signalbox {
namespace {

std::partial_ordering order(const Value& left, const Value& right)
{
    // Upper case, not folded case: GitHub sorts "a" before "[". The dotless i is a letter of its own.
    const auto upper = [](QChar character) { return character == u'ı' ? character : character.toUpper(); };
    if (left.isString() && right.isString()) {
        const auto byUpper = [&](QChar a, QChar b) { return upper(a).unicode() <=> upper(b).unicode(); };
        const QString a = left.toText();
        const QString b = right.toText();
        return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(), byUpper);
    }
    return looselyEqual(left, right) ? std::partial_ordering::equivalent : left.toNumber() <=> right.toNumber();
}

/// Null pointer if the container has no such item.
const Value* itemAt(const Value& container, const Value& index)
{
    if (container.isObject())
        return index.isScalar() ? container.find(index.toText()) : nullptr;
    const double position = std::floor(index.toNumber());
    const bool inside = position >= 0 && position < static_cast<double>(container.items().size());
    return inside ? &container.items()[static_cast<std::size_t>(position)] : nullptr;
}

class Evaluator {
    using Node = ExpressionNode;
    using Kind = Node::Kind;

public:
    Evaluator(const Expression& expression, const Scope& scope)
        : m_expression(expression)
        , m_scope(scope)
    {
    }

    Value whole()
    {
        const Value result = evaluate(m_expression.root());
        return result.presumedIf(m_sawPresumed);
    }

private:
    Value evaluate(const Node& node)
    {
        Value value = compute(node);
        m_sawPresumed |= value.isPresumed();
        return value;
    }

    Value compute(const Node& node)
    {
        switch (node.kind) {
        case Kind::Literal:
            return node.value;
        case Kind::Context: {
            const Value* context = m_scope.contexts.find(node.value.toText());
            return context ? *context : Value::unknown(node.value.toText().toLower());
        }
        case Kind::Index:
        case Kind::Filter:
            return access(node);
        case Kind::Call:
            return call(node);
        case Kind::Not: {
            const Value operand = evaluate(node.operands[0]);
            return operand.truth() ? Value(!operand.isTrue()) : unknownLike(node, operand);
        }
        case Kind::And:
        case Kind::Or:
            return firstDeciding(node, node.kind == Kind::Or);
        default:
            return compare(node);
        }
    }

    Value unknownLike(const Node& node, const Value& culprit, std::optional<bool> truth = std::nullopt) const
    {
        return Value::Unknown{{{m_expression.textOf(node), true}}, culprit.unknownFacts().cause, truth};
    }

    /// `||` gives its first true operand and `&&` its first false one, or else the last.
    Value firstDeciding(const Node& node, bool deciding)
    {
        std::optional<Value> undecided;
        for (const Node& operand : node.operands) {
            // An operand that GitHub might never reach must not fail the whole.
            Value value;
            try {
                value = evaluate(operand);
            } catch (const ExpressionError&) {
                if (!undecided)
                    throw;
                break;
            }
            if (value.truth() == deciding)
                return undecided ? unknownLike(node, *undecided, deciding) : value;
            if (&operand == &node.operands.back() && !undecided)
                return value;
            if (!value.truth() && !undecided)
                undecided = value;
        }
        return unknownLike(node, *undecided);
    }

    Value compare(const Node& node)
    {
        const Value left = evaluate(node.operands[0]);
        const Value right = evaluate(node.operands[1]);
        const bool asksEquality = node.kind == Kind::Equal || node.kind == Kind::NotEqual;
        if (left.isUnknown() || right.isUnknown()) {
            const Value& unknown = left.isUnknown() ? left : right;
            const Value& other = left.isUnknown() ? right : left;
            if (asksEquality && other.isString()
                && !fillHoles(unknown.toPartialText(), other.toText(), Qt::CaseInsensitive))
                return node.kind == Kind::NotEqual;
            return unknownLike(node, unknown);
        }
        if (asksEquality)
            return looselyEqual(left, right) == (node.kind == Kind::Equal);
        const std::partial_ordering result = order(left, right);
        return node.kind == Kind::Less   ? std::is_lt(result)
            : node.kind == Kind::AtMost  ? std::is_lteq(result)
            : node.kind == Kind::Greater ? std::is_gt(result)
                                         : std::is_gteq(result);
    }

    static bool isFiltered(const Node& node)
    {
        return node.kind == Kind::Filter || (node.kind == Kind::Index && isFiltered(node.operands[0]));
    }

    Value access(const Node& node)
    {
        const Value container = evaluate(node.operands[0]);
        const Value index = node.kind == Kind::Index ? evaluate(node.operands[1]) : Value();
        if (index.isUnknown())
            return unknownLike(node, index);
        if (!isFiltered(node)) {
            if (index.isScalar() && (container.isUnknown() || container.isObject()))
                return container.at(index.toText());
            const Value* item = itemAt(container, index);
            return item ? *item : Value();
        }
        if (container.isUnknown())
            return unknownLike(node, container);

        // After a `*`, each step applies to every item found so far.
        Value::Items found;
        for (const Value& item : isFiltered(node.operands[0]) ? container.items() : Value::Items{container}) {
            const Value* selected = node.kind == Kind::Index ? itemAt(item, index) : nullptr;
            if (selected) {
                found.push_back(*selected);
            } else if (item.isUnknown() || item.isPartial()) {
                return unknownLike(node, *item.firstUnknown());
            } else if (node.kind == Kind::Filter) {
                found.insert(found.end(), item.items().begin(), item.items().end());
                for (const auto& [key, member] : item.members())
                    found.push_back(member);
            }
        }
        return found;
    }

    Value call(const Node& node)
    {
        const QString name = node.value.toText();
        if (name == u"always")
            return true;
        if (name == u"success")
            return m_scope.succeeded;
        if (name == u"failure" || name == u"cancelled")
            return m_scope.troubled;
        if (name == u"case")
            return chooseCase(node);

        Value::Items arguments;
        qsizetype length = 0;
        for (const Node& operand : node.operands) {
            arguments.push_back(evaluate(operand));
            length += arguments.back().isString() ? arguments.back().toText().size() : 0;
        }
        if (length > TextBuilder::mostLength)
            throw ExpressionError{u"%1() is given text past the limit of %2 characters"_s.arg(
                name, formatCount(TextBuilder::mostLength))};
        if (auto result = callFunction(name, arguments))
            return *result;
        return unknownLike(node, Value(arguments).firstUnknown().value_or(Value::unknown(name + u"()"_s)));
    }

    Value chooseCase(const Node& node)
    {
        for (std::size_t position = 0; position + 1 < node.operands.size(); position += 2) {
            const Value test = evaluate(node.operands[position]);
            if (!test.truth())
                return unknownLike(node, test);
            if (test.kind() != Value::Kind::Boolean && !test.isUnknown())
                throw ExpressionError{u"each test of case() must be true or false"_s};
            if (test.isTrue())
                return evaluate(node.operands[position + 1]);
        }
        return evaluate(node.operands.back());
    }

    const Expression& m_expression;
    const Scope& m_scope;
    bool m_sawPresumed = false;
};

} // namespace

Value evaluateExpression(const Expression& expression, const Scope& scope)
{
    return Evaluator(expression, scope).whole();
}

} // namespace signalbox
