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

/// Finds the places where a literal may begin, by two of its rarest bytes, and those where the text as shown differs
/// from the file's: escapes and markers.
class LiteralProbe {
public:
    LiteralProbe(std::string_view literal, bool matchCase)
        : m_fold(matchCase ? 0 : caseBit)
    {
        std::vector<std::size_t> places(literal.size());
        std::iota(places.begin(), places.end(), 0);
        std::ranges::stable_sort(places, {}, [&](std::size_t at) { return commonness(literal[at]); });
        m_firstAt = places.front();
        m_secondAt = places[std::min<std::size_t>(1, places.size() - 1)];
        m_first = static_cast<char>(literal[m_firstAt] | m_fold);
        m_second = static_cast<char>(literal[m_secondAt] | m_fold);
        m_reach = std::max<std::size_t>({m_firstAt, m_secondAt, 2});
    }

    /// The first such place at or after `from`. Near the end of the text, every place is one.
    std::size_t next(std::string_view text, std::size_t from) const
    {
        constexpr std::size_t block = 64;
        for (; from + block + m_reach <= text.size(); from += block) {
            // No branch in this loop, so that the compiler turns it into vector instructions.
            const char* bytes = text.data() + from;
            std::array<quint8, block> flags;
            for (std::size_t at = 0; at < block; ++at) {
                flags[at] = ((char(bytes[at + m_firstAt] | m_fold) == m_first)
                             & (char(bytes[at + m_secondAt] | m_fold) == m_second))
                    | (bytes[at] == escapeCharacter) | ((bytes[at] == '#') & (bytes[at + 2] == '['));
            }
            std::array<quint64, block / sizeof(quint64)> words;
            std::memcpy(words.data(), flags.data(), block);
            if (std::reduce(words.begin(), words.end(), quint64(0), std::bit_or()) != 0)
                return from + (static_cast<const quint8*>(std::memchr(flags.data(), 1, block)) - flags.data());
        }
        return from;
    }

private:
    char m_fold;
    char m_first = 0;
    char m_second = 0;
    std::size_t m_firstAt = 0;
    std::size_t m_secondAt = 0;
    std::size_t m_reach = 0;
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
    const LiteralProbe probe(m_literal, m_query.matchCase);
    std::string scratch;
    LinePlace counted{0, 0};
    for (std::size_t at = probe.next(chunk, 0); at < chunk.size(); at = probe.next(chunk, at + 1)) {
        if (chunk[at] != escapeCharacter && chunk[at] != '#' && !startsWithFolded(chunk.substr(at), m_literal))
            continue;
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
