#include "model/expression/Template.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

#include <algorithm>

namespace signalbox {
namespace {

qsizetype closingBraces(QStringView text, qsizetype from)
{
    bool inQuotes = false;
    for (qsizetype at = from; at + 1 < text.size(); ++at) {
        inQuotes ^= text[at] == u'\'';
        if (!inQuotes && text[at] == u'}' && text[at + 1] == u'}')
            return at;
    }
    throw ExpressionError{u"a ${{ is never closed"_s};
}

} // namespace

Template::Template(const QString& text)
{
    if (text.size() > TextBuilder::mostLength)
        throw ExpressionError{
            u"its text is past the limit of %1 characters"_s.arg(formatCount(TextBuilder::mostLength))};
    qsizetype at = 0;
    for (qsizetype open = text.indexOf(u"${{"); open >= 0; open = text.indexOf(u"${{", at)) {
        const qsizetype close = closingBraces(text, open + 3);
        m_texts << text.sliced(at, open - at);
        if (m_expressions.emplace_back(text.sliced(open + 3, close - open - 3)).text().isEmpty())
            throw ExpressionError{u"a ${{ }} is empty"_s};
        at = close + 2;
    }
    m_texts << text.sliced(at);
}

Template Template::condition(const QString& text)
{
    if (text.contains(u"${{"))
        return Template(text);
    Template bare;
    bare.m_texts.resize(2);
    bare.m_expressions.emplace_back(text);
    return bare;
}

bool Template::isOneExpression() const
{
    return m_expressions.size() == 1 && m_texts.first().isEmpty() && m_texts.last().isEmpty();
}

Value Template::evaluate(const Scope& scope) const
{
    if (isOneExpression())
        return m_expressions.front().evaluate(scope);
    TextBuilder result;
    for (qsizetype position = 0; position < std::ssize(m_expressions); ++position)
        result.append(m_texts[position]).appendValue(m_expressions[position].evaluate(scope));
    return result.append(m_texts.last()).build();
}

PartialText Template::outline() const
{
    TextBuilder result;
    for (qsizetype position = 0; position < std::ssize(m_expressions); ++position)
        result.append(m_texts[position]).appendValue(Value::unknown(m_expressions[position].text()));
    return result.append(m_texts.last()).build().toPartialText();
}

bool Template::calls(const QStringList& functions) const
{
    return std::ranges::any_of(m_expressions,
                               [&](const Expression& expression) { return expression.calls(functions); });
}

} // namespace signalbox
