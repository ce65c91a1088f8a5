#pragma once

#include "model/expression/Expression.h"

namespace signalbox {

/// A YAML scalar's text with the `${{ }}` in it.
class Template {
public:
    /// Throws an ExpressionError.
    explicit Template(const QString& text);
    /// An `if`, which is an expression even without `${{ }}`.
    static Template condition(const QString& text);

    /// One expression alone keeps its result's type; with anything around it, the result is text.
    Value evaluate(const Scope& scope) const;

    const std::vector<Expression>& expressions() const { return m_expressions; }
    bool isOneExpression() const;
    /// The text with a hole for each expression.
    PartialText outline() const;
    /// Whether any expression calls one of these functions, given in lower case.
    bool calls(const QStringList& functions) const;

private:
    Template() = default;

    /// The text before each expression, and after the last.
    QStringList m_texts;
    std::vector<Expression> m_expressions;
};

} // namespace signalbox
