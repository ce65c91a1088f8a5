#include "model/expression/Expression.h"

#include "model/expression/Evaluator.h"
#include "model/expression/Parser.h"

#include <algorithm>

namespace signalbox {
namespace {

using NodeKind = ExpressionNode::Kind;

/// The path that a chain of literal keys spells, or nothing.
QStringList literalPath(const ExpressionNode& node)
{
    if (node.kind == NodeKind::Context)
        return {node.value.toText()};
    if (node.kind != NodeKind::Index || node.operands[1].kind != NodeKind::Literal)
        return {};
    QStringList path = literalPath(node.operands[0]);
    if (!path.isEmpty())
        path << node.operands[1].value.toText();
    return path;
}

void collectReferences(const Expression& expression, const ExpressionNode& node, bool hasFallback,
                       std::vector<Reference>& found)
{
    if (QStringList path = literalPath(node); !path.isEmpty()) {
        found.push_back({std::move(path), expression.textOf(node), hasFallback});
        return;
    }
    for (const ExpressionNode& operand : node.operands) {
        const bool precedesOr = node.kind == NodeKind::Or && &operand != &node.operands.back();
        const bool passesThrough = node.kind == NodeKind::Or || node.kind == NodeKind::And;
        collectReferences(expression, operand, precedesOr || (hasFallback && passesThrough), found);
    }
}

bool callsAny(const ExpressionNode& node, const QStringList& functions)
{
    return (node.kind == NodeKind::Call && functions.contains(node.value.toText()))
        || std::ranges::any_of(node.operands,
                               [&](const ExpressionNode& operand) { return callsAny(operand, functions); });
}

} // namespace

Expression::Expression(const QString& text)
    : m_text(text.trimmed())
    , m_root(parseExpression(m_text))
{
}

Value Expression::evaluate(const Scope& scope) const
{
    return evaluateExpression(*this, scope);
}

std::vector<Reference> Expression::references() const
{
    std::vector<Reference> found;
    collectReferences(*this, m_root, false, found);
    return found;
}

bool Expression::calls(const QStringList& functions) const
{
    return callsAny(m_root, functions);
}

} // namespace signalbox
