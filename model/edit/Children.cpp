#include "model/edit/Children.h"

#include <numeric>

namespace signalbox {
namespace {

bool isYamlSpace(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

} // namespace

QByteArray lineEndOf(const Source& source)
{
    const qsizetype feed = source.bytes().indexOf('\n');
    return feed > 0 && source.bytes()[feed - 1] == '\r' ? "\r\n" : "\n";
}

int columnOf(const Source& source, qsizetype offset)
{
    return static_cast<int>(offset - source.line(source.lineAt(offset)).begin);
}

Children::Children(const Source& source, const YamlNode& collection)
    : m_source(source)
    , m_collection(collection)
    , m_isFlow(collection.style == YamlNode::Style::Flow)
{
    qsizetype from = collection.range.begin + (m_isFlow ? 1 : 0);
    const auto add = [&](const YamlNode& value) {
        qsizetype begin = nextToken(from);
        if (m_isFlow && byteAt(begin) == ',')
            begin = nextToken(begin + 1);
        from = value.range.end;
        while (from > begin && isYamlSpace(byteAt(from - 1)))
            --from;
        m_spans.push_back({begin, std::max(begin, from)});
    };
    for (const YamlNode* item : collection.items)
        add(*item);
    for (const YamlEntry& entry : collection.entries)
        add(*entry.value);
}

char Children::byteAt(qsizetype offset) const
{
    return offset < m_source.bytes().size() ? m_source.bytes()[offset] : '\0';
}

ByteRange Children::lineAround(qsizetype offset) const
{
    return m_source.line(m_source.lineAt(offset));
}

bool Children::isBlank(int line) const
{
    return line >= 1 && line <= m_source.lineCount() && m_source.slice(m_source.line(line)).trimmed().isEmpty();
}

qsizetype Children::nextToken(qsizetype from) const
{
    while (isYamlSpace(byteAt(from)) || byteAt(from) == '#')
        from = byteAt(from) == '#' ? lineAround(from).end : from + 1;
    return from;
}

bool Children::beginsLine(int index) const
{
    const qsizetype begin = m_spans[index].begin;
    return m_source.slice({lineAround(begin).begin, begin}).trimmed().isEmpty();
}

std::optional<qsizetype> Children::commaAfter(int index) const
{
    const qsizetype next = nextToken(m_spans[index].end);
    return m_isFlow && byteAt(next) == ',' ? std::optional(next) : std::nullopt;
}

qsizetype Children::tailOf(int index) const
{
    const std::optional<qsizetype> comma = commaAfter(index);
    return comma && *comma < lineAround(m_spans[index].end).end ? *comma + 1 : m_spans[index].end;
}

bool Children::endsLine(int index) const
{
    const bool hasCommaOnLaterLine = commaAfter(index) && tailOf(index) == m_spans[index].end;
    return !hasCommaOnLaterLine && nextToken(tailOf(index)) >= lineAround(tailOf(index)).end;
}

QByteArray Children::newLineLike(int index) const
{
    return lineEndOf(m_source) + QByteArray(columnOf(m_source, m_spans[index].begin), ' ');
}

QByteArray Children::inlineSeparator() const
{
    const bool isTight = count() > 1 && m_spans[1].begin == m_spans[0].end + 1;
    return isTight ? "," : ", ";
}

Splices Children::insert(int index, const QByteArray& text) const
{
    const auto at = [](qsizetype offset, const QByteArray& inserted) { return Splice{{offset, offset}, inserted}; };
    if (count() == 0)
        return {at(m_collection.range.begin + 1, text)};
    if (index == 0) {
        const QByteArray separator = !m_isFlow ? newLineLike(0)
            : hasOwnLines(0)                   ? ',' + newLineLike(0)
                                               : inlineSeparator();
        return {at(m_spans[0].begin, text + separator)};
    }
    const int previous = index - 1;
    const qsizetype end = m_spans[previous].end;
    if (!m_isFlow) {
        const int sample = std::min(index, count() - 1);
        const bool isSpaced = sample > 0 && isBlank(m_source.lineAt(m_spans[sample].begin) - 1)
            && isBlank(m_source.lineAt(m_spans[1].begin) - 1);
        return {
            at(lineAround(end).end, (isSpaced ? lineEndOf(m_source) : QByteArray()) + newLineLike(previous) + text)};
    }
    if (!hasOwnLines(previous)) {
        const bool isOnePerLine = previous > 0 && beginsLine(previous) && index == count();
        return {at(end, (isOnePerLine ? ',' + newLineLike(previous) : inlineSeparator()) + text)};
    }
    if (commaAfter(previous))
        return {at(lineAround(end).end, newLineLike(previous) + text + ',')};
    return {at(end, ","), at(lineAround(end).end, newLineLike(previous) + text)};
}

Splice Children::removeLines(int index) const
{
    int first = m_source.lineAt(m_spans[index].begin);
    const int last = m_source.lineAt(m_spans[index].end);
    if (first == 1)
        return {{m_source.textBegin(), m_source.line(last + 1).begin}, {}};
    // Where blank lines part the children, one of them goes too.
    if (first > 2 && isBlank(first - 1) && (isBlank(last + 1) || index == count() - 1))
        --first;
    return {{m_source.line(first - 1).end, m_source.line(last).end}, {}};
}

Splices Children::remove(int index) const
{
    if (m_isFlow)
        return removeFromFlow(index);
    if (beginsLine(index))
        return {removeLines(index)};
    // The first key after a dash: what follows moves up.
    qsizetype end = lineAround(m_spans[index].end).end;
    while (isYamlSpace(byteAt(end)))
        ++end;
    return {{{m_spans[index].begin, end}, {}}};
}

Splices Children::removeFromFlow(int index) const
{
    const ByteRange span = m_spans[index];
    const std::optional<qsizetype> comma = commaAfter(index);
    const auto cut = [](qsizetype begin, qsizetype end) { return Splice{{begin, end}, {}}; };
    const auto hasComment = [this](qsizetype begin, qsizetype end) {
        return m_source.slice({begin, end}).indexOf('#') >= 0;
    };
    const bool isLast = index == count() - 1;

    Splices splices;
    if (hasOwnLines(index))
        splices = {removeLines(index)};
    else if (index > 0 && (isLast || endsLine(index)) && !hasComment(m_spans[index - 1].end, span.begin))
        return {cut(m_spans[index - 1].end, span.end)};
    else if (!isLast && !hasComment(span.end, m_spans[index + 1].begin))
        return {cut(span.begin, m_spans[index + 1].begin)};
    else if (comma)
        return {cut(span.begin, span.end), cut(*comma, *comma + 1)};
    else
        splices = {cut(span.begin, span.end)};
    if (!comma && index > 0 && commaAfter(index - 1))
        splices.push_back(cut(*commaAfter(index - 1), *commaAfter(index - 1) + 1));
    return splices;
}

ByteRange Children::withCommentsAbove(int index) const
{
    const ByteRange span = m_spans[index];
    const QByteArray comment = QByteArray(columnOf(m_source, span.begin), ' ') + '#';
    const int floor = index == 0 ? 1 : m_source.lineAt(m_spans[index - 1].end) + 1;
    int line = m_source.lineAt(span.begin);
    while (line > floor && m_source.slice(m_source.line(line - 1)).startsWith(comment))
        --line;
    return {m_source.line(line).begin + comment.size() - 1, span.end};
}

Splices Children::move(int from, int to) const
{
    std::vector<int> order(m_spans.size());
    std::iota(order.begin(), order.end(), 0);
    const bool allBeginLines = std::ranges::all_of(order, [this](int index) { return beginsLine(index); });
    const bool allEndLines = std::ranges::all_of(order, [this](int index) { return endsLine(index); });
    order.erase(order.begin() + from);
    order.insert(order.begin() + to, from);

    const auto body = [&](int index) { return allBeginLines ? withCommentsAbove(index) : m_spans[index]; };
    const auto comment = [&](int index) { return ByteRange{tailOf(index), lineAround(tailOf(index)).end}; };
    Splices splices;
    for (int slot = std::min(from, to); slot <= std::max(from, to); ++slot) {
        splices.push_back({body(slot), m_source.slice(body(order[slot])).toByteArray()});
        if (allEndLines)
            splices.push_back({comment(slot), m_source.slice(comment(order[slot])).toByteArray()});
    }
    return splices;
}

} // namespace signalbox
