#include "model/yaml/Source.h"

#include <QString>

#include <algorithm>

namespace signalbox {

Source::Source(QByteArray bytes)
    : m_bytes(std::move(bytes))
    , m_lineStarts{m_bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0}
{
    for (qsizetype at = m_bytes.indexOf('\n'); at >= 0; at = m_bytes.indexOf('\n', at + 1))
        m_lineStarts.push_back(at + 1);
}

int Source::lineAt(qsizetype offset) const
{
    return std::max(1, static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin()));
}

Position Source::positionAt(qsizetype offset) const
{
    const int number = lineAt(offset);
    const qsizetype begin = m_lineStarts[number - 1];
    const auto beginsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    const QByteArrayView before = slice({begin, std::clamp(offset, begin, m_bytes.size())});
    return {number, 1 + static_cast<int>(std::ranges::count_if(before, beginsCharacter))};
}

ByteRange Source::line(int number) const
{
    number = std::clamp(number, 1, lineCount());
    ByteRange range{m_lineStarts[number - 1], number < lineCount() ? m_lineStarts[number] - 1 : m_bytes.size()};
    if (slice(range).endsWith('\r'))
        --range.end;
    return range;
}

} // namespace signalbox
