#include "model/log/LogLine.h"

#include "model/base/Text.h"
#include "model/log/Ansi.h"

#include <array>

namespace signalbox {
namespace {

using namespace std::string_view_literals;

std::size_t timestampLength(std::string_view line)
{
    constexpr std::size_t wholeSeconds = "2026-05-01T15:41:26"sv.size();
    constexpr std::size_t usualZone = "2026-05-01T15:41:26.4651594"sv.size();
    if (line.size() <= wholeSeconds || line[4] != '-' || line[10] != 'T' || line[16] != ':')
        return 0;
    const bool usual = line.size() > usualZone && line[usualZone] == 'Z' && line[wholeSeconds] == '.';
    const std::size_t zone = usual ? usualZone : line.find_first_not_of(".0123456789", wholeSeconds);
    if (zone == std::string_view::npos || line[zone] != 'Z')
        return 0;
    if (zone + 1 == line.size())
        return line.size();
    return line[zone + 1] == ' ' ? zone + 2 : 0;
}

std::pair<std::string_view, LineKind> leadingMarker(std::string_view text)
{
    static constexpr std::array<std::pair<std::string_view, LineKind>, 9> markers{{
        {"##[group]", LineKind::Group},
        {"##[endgroup]", LineKind::EndGroup},
        {"##[error]", LineKind::Error},
        {"##[warning]", LineKind::Warning},
        {"##[notice]", LineKind::Notice},
        {"##[debug]", LineKind::Debug},
        {"##[command]", LineKind::Command},
        {"[command]", LineKind::Command},
        {"##[section]", LineKind::Command},
    }};
    if (!text.starts_with("##[") && !text.starts_with("[c"))
        return {};
    for (const auto& marker : markers) {
        if (text.starts_with(marker.first))
            return marker;
    }
    if (text.starts_with("##[start-action ") || text.starts_with("##[end-action "))
        return {text, LineKind::Bookkeeping};
    return {};
}

} // namespace

LogLine::LogLine(std::string_view raw)
{
    // The runner uploads a log in blocks, and each begins with a BOM.
    if (constexpr std::string_view bom = "\xEF\xBB\xBF"; raw.starts_with(bom))
        raw.remove_prefix(bom.size());
    while (raw.ends_with('\r'))
        raw.remove_suffix(1);
    timestamp = raw.substr(0, timestampLength(raw));
    raw.remove_prefix(timestamp.size());
    const auto [prefix, prefixKind] = leadingMarker(raw);
    marker = raw.substr(0, prefix.size());
    message = raw.substr(prefix.size());
    kind = prefixKind;
}

std::optional<Time> LogLine::time() const
{
    return timestamp.empty() ? std::nullopt : parseTime(decoded(timestamp).trimmed());
}

QString LogLine::excerpt() const
{
    constexpr std::size_t mostBytes = 2000;
    std::string scratch;
    return printable(decoded(withoutEscapes(message.substr(0, mostBytes), scratch))).trimmed();
}

std::string_view LineFormat::markerOf(const LogLine& line) const
{
    if (rawMarkers)
        return line.marker;
    switch (line.kind) {
    case LineKind::Error:
        return "Error: ";
    case LineKind::Warning:
        return "Warning: ";
    case LineKind::Notice:
        return "Notice: ";
    case LineKind::Debug:
        return "Debug: ";
    default:
        return {};
    }
}

std::string_view LineFormat::textOf(const LogLine& line, std::string& scratch) const
{
    const std::string_view stamp = timestamps ? line.timestamp : std::string_view();
    const std::string_view marker = markerOf(line);
    if (stamp.empty() && marker.empty())
        return withoutEscapes(line.message, scratch);
    scratch.assign(stamp).append(marker);
    appendWithoutEscapes(line.message, scratch);
    return scratch;
}

} // namespace signalbox
