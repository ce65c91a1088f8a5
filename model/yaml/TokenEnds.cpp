#include "model/yaml/TokenEnds.h"

#include <algorithm>

namespace signalbox::yaml {
namespace {

bool isBlank(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

qsizetype endOfLine(QByteArrayView bytes, qsizetype at)
{
    return std::find(bytes.begin() + at, bytes.end(), '\n') - bytes.begin();
}

// Folding changes only white space, so the scalar ends after as many visible bytes as its value has.
qsizetype afterVisible(QByteArrayView bytes, qsizetype at, QByteArrayView value)
{
    for (auto left = value.size() - std::ranges::count_if(value, isBlank); left > 0 && at < bytes.size(); ++at)
        left -= isBlank(bytes[at]) ? 0 : 1;
    return at;
}

} // namespace

qsizetype skipBlanks(QByteArrayView bytes, qsizetype at)
{
    while (at < bytes.size() && (isBlank(bytes[at]) || bytes[at] == '#'))
        at = bytes[at] == '#' ? endOfLine(bytes, at) : at + 1;
    return at;
}

qsizetype skipProperties(QByteArrayView bytes, qsizetype at)
{
    while (at < bytes.size() && (bytes[at] == '&' || bytes[at] == '!'))
        at = skipBlanks(bytes, wordEnd(bytes, at));
    return at;
}

std::optional<qsizetype> quotedEnd(QByteArrayView bytes, qsizetype at)
{
    const char quote = bytes[at];
    for (++at; at < bytes.size(); ++at) {
        const bool escapes = quote == '"' ? bytes[at] == '\\' : bytes.sliced(at).startsWith("''");
        if (escapes)
            ++at;
        else if (bytes[at] == quote)
            return at + 1;
    }
    return std::nullopt;
}

qsizetype plainEnd(QByteArrayView bytes, qsizetype at, QByteArrayView value)
{
    return bytes.sliced(at).startsWith(value) ? at + value.size() : afterVisible(bytes, at, value);
}

qsizetype blockScalarEnd(QByteArrayView bytes, qsizetype at, QByteArrayView value)
{
    return std::ranges::all_of(value, isBlank) ? wordEnd(bytes, at) : afterVisible(bytes, endOfLine(bytes, at), value);
}

qsizetype wordEnd(QByteArrayView bytes, qsizetype at)
{
    while (at < bytes.size() && !isBlank(bytes[at]) && !QByteArrayView(",[]{}").contains(bytes[at]))
        ++at;
    return at;
}

qsizetype flowEnd(QByteArrayView bytes, qsizetype lastItemEnd)
{
    qsizetype at = skipBlanks(bytes, lastItemEnd);
    while (at < bytes.size() && bytes[at] != ']' && bytes[at] != '}')
        at = skipBlanks(bytes, at + 1);
    return std::min(at + 1, bytes.size());
}

} // namespace signalbox::yaml
