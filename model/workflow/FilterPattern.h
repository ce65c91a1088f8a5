#pragma once

#include <QStringList>

#include <memory>
#include <vector>

namespace re2 {
class RE2;
}

namespace signalbox {

/// A list of GitHub's patterns for branches, tags, paths or workflow names. They are neither globs nor regular
/// expressions:
/// https://docs.github.com/actions/reference/workflows-and-actions/workflow-syntax#filter-pattern-cheat-sheet
class FilterPatterns {
public:
    struct Match {
        bool included = false;
        /// The last pattern that fits, which decides; empty if none does.
        QString pattern;
    };

    explicit FilterPatterns(QStringList patterns);

    Match match(const QString& text) const;

private:
    QStringList m_patterns;
    std::vector<std::shared_ptr<const re2::RE2>> m_expressions;
};

} // namespace signalbox
