#pragma once

#include "model/expression/Value.h"

#include <QStringList>

namespace signalbox {

/// Thrown for an expression that cannot be parsed or evaluated.
struct ExpressionError {
    QString message;
};

/// What an expression can see.
struct Scope {
    /// An object with a member per context. Those that it lacks are unknown.
    Value contexts;
    /// What `success()` gives, and what `failure()` and `cancelled()` give.
    Value succeeded = Value::unknown(QStringLiteral("success()"));
    Value troubled = Value::unknown(QStringLiteral("failure()"));
};

/// A context and the literal keys after it, such as `needs.build.outputs.tag`.
struct Reference {
    /// As written. It ends at the first computed index or `*`.
    QStringList path;
    QString text;
    /// It stands before a `||`, so its author expects that it may be missing.
    bool hasFallback = false;
};

struct ExpressionNode {
    enum class Kind {
        Literal,
        Context,
        Index,
        Filter,
        Call,
        Not,
        And,
        Or,
        Equal,
        NotEqual,
        Less,
        AtMost,
        Greater,
        AtLeast
    };

    Kind kind = Kind::Literal;
    /// A literal's value, or the name of a context or function.
    Value value;
    std::vector<ExpressionNode> operands;
    /// Its characters in the expression's text.
    int begin = 0;
    int end = 0;
    int depth = 1;
};

/// What stands between `${{` and `}}`. https://docs.github.com/actions/reference/workflows-and-actions/expressions
class Expression {
public:
    static constexpr int mostLength = 21'000;
    static constexpr int mostDepth = 50;

    /// Throws an ExpressionError. Any name passes for a context: see `references`.
    explicit Expression(const QString& text);

    const QString& text() const { return m_text; }
    const ExpressionNode& root() const { return m_root; }
    QString textOf(const ExpressionNode& node) const { return m_text.sliced(node.begin, node.end - node.begin); }

    /// Throws an ExpressionError. What rests on an unknown is unknown, unless the rest decides it.
    Value evaluate(const Scope& scope) const;

    std::vector<Reference> references() const;
    /// Whether it calls any of these functions, given in lower case.
    bool calls(const QStringList& functions) const;

private:
    QString m_text;
    ExpressionNode m_root;
};

} // namespace signalbox
