#include "model/workflow/FilterPattern.h"

#include <re2/re2.h>

namespace signalbox {
namespace {

std::string asRegularExpression(std::string_view pattern)
{
    std::string result = "(?s)";
    std::string item;
    while (!pattern.empty()) {
        std::size_t length = 1;
        const std::size_t close = pattern.find(']');
        if ((pattern.front() == '?' || pattern.front() == '+') && !item.empty()) {
            item.insert(0, "(?:").append(")").push_back(pattern.front());
            pattern.remove_prefix(1);
            continue;
        }
        result += item;
        if (pattern.starts_with("**")) {
            length = pattern.starts_with("**/") ? 3 : 2;
            item = length == 3 ? "(?:.*/)?" : ".*";
        } else if (pattern.front() == '*') {
            item = "[^/]*";
        } else if (pattern.front() == '[' && close != std::string_view::npos) {
            length = close + 1;
            item = pattern.substr(0, length);
        } else {
            if (pattern.front() == '\\' && pattern.size() > 1)
                pattern.remove_prefix(1);
            while (length < pattern.size() && (pattern[length] & 0xC0) == 0x80)
                ++length;
            item = RE2::QuoteMeta(std::string(pattern.substr(0, length)));
        }
        pattern.remove_prefix(length);
    }
    return result + item;
}

} // namespace

FilterPatterns::FilterPatterns(QStringList patterns)
    : m_patterns(std::move(patterns))
{
    for (const QString& pattern : std::as_const(m_patterns)) {
        const std::string positive = pattern.sliced(pattern.startsWith(u'!') ? 1 : 0).toStdString();
        m_expressions.push_back(std::make_shared<const RE2>(asRegularExpression(positive), RE2::Quiet));
    }
}

FilterPatterns::Match FilterPatterns::match(const QString& text) const
{
    const std::string bytes = text.toStdString();
    for (qsizetype position = m_patterns.size() - 1; position >= 0; --position) {
        if (RE2::FullMatch(bytes, *m_expressions[position]))
            return {!m_patterns[position].startsWith(u'!'), m_patterns[position]};
    }
    return {};
}

} // namespace signalbox
