#pragma once

#include "model/yaml/Yaml.h"

namespace signalbox {

/// A stretch of one line, in UTF-16 units. A later span is drawn over an earlier one.
struct HighlightSpan {
    enum class Kind { Key, String, Constant, Anchor, Comment, Expression };

    Kind kind;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// Looks at the line alone, so that it also serves files that cannot be parsed.
std::vector<HighlightSpan> highlightLine(const QString& line, bool isBlockText);

/// For each line, counted from 1, whether it is the text of a `|` or `>` scalar.
std::vector<bool> blockTextLines(const YamlDocument& document);

} // namespace signalbox
