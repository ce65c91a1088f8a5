#pragma once

#include "model/log/Cause.h"

#include <memory>

namespace signalbox {

/// Says that lines of some form explain a failure. See docs/logs.md for the fields.
struct Rule {
    /// Below this, a match is worse than the step's last line.
    static constexpr int leastUsefulPriority = 25;
    /// Below this, a match is a guess.
    static constexpr int leastCertainPriority = 45;
    /// From here up, a match names a particular fault, not just an error.
    static constexpr int leastSpecificPriority = 60;
    /// The runner itself ended the job.
    static constexpr int runnersPriority = 100;

    QString label;
    CauseClass causeClass = CauseClass::Other;
    int priority = 0;
    bool picksLast = false;
    /// Further than this from the end of its step, a match counts for a third.
    std::optional<LineNumber> near;
    /// Any later success shows that the fault has passed.
    bool isTransient = false;
    /// The explanation is in a later line, which `Rules::explains` knows.
    bool isHeading = false;

    int priorityFromAfar() const { return near ? priority / 3 : priority; }
};

/// What the rules make of one line.
struct LineReading {
    /// The match of the highest priority; null for noise.
    const Rule* rule = nullptr;
    /// It only passes on a failure, or mentions one in passing.
    bool isNoise = false;
    bool announcesRetry = false;
    bool announcesSuccess = false;
    /// A tool's last word that it has failed.
    bool announcesFailure = false;
};

struct RuleFile {
    QString path;
    QByteArray bytes;
};

/// Compiled failure rules. Safe to use on several threads.
class Rules {
public:
    /// Rules that are wrong are left out, and named in `problems`. Of equal priorities, the earlier rule wins.
    explicit Rules(const std::vector<RuleFile>& files);
    ~Rules();
    Q_DISABLE_COPY_MOVE(Rules)

    /// The rule files in a folder, by name.
    static std::vector<RuleFile> filesIn(const QString& folder);
    static QString userFolder();
    /// The user's rules and the built-in ones, compiled on first use: call it off the window's thread.
    static const Rules& standard();

    /// Each is "path:line: message".
    const QStringList& problems() const;
    /// Whether most lines can be skipped without running a pattern.
    bool hasCheapFilter() const;

    /// So many lines before the end of a step, every rule may count.
    LineNumber nearEnd() const;
    /// Cheap. False only where `read` would find nothing that counts further from the end than that.
    bool mayMatch(std::string_view message) const;
    /// `message` has no timestamp, marker or escapes.
    LineReading read(std::string_view message) const;
    /// Whether a line after a heading is the one that the heading's rule leads to.
    bool explains(const Rule& heading, std::string_view message) const;

private:
    class Compiled;
    std::unique_ptr<Compiled> m_compiled;
};

} // namespace signalbox
