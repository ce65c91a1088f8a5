#include "model/expression/Parser.h"

#include "model/base/Text.h"
#include "model/expression/Functions.h"

#include <cmath>

namespace signalbox {
namespace {

class ExpressionParser {
    using Node = ExpressionNode;
    using Kind = Node::Kind;

public:
    explicit ExpressionParser(QStringView text)
        : m_text(text)
    {
    }

    Node whole()
    {
        Node node = disjunction();
        if (skipSpace() < m_text.size())
            failHere();
        return node;
    }

private:
    // Parentheses add no depth to the tree, but each takes stack here.
    static constexpr int mostNesting = 4 * Expression::mostDepth;

    [[noreturn]] static void failTooDeep()
    {
        throw ExpressionError{u"it is past the limit of %1 levels of nesting"_s.arg(Expression::mostDepth)};
    }

    [[noreturn]] void failHere()
    {
        constexpr qsizetype shown = 20;
        if (skipSpace() == m_text.size())
            throw ExpressionError{u"it ends too early"_s};
        const QString hint = m_text[m_at] == u'"' ? u"; text takes single quotes"_s : QString();
        throw ExpressionError{u"\"%1\" is not expected here"_s.arg(m_text.mid(m_at, shown)) + hint};
    }

    int skipSpace()
    {
        while (m_at < m_text.size() && m_text[m_at].isSpace())
            ++m_at;
        return m_at;
    }

    bool accept(QStringView token)
    {
        if (!m_text.sliced(skipSpace()).startsWith(token))
            return false;
        m_at += static_cast<int>(token.size());
        m_tokenEnd = m_at;
        return true;
    }

    void expect(QStringView token)
    {
        if (!accept(token))
            failHere();
    }

    template <typename Belongs>
    QStringView takeWhile(Belongs belongs)
    {
        const int begin = skipSpace();
        while (m_at < m_text.size() && belongs(m_text[m_at]))
            ++m_at;
        m_tokenEnd = m_at;
        return m_text.sliced(begin, m_at - begin);
    }

    Node leaf(Kind kind, Value value, int begin) const { return {kind, std::move(value), {}, begin, m_tokenEnd}; }

    void append(Node& parent, Node operand) const
    {
        parent.depth = std::max(parent.depth, operand.depth + 1);
        parent.end = m_tokenEnd;
        parent.operands.push_back(std::move(operand));
        if (parent.depth > Expression::mostDepth)
            failTooDeep();
    }

    Node wrap(Kind kind, Node first, int begin) const
    {
        Node parent = leaf(kind, {}, begin);
        append(parent, std::move(first));
        return parent;
    }

    /// `a || b || c` is one node, so a long chain is not deep.
    Node chain(Kind kind, QStringView token, Node (ExpressionParser::*operand)())
    {
        const int begin = skipSpace();
        Node node = (this->*operand)();
        while (accept(token)) {
            if (node.kind != kind)
                node = wrap(kind, std::move(node), begin);
            // It may have begun inside parentheses.
            node.begin = begin;
            append(node, (this->*operand)());
        }
        return node;
    }

    Node comparison(std::initializer_list<std::pair<QStringView, Kind>> operators, Node (ExpressionParser::*operand)())
    {
        const int begin = skipSpace();
        Node node = (this->*operand)();
        while (true) {
            const auto* found = std::ranges::find_if(operators, [&](const auto& entry) { return accept(entry.first); });
            if (found == operators.end())
                return node;
            node = wrap(found->second, std::move(node), begin);
            append(node, (this->*operand)());
        }
    }

    Node disjunction() { return chain(Kind::Or, u"||", &ExpressionParser::conjunction); }
    Node conjunction() { return chain(Kind::And, u"&&", &ExpressionParser::equality); }
    Node equality() { return comparison({{u"==", Kind::Equal}, {u"!=", Kind::NotEqual}}, &ExpressionParser::ordering); }

