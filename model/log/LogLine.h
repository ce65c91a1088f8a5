#pragma once

#include "model/base/Time.h"

#include <string>
#include <string_view>

namespace signalbox {

/// What the runner says a line is, with a prefix such as `##[error]`.
enum class LineKind : quint8 { Plain, Group, EndGroup, Error, Warning, Notice, Debug, Command, Bookkeeping };

/// A line cut into its parts, which follow one another in the file. None holds a BOM or the final CR.
struct LogLine {
    /// With the space after it. Empty on the further lines of a message.
    std::string_view timestamp;
    std::string_view marker;
    /// Still with its escapes.
    std::string_view message;
    LineKind kind = LineKind::Plain;

    explicit LogLine(std::string_view raw);

    std::optional<Time> time() const;
    /// The message without escapes or surrounding space, and at most a few thousand bytes of it.
    QString excerpt() const;
};

/// How a line is put into words. A search looks at exactly the text that its user sees.
struct LineFormat {
    bool timestamps = false;
    /// Keep `##[error]` and its like, as in the file. Otherwise they read "Error: ", or are left out.
    bool rawMarkers = false;

    /// What stands for the line's marker.
    std::string_view markerOf(const LogLine& line) const;
    /// The line without escapes. The result lies in the line or in `scratch`.
    std::string_view textOf(const LogLine& line, std::string& scratch) const;
    bool operator==(const LineFormat&) const = default;
};

/// Invalid UTF-8 becomes replacement characters.
inline QString decoded(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), std::ssize(bytes));
}

} // namespace signalbox
