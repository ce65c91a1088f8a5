#include "model/log/Search.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"
#include "model/log/Ansi.h"
#include "model/log/Literals.h"
#include "model/log/Scan.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace signalbox {
namespace {

/// Finds the places in a text where a literal may begin, by two of its rarest bytes, and those where the text as shown
/// differs from the file's: escapes and markers.
class LiteralProbe {
public:
    LiteralProbe(std::string_view text, std::string_view literal, bool matchCase)
        : m_text(text)
        , m_literal(literal)
        , m_fold(matchCase ? 0 : caseBit)
    {
        std::vector<std::size_t> places(literal.size());
        std::iota(places.begin(), places.end(), 0);
        std::ranges::stable_sort(places, {}, [&](std::size_t at) { return commonness(literal[at]); });
        m_firstAt = places.front();
        m_secondAt = places[std::min<std::size_t>(1, places.size() - 1)];
        for (const char byte : literal)
            m_isInLiteral[static_cast<quint8>(byte | caseBit)] = true;
    }

    /// The first place at or after `from` whose line has to be looked at; the text's size if there is none.
    std::size_t next(std::size_t from)
    {
        for (from = nextFlagged(from); from < m_text.size(); from = nextFlagged(from + 1)) {
            const char byte = m_text[from];
            if (byte == '#'
                || (byte == escapeCharacter ? followsStart(from) : startsWithFolded(m_text.substr(from), m_literal)))
                return from;
        }
        return m_text.size();
    }

private:
    static constexpr std::size_t lane = 64;

    /// The first escape within a match comes right after a start of the literal.
    bool followsStart(std::size_t at) const
    {
        for (std::size_t size = 1; size <= std::min(at, m_literal.size() - 1); ++size) {
            if (!m_isInLiteral[static_cast<quint8>(m_text[at - size] | caseBit)])
                return false;
            if (startsWithFolded(m_literal, m_text.substr(at - size, size)))
                return true;
        }
        return false;
    }

    /// Near the end of the text, every place counts as flagged.
    std::size_t nextFlagged(std::size_t from)
    {
        for (;; from = m_end) {
            if (from >= m_end)
                flagFrom(from);
            if (from == m_end)
                return from;
            if (const void* flag = std::memchr(m_flags.data() + (from - m_begin), 1, m_end - from))
                return m_begin + (static_cast<const quint8*>(flag) - m_flags.data());
        }
    }

    void flagFrom(std::size_t begin)
    {
        const char fold = m_fold;
        const auto first = static_cast<char>(m_literal[m_firstAt] | fold);
        const auto second = static_cast<char>(m_literal[m_secondAt] | fold);
        const std::size_t reach = lane + std::max<std::size_t>({m_firstAt, m_secondAt, 2});
        for (m_begin = m_end = begin; m_end - begin < m_flags.size() && m_end + reach <= m_text.size(); m_end += lane) {
            // No branch in this loop, and a local array, so that the compiler turns it into vector instructions.
            const char* bytes = m_text.data() + m_end;
            std::array<quint8, lane> flags;
            for (std::size_t at = 0; at < lane; ++at) {
                flags[at] =
                    ((char(bytes[at + m_firstAt] | fold) == first) & (char(bytes[at + m_secondAt] | fold) == second))
                    | (bytes[at] == escapeCharacter) | ((bytes[at] == '#') & (bytes[at + 2] == '['));
            }
            std::memcpy(m_flags.data() + (m_end - begin), flags.data(), lane);
        }
    }

    std::string_view m_text;
    std::string_view m_literal;
    char m_fold;
    std::size_t m_firstAt = 0;
    std::size_t m_secondAt = 0;
    std::array<bool, 256> m_isInLiteral{};
    /// Of the bytes [m_begin, m_end).
    std::array<quint8, 32 * lane> m_flags{};
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
};

} // namespace

LogSearch::LogSearch(SearchQuery query)
    : m_query(std::move(query))
{
    if (m_query.text.isEmpty())
        throw Failure(Failure::Kind::BadInput, u"There is no text to search for."_s);
    RE2::Options options(RE2::Quiet);
    options.set_literal(!m_query.isPattern);
    options.set_case_sensitive(m_query.matchCase);
    const std::string text = m_query.text.toStdString();
    m_pattern = std::make_shared<const RE2>(text, options);
    if (!m_pattern->ok())
        throw Failure(Failure::Kind::BadInput, u"Not a valid pattern: %1."_s.arg(decoded(m_pattern->error())));
    if (!m_query.isPattern && (m_query.matchCase || !hasCaseBeyondAscii(m_query.text)))
        m_literal = text;
}

std::vector<SearchHit> LogSearch::findLines(const LogFile& file, const std::stop_token& stop) const
{
    const auto scan = [this](std::string_view chunk, std::vector<SearchHit>& hits) {
        if (!m_literal.empty())
            return scanForLiteral(chunk, hits);
        std::string scratch;
        return forEachLine(chunk, [&](std::string_view raw, LinePlace place) {
            if (matches(raw, scratch))
                hits.push_back({place});
        });
    };
    return scanChunks<SearchHit>(file, {}, file.bytes().size(), stop, scan);
}

LineNumber LogSearch::scanForLiteral(std::string_view chunk, std::vector<SearchHit>& hits) const
{
    LiteralProbe probe(chunk, m_literal, m_query.matchCase);
    std::string scratch;
    LinePlace counted{0, 0};
    for (std::size_t at = probe.next(0); at < chunk.size(); at = probe.next(at + 1)) {
        const std::size_t begin = chunk.substr(0, at).rfind('\n') + 1;
        at = std::min(chunk.find('\n', at), chunk.size());
        if (!matches(chunk.substr(begin, at - begin), scratch))
            continue;
        counted = {counted.line + countLineFeeds(chunk.substr(counted.offset, begin - counted.offset)), begin};
        hits.push_back({counted});
    }
    return counted.line + countLineFeeds(chunk.substr(counted.offset));
}

bool LogSearch::matches(std::string_view raw, std::string& scratch) const
{
    const std::string_view text = m_query.format.textOf(LogLine(raw), scratch);
    if (!m_query.isPattern && m_query.matchCase)
        return text.find(m_literal) != std::string_view::npos;
    return RE2::PartialMatch(text, *m_pattern);
}

std::vector<TextSpan> LogSearch::spansIn(const QString& text) const
{
    const std::string bytes = text.toStdString();
    std::vector<TextSpan> spans;
    std::size_t converted = 0;
    qsizetype characters = 0;
    const auto characterAt = [&](std::size_t offset) {
        characters += decoded(std::string_view(bytes).substr(converted, offset - converted)).size();
        converted = offset;
        return characters;
    };
    re2::StringPiece match;
    for (std::size_t from = 0;
         from < bytes.size() && m_pattern->Match(bytes, from, bytes.size(), RE2::UNANCHORED, &match, 1);) {
        const std::size_t begin = match.data() - bytes.data();
        if (!match.empty())
            spans.push_back({characterAt(begin), characterAt(begin + match.size())});
        from = begin + std::max<std::size_t>(match.size(), 1);
    }
    return spans;
}

} // namespace signalbox
