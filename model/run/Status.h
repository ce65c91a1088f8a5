#pragma once

#include <QString>

namespace signalbox {

/// The API's `status` and `conclusion` as one value. Its enums are open, so the words are kept beside this.
enum class Status {
    None, ///< No run is being looked at.
    Pending, ///< In the file, and not yet listed.
    Waiting, ///< For an approval or a concurrency group.
    Queued,
    Running,
    Passed,
    Failed, ///< Also `timed_out` and `startup_failure`.
    Cancelled,
    Skipped,
    Neutral, ///< Ended in any other way.
};

Status statusFrom(QStringView status, QStringView conclusion);
bool hasEnded(Status status);
/// "passed", "failed", "to come"...
QString statusName(Status status);
/// The one status that best describes two jobs together: a failure, else activity, else the outcome.
Status combined(Status left, Status right);

} // namespace signalbox
