#include "views/log/ShownLines.h"

namespace signalbox {

namespace {

/// A screen of lines this long is decoded within a frame.
constexpr std::size_t mostBytesAtOnce = 16'000;

ShownLine decodeLine(std::string_view raw, const ShownLines::Style& style)
{
    return {raw, style.format, style.search ? &*style.search : nullptr, style.columns};
}

} // namespace

void ShownLines::setLog(LogPtr log)
{
    m_log = std::move(log);
    m_usual.clear();
    m_huge.clear();
}

void ShownLines::setStyle(Style style)
{
    m_style = std::move(style);
    m_usual.clear();
    for (auto& [number, huge] : m_huge) {
        huge.decoding.cancel();
        huge.isStale = true;
    }
}

const ShownLine& ShownLines::at(LineNumber number)
{
    if (const ShownLine* known = m_usual.object(number))
        return *known;
    const std::string_view raw = m_log->lines.line(number);
    if (raw.size() > mostBytesAtOnce)
        return hugeAt(number, raw);
    constexpr qsizetype overhead = 4000;
    auto* made = new ShownLine(decodeLine(raw, m_style));
    m_usual.insert(number, made, made->styled.text.size() + overhead);
    return *m_usual.object(number);
}

const ShownLine& ShownLines::hugeAt(LineNumber number, std::string_view raw)
{
    HugeLine& huge = m_huge[number];
    if (!huge.line) {
        huge.line = decodeLine(raw.substr(0, mostBytesAtOnce), m_style);
        forgetFarthestFrom(number);
    }
    if (std::exchange(huge.isStale, false)) {
        // The log owns the bytes.
        huge.decoding.start([log = m_log, raw, style = m_style](const TaskContext&) { return decodeLine(raw, style); },
                            [this, number](Result<ShownLine> line) {
                                if (!line)
                                    return;
                                m_huge.at(number).line = std::move(*line);
                                Q_EMIT completed(number);
                            });
    }
    return *huge.line;
}

void ShownLines::forgetFarthestFrom(LineNumber number)
{
    // More than two screens hold, so that none in use is decoded again and again.
    constexpr std::size_t mostKept = 512;
    if (m_huge.size() <= mostKept)
        return;
    const LineNumber first = m_huge.begin()->first;
    const LineNumber last = m_huge.rbegin()->first;
    m_huge.erase(number - first > last - number ? first : last);
}

} // namespace signalbox
