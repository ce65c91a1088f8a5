#include "model/expression/PartialText.h"

#include "model/base/Text.h"
#include "model/expression/Expression.h"

#include <algorithm>

namespace signalbox {

TextBuilder& TextBuilder::append(QStringView text)
{
    m_length += text.size();
    if (m_length > mostLength)
        throw ExpressionError{u"its result is past the limit of %1 characters"_s.arg(formatCount(mostLength))};
    if (!m_pieces.empty() && !m_pieces.back().isHole)
        m_pieces.back().text += text;
    else if (!text.isEmpty())
        m_pieces.push_back({text.toString()});
    return *this;
}

TextBuilder& TextBuilder::appendValue(const Value& value)
{
    m_presumed |= value.isPresumed();
    if (!value.isUnknown())
        return append(value.toText());
    if (m_cause.isEmpty())
        m_cause = value.unknownFacts().cause;
    for (const TextPiece& piece : value.unknownFacts().pieces) {
        if (piece.isHole)
            m_pieces.push_back(piece);
        // A hole counts too, or text made of holes alone could grow without bound.
        m_length += piece.isHole ? piece.text.size() : 0;
        append(piece.isHole ? QString() : piece.text);
    }
    return *this;
}

Value TextBuilder::build() const
{
    const bool hasText = !std::ranges::all_of(m_pieces, &TextPiece::isHole);
    const Value value = hasHoles(m_pieces)
        ? Value(Value::Unknown{m_pieces, m_cause, hasText ? std::optional(true) : std::nullopt})
        : Value(hasText ? m_pieces.front().text : QString());
    return value.presumedIf(m_presumed);
}

bool hasHoles(const PartialText& pieces)
{
    return std::ranges::any_of(pieces, &TextPiece::isHole);
}

QString displayText(const PartialText& pieces)
{
    QString text;
    for (const TextPiece& piece : pieces)
        text += piece.isHole ? u"${{ "_s + piece.text + u" }}"_s : piece.text;
    return text;
}

std::optional<QStringList> fillHoles(const PartialText& pieces, QStringView text, Qt::CaseSensitivity sensitivity)
{
    // Taking each literal at its earliest place never loses a match, so there is nothing to backtrack.
    QStringList fills;
    bool afterHole = false;
    for (const TextPiece& piece : pieces) {
        if (piece.isHole) {
            fills << QString();
            afterHole = true;
            continue;
        }
        const qsizetype at = !afterHole ? 0
            : &piece == &pieces.back()  ? text.size() - piece.text.size()
                                        : text.indexOf(piece.text, 0, sensitivity);
        if (at < 0 || !text.sliced(at).startsWith(piece.text, sensitivity))
            return std::nullopt;
        if (std::exchange(afterHole, false))
            fills.last() = text.first(at).toString();
        text = text.sliced(at + piece.text.size());
    }
    if (afterHole)
        fills.last() = text.toString();
    return afterHole || text.isEmpty() ? std::optional(fills) : std::nullopt;
}

} // namespace signalbox
