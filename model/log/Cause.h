#pragma once

#include "model/log/Outline.h"

#include <QStringList>

namespace signalbox {

class Rules;

enum class CauseClass { Test, Build, Infrastructure, Timeout, Other };

/// "test", "build", "infrastructure", "timeout" or "other".
QString causeClassName(CauseClass causeClass);

/// The line that explains a failure.
struct Cause {
    /// 0 if there is only an annotation.
    LineNumber line = 0;
    /// Without timestamp, marker or escapes.
    QString text;
    CauseClass causeClass = CauseClass::Other;
    /// A few words: "GPU not reachable".
    QString label;
    /// The text with numbers, paths and ids masked: equal for failures that have one cause.
    QString signature;
    /// No rule explains the failure well, so this is only the likeliest line.
    bool presumed = false;

    bool operator==(const Cause&) const = default;
};

/// What is known of a job besides its log.
enum class JobOutcome { Unknown, Failed };

/// Nothing if the log is empty, or if the outcome is unknown and the log reads as a pass.
std::optional<Cause> findCause(const LogFile& file, const Outline& outline, JobOutcome outcome, const Rules& rules,
                               const std::stop_token& stop);

/// The best cause among the messages of a job's annotations, if a rule knows one.
std::optional<Cause> causeInMessages(const QStringList& messages, const Rules& rules);

/// Whether an annotation could know better.
inline bool isVague(const Cause& cause)
{
    return cause.presumed || cause.causeClass == CauseClass::Other;
}

/// One cause from a log's and the annotations'. Only an annotation tells of a lost runner or a job's time limit.
std::optional<Cause> likelierCause(std::optional<Cause> fromLog, std::optional<Cause> fromAnnotations);

} // namespace signalbox