    Node ordering()
    {
        return comparison({{u"<=", Kind::AtMost}, {u">=", Kind::AtLeast}, {u"<", Kind::Less}, {u">", Kind::Greater}},
                          &ExpressionParser::negation);
    }

    Node negation()
    {
        if (++m_nesting > mostNesting)
            failTooDeep();
        const int begin = skipSpace();
        Node node = accept(u"!") ? wrap(Kind::Not, negation(), begin) : access();
        --m_nesting;
        return node;
    }

    Node access()
    {
        const int begin = skipSpace();
        Node node = primary();
        while (true) {
            const bool dotted = accept(u".");
            if (!dotted && !accept(u"["))
                return node;
            const bool filters = accept(u"*");
            node = wrap(filters ? Kind::Filter : Kind::Index, std::move(node), begin);
            if (!filters)
                append(node, dotted ? propertyName() : disjunction());
            if (!dotted)
                expect(u"]");
            node.end = m_tokenEnd;
        }
    }

    QString name()
    {
        if (skipSpace() == m_text.size() || !(m_text[m_at].isLetter() || m_text[m_at] == u'_'))
            failHere();
        return takeWhile([](QChar next) { return next.isLetterOrNumber() || next == u'_' || next == u'-'; }).toString();
    }

    Node propertyName()
    {
        const int begin = skipSpace();
        return leaf(Kind::Literal, name(), begin);
    }

    Node primary()
    {
        const int begin = skipSpace();
        if (accept(u"(")) {
            Node node = disjunction();
            expect(u")");
            return node;
        }
        if (accept(u"'"))
            return leaf(Kind::Literal, restOfString(), begin);
        if (m_at < m_text.size() && QStringView(u"0123456789+-.").contains(m_text[m_at]))
            return leaf(Kind::Literal, number(), begin);

        const QString word = name();
        if (accept(u"("))
            return call(word, begin);
        if (word == u"true" || word == u"false")
            return leaf(Kind::Literal, word == u"true", begin);
        if (word == u"NaN" || word == u"Infinity")
            return leaf(Kind::Literal, Value(word).toNumber(), begin);
        return word == u"null" ? leaf(Kind::Literal, {}, begin) : leaf(Kind::Context, word, begin);
    }

    QString restOfString()
    {
        QString text;
        while (true) {
            const qsizetype quote = m_text.indexOf(u'\'', m_at);
            if (quote < 0)
                throw ExpressionError{u"a quote is never closed"_s};
            text += m_text.sliced(m_at, quote - m_at);
            m_tokenEnd = m_at = static_cast<int>(quote) + 1;
            if (!m_text.sliced(m_at).startsWith(u'\''))
                return text;
            text += m_text[m_at++];
        }
    }

    double number()
    {
        const QStringView word =
            takeWhile([](QChar next) { return next.isLetterOrNumber() || QStringView(u"+-.").contains(next); });
        const double value = Value(word == u"+Infinity" ? u"Infinity"_s : word.toString()).toNumber();
        if (std::isnan(value))
            throw ExpressionError{u"\"%1\" is not a number"_s.arg(word)};
        return value;
    }

    Node call(const QString& written, int begin)
    {
        Node node = leaf(Kind::Call, written.toLower(), begin);
        if (!accept(u")")) {
            do
                append(node, disjunction());
            while (accept(u","));
            expect(u")");
        }
        node.end = m_tokenEnd;
        checkCall(written, std::ssize(node.operands));
        return node;
    }

    QStringView m_text;
    int m_at = 0;
    int m_tokenEnd = 0;
    int m_nesting = 0;
};

} // namespace

ExpressionNode parseExpression(QStringView text)
{
    if (text.size() > Expression::mostLength)
        throw ExpressionError{u"it is past the limit of %1 characters"_s.arg(formatCount(Expression::mostLength))};
    return text.isEmpty() ? ExpressionNode() : ExpressionParser(text).whole();
}

} // namespace signalbox
