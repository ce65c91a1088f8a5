#pragma once

#include "model/log/LogFile.h"

#include <stop_token>
#include <vector>

namespace signalbox {

/// Finds a line by its number. It keeps one count per 4 kB, so its size does not depend on how short the lines are.
class LineIndex {
public:
    /// The bytes must outlive the index.
    LineIndex(std::string_view bytes, const std::stop_token& stop);

    LineNumber lineCount() const { return m_lineCount; }
    /// Without its LF. Empty past the end.
    std::string_view line(LineNumber number) const;

private:
    std::size_t offsetOf(LineNumber number) const;

    std::string_view m_bytes;
    /// Per block, the line feeds up to its end.
    std::vector<LineNumber> m_lineFeeds;
    LineNumber m_lineCount = 0;
};

} // namespace signalbox
