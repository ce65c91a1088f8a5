#pragma once

#include "model/yaml/Source.h"

#include <QString>

namespace signalbox {

/// Something wrong with a workflow file, at its place.
struct Problem {
    /// An error is what GitHub would refuse; a warning is what silently goes wrong.
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    QString rule;
    QString message;
    /// As in FileKey::display.
    QString path;
    Position position;
    ByteRange range;
    /// The id of the job that it lies in, if any.
    QString jobId;

    bool isError() const { return severity == Severity::Error; }
};

/// Orders them by file and place, and drops repeats.
void sortProblems(std::vector<Problem>& problems);

} // namespace signalbox
