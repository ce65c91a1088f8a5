#pragma once

#include "model/log/LogFile.h"

#include <stop_token>
#include <vector>

namespace signalbox {

/// A fact from the head of a log that differs between two. Empty where one does not state it.
struct RunnerChange {
    QString name;
    QString before;
    QString now;

    bool operator==(const RunnerChange&) const = default;
};

struct LogComparison {
    /// The lines that the other log lacks, once times, ids and temporary paths are masked.
    std::vector<LineNumber> newLines;
    std::vector<RunnerChange> runnerChanges;
};

LogComparison compareLogs(const LogFile& log, const LogFile& passing, const std::stop_token& stop);

} // namespace signalbox
