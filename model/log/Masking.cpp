#include "model/log/Masking.h"

#include <re2/re2.h>

namespace signalbox {

QString signatureOf(const QString& text)
{
    static const RE2 path(R"((?:\b[A-Za-z]:|\bhttps?:)?[\w.@+~-]*(?:[/\\]+[\w.@+~%=-]+)+)");
    static const RE2 id(R"(\b(?:0x[[:xdigit:]]+|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4,12}){4}|[[:xdigit:]]{7,})\b)");
    static const RE2 number(R"(\d+(?:[.,]\d+)*)");
    std::string masked = text.simplified().toStdString();
    RE2::GlobalReplace(&masked, path, "<path>");
    RE2::GlobalReplace(&masked, id, "#");
    RE2::GlobalReplace(&masked, number, "#");
    return QString::fromStdString(masked);
}

void maskVolatileParts(std::string& text)
{
    static const RE2 parts(
        // Temporary paths.
        R"((?:/tmp|/var/folders|[/\\]_?[Tt]emp)[/\\][^\s'":]*|\btmp\w{6,})"
        // Dates and times of day.
        R"(|\d{4}[-/]\d\d[-/]\d\dT?|\d+:\d\d(?::\d\d)?(?:[.,]\d+)?)"
        R"(|\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d+ )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d+)"
        // Durations, sizes, rates and progress.
        R"(| *\b(?:\d+(?:[.,]\d+)? ?(?:[nuµm]?s|secs?|seconds?|m|mins?|minutes?|h|it/s|[kKMG]i?B(?:/s)?) ?)+\b)"
        R"(| *\d+(?:\.\d+)?%|\[ *\d+ ?/ ?\d+\]|\(\d+/\d+\)|^#\d+ \d+\.\d+|\bpid[ =:(]+\d+)"
        // Ids.
        R"(|\b(?:0x[[:xdigit:]]+|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4,12}){4}|[[:xdigit:]]{7,})\b|\d{5,})",
        RE2::Quiet);
    RE2::GlobalReplace(&text, parts, "#");
}

} // namespace signalbox
