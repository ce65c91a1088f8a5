#pragma once

#include "model/log/LogFile.h"
#include "model/log/LogLine.h"

#include <stop_token>
#include <vector>

namespace re2 {
class RE2;
}

namespace signalbox {

struct SearchQuery {
    QString text;
    /// In RE2's syntax.
    bool isPattern = false;
    bool matchCase = true;
    LineFormat format;

    bool operator==(const SearchQuery&) const = default;
};

struct SearchHit {
    LinePlace place;
};

/// Characters [begin, end) of a text.
struct TextSpan {
    qsizetype begin = 0;
    qsizetype end = 0;

    bool operator==(const TextSpan&) const = default;
};

/// A compiled query. Cheap to copy, and safe to use on several threads.
class LogSearch {
public:
    /// Throws a BadInput failure if the text is empty or no valid pattern.
    explicit LogSearch(SearchQuery query);

    /// The lines that match, in order.
    std::vector<SearchHit> findLines(const LogFile& file, const std::stop_token& stop) const;
    /// The matches within a line as it is shown.
    std::vector<TextSpan> spansIn(const QString& text) const;

private:
    bool matches(std::string_view raw, std::string& scratch) const;
    LineNumber scanForLiteral(std::string_view chunk, std::vector<SearchHit>& hits) const;

    SearchQuery m_query;
    std::shared_ptr<const re2::RE2> m_pattern;
    /// Set where a line can be ruled out by its bytes alone.
    std::string m_literal;
};

} // namespace signalbox
