#pragma once

#include "model/base/Time.h"
#include "model/log/LogFile.h"

#include <span>
#include <stop_token>
#include <vector>

namespace signalbox {

/// A step that ran, as the API tells of it.
struct KnownStep {
    QString name;
    Time startedAt;
    std::optional<Duration> duration;
    bool failed = false;
};

/// The lines [begin, end).
struct LineRange {
    LinePlace begin;
    LinePlace end;

    bool contains(LineNumber line) const { return begin.line <= line && line < end.line; }
};

struct LogStep : LineRange {
    QString title;
    std::optional<Duration> duration;
    /// The API says that it failed.
    bool failed = false;
};

/// Its first line is its title. Groups neither nest nor cross steps.
struct LogGroup : LineRange {
    /// Its last line is `##[endgroup]`.
    bool isClosed = false;
    /// It only repeats a step's script and settings.
    bool isEcho = false;
};

/// The structure of a log. Steps cover all its lines.
struct Outline {
    std::vector<LogStep> steps;
    std::vector<LogGroup> groups;
    /// The `##[error]` lines.
    std::vector<LinePlace> errors;
    /// It begins as a job's log does, so it is no excerpt.
    bool hasBeginning = false;
    /// It reaches the runner's cleaning up.
    bool hasEnding = false;

    /// Null if the line is in none.
    const LogStep* stepAt(LineNumber line) const;
    const LogGroup* groupAt(LineNumber line) const;
};

/// A log has no reliable mark between steps: each line that may open one does, unless `known` tells which do.
Outline readOutline(const LogFile& file, std::span<const KnownStep> known, const std::stop_token& stop);

/// By two lines' timestamps, if both have one. The end of the file stands for its last line.
std::optional<Duration> timeBetween(const LogFile& file, LinePlace from, LinePlace to);

} // namespace signalbox
