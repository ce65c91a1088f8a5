#include "model/log/Cause.h"

#include "model/base/Text.h"
#include "model/log/Ansi.h"
#include "model/log/LogLine.h"
#include "model/log/Masking.h"
#include "model/log/Rules.h"
#include "model/log/Scan.h"

#include <algorithm>

namespace signalbox {
namespace {

struct Finding {
    LinePlace place;
    LineReading reading;
};

/// A line that may be the cause. It has no rule if none knows it.
struct Suspect {
    LinePlace place;
    const Rule* rule = nullptr;
    int priority = 0;

    bool isCertain() const { return priority >= Rule::leastCertainPriority; }
    bool blamesCode() const
    {
        return rule && isCertain() && (rule->causeClass == CauseClass::Test || rule->causeClass == CauseClass::Build);
    }
};

/// What rules look at: the start of the message, without escapes or BuildKit's "#12 3.456 ".
std::string_view ruleText(const LogLine& line, std::string& scratch)
{
    constexpr std::size_t mostBytes = 4000;
    const std::string_view text = withoutEscapes(line.message.substr(0, mostBytes), scratch);
    if (!text.starts_with('#'))
        return text;
    const std::size_t gap = text.find_first_not_of("0123456789", 1);
    if (gap == 1 || gap == std::string_view::npos || text[gap] != ' ')
        return text;
    const std::size_t secondGap = text.find_first_not_of("0123456789.", gap + 1);
    return text.substr((secondGap != std::string_view::npos && text[secondGap] == ' ' ? secondGap : gap) + 1);
}

bool isOutput(const LogLine& line)
{
    return line.kind == LineKind::Plain || line.kind == LineKind::Error;
}

/// Drops the faults that a later success made good: transient ones, and those of an attempt that was repeated.
void dropRecovered(std::vector<Finding>& findings)
{
    constexpr LineNumber longestAttempt = 2000;
    std::size_t sinceSuccess = 0;
    std::optional<std::size_t> lastRetry;
    for (std::size_t at = 0; at < findings.size(); ++at) {
        const LineReading reading = findings[at].reading;
        if (reading.announcesRetry)
            lastRetry = at;
        else if (reading.announcesFailure)
            lastRetry.reset();
        if (!reading.announcesSuccess || reading.announcesFailure)
            continue;
        for (std::size_t earlier = sinceSuccess; earlier < at; ++earlier) {
            Finding& finding = findings[earlier];
            const bool repeated = lastRetry && earlier <= *lastRetry
                && findings[*lastRetry].place.line - finding.place.line <= longestAttempt;
            if (repeated || (finding.reading.rule && finding.reading.rule->isTransient))
                finding.reading = {};
        }
        sinceSuccess = at;
        lastRetry.reset();
    }
}

std::optional<Suspect> bestSuspect(const std::vector<Finding>& findings, LineNumber end)
{
    std::optional<Suspect> best;
    for (const auto& [place, reading] : findings) {
        const Rule* rule = reading.rule;
        if (!rule)
            continue;
        const int priority = rule->near && end - place.line > *rule->near ? rule->priorityFromAfar() : rule->priority;
        if (priority >= Rule::leastUsefulPriority
            && (!best || priority > best->priority || (priority == best->priority && rule->picksLast)))
            best = {place, rule, priority};
    }
    return best;
}

Cause causeFrom(const QString& text, LineNumber line, const Rule* rule, bool presumed)
{
    return {line,
            text,
            rule ? rule->causeClass : CauseClass::Other,
            rule ? rule->label : u"Last output before the failure"_s,
            signatureOf(text),
            presumed};
}

class CauseFinder {
public:
    CauseFinder(const LogFile& file, const Outline& outline, const Rules& rules, std::stop_token stop)
        : m_file(file)
        , m_outline(outline)
        , m_rules(rules)
        , m_stop(std::move(stop))
    {
    }

    std::optional<Cause> find(JobOutcome outcome) const
    {
        if (const std::vector<LineRange> failed = failedRanges(); !failed.empty())
            return describe(likeliestOf(failed));
        if (m_outline.hasBeginning && !m_outline.hasEnding)
            return causeOfBreakingOff();
        const LineRange whole{{}, m_outline.steps.back().end};
        const std::vector<Finding> findings = findingsIn(whole);
        std::optional<Suspect> suspect = unmarkedFailure(findings);
        if (!suspect && (outcome == JobOutcome::Failed || !m_outline.hasEnding)) {
            suspect = bestSuspect(findings, whole.end.line);
            if (outcome == JobOutcome::Failed)
                suspect = suspect.value_or(lastOutput(whole));
            else if (suspect && (!suspect->isCertain() || succeedsAfter(findings, suspect->place.line, whole.end.line)))
                suspect.reset();
        }
        if (!suspect)
            return std::nullopt;
        Cause cause = describe(*suspect);
        cause.presumed |= outcome == JobOutcome::Unknown && m_outline.hasEnding;
        return cause;
    }

private:
    LogLine lineAt(LinePlace place) const { return LogLine(m_file.lineAt(place.offset)); }

    LineReading readingAt(LinePlace place) const
    {
        std::string scratch;
        return m_rules.read(ruleText(lineAt(place), scratch));
    }

    bool isEchoed(LinePlace place) const
    {
        const LogGroup* group = m_outline.groupAt(place.line);
        return group && group->isEcho && lineAt(place).kind != LineKind::Error;
    }

    std::span<const LinePlace> errorsIn(const LineRange& range) const
    {
        const auto from = [&](LineNumber line) {
            return std::ranges::lower_bound(m_outline.errors, line, {}, &LinePlace::line);
        };
        return {from(range.begin.line), from(range.end.line)};
    }

    /// Actions also mark harmless output as errors. One that fails its step is about the last thing that it says.
    bool endsStep(LinePlace error, const LineRange& step) const
    {
        constexpr int mostLinesAfter = 3;
        const LineReading reading = readingAt(error);
        if (reading.announcesFailure || reading.isNoise)
            return reading.announcesFailure;
        int linesAfter = 0;
        for (LinePlace place = m_file.after(error); place.line < step.end.line; place = m_file.after(place)) {
            const LogLine line = lineAt(place);
            if (line.kind == LineKind::Plain && !line.timestamp.empty() && !readingAt(place).isNoise
                && ++linesAfter > mostLinesAfter)
                return false;
        }
        return true;
    }

    /// Each step that failed, up to the error that ended it.
    std::vector<LineRange> failedRanges() const
    {
        constexpr std::size_t mostErrorsTried = 50;
        const bool apiKnows = std::ranges::any_of(m_outline.steps, &LogStep::failed);
        std::vector<LineRange> ranges;
        for (const LogStep& step : m_outline.steps) {
            std::span<const LinePlace> errors = errorsIn(step);
            errors = errors.last(std::min(errors.size(), mostErrorsTried));
            const auto last =
                std::find_if(errors.rbegin(), errors.rend(), [&](LinePlace error) { return endsStep(error, step); });
            if (step.failed || (!apiKnows && last != errors.rend()))
                ranges.push_back({step.begin, last == errors.rend() ? step.end : m_file.after(*last)});
        }
        // Steps are placed by the second, so the API's word counts only where the log does not contradict it.
        if (apiKnows && errorsIn(ranges.front()).empty()) {
            for (const LogStep& step : m_outline.steps) {
                if (const auto errors = errorsIn(step); !errors.empty() && endsStep(errors.back(), step))
                    ranges.push_back({step.begin, m_file.after(errors.back())});
            }
        }
        return ranges;
    }

    std::vector<Finding> findingsIn(const LineRange& range) const
    {
        LinePlace nearEnd = range.end;
        while (nearEnd.line > std::max(range.begin.line, range.end.line - m_rules.nearEnd()))
            nearEnd = m_file.before(nearEnd);
        const char* const tail = m_file.bytes().data() + nearEnd.offset;
        const auto scan = [this, tail](std::string_view chunk, std::vector<Finding>& found) {
            std::string scratch;
            return forEachLine(chunk, [&](std::string_view raw, LinePlace place) {
                const LogLine line(raw);
                const std::string_view text = ruleText(line, scratch);
                if (raw.data() < tail && !m_rules.mayMatch(text))
                    return;
                LineReading reading = m_rules.read(text);
                if (!isOutput(line))
                    reading = {.announcesRetry = reading.announcesRetry};
                if (reading.rule || reading.announcesRetry || reading.announcesSuccess || reading.announcesFailure)
                    found.push_back({place, reading});
            });
        };
        std::vector<Finding> findings = scanChunks<Finding>(m_file, range.begin, range.end.offset, m_stop, scan);
        std::erase_if(findings, [&](const Finding& finding) { return isEchoed(finding.place); });
        dropRecovered(findings);
        return findings;
    }

    Suspect lastOutput(const LineRange& range) const
    {
        constexpr LineNumber mostLinesBack = 200;
        const auto isLetter = [](QChar character) { return character.isLetter(); };
        for (LinePlace place = range.end; place.line > std::max(range.begin.line, range.end.line - mostLinesBack);) {
            place = m_file.before(place);
            const LogLine line = lineAt(place);
            if (isOutput(line) && !isEchoed(place) && std::ranges::any_of(line.excerpt(), isLetter)
                && !readingAt(place).isNoise)
                return {place};
        }
        return {m_file.before(range.end)};
    }

    Suspect suspectIn(const LineRange& range) const
    {
        static const Rule reported{.label = u"Error reported by the step"_s};
        const std::optional<Suspect> best = bestSuspect(findingsIn(range), range.end.line);
        if (best && best->isCertain())
            return *best;
        for (const LinePlace error : errorsIn(range)) {
            constexpr LineNumber nearTheEnd = 200;
            if (range.end.line - error.line > nearTheEnd || lineAt(error).message.empty())
                continue;
            const LineReading reading = readingAt(error);
            if (!reading.isNoise && !(reading.rule && reading.announcesFailure))
                return {error, &reported, Rule::leastCertainPriority};
        }
        return best ? *best : lastOutput(range);
    }

    /// Later steps mostly fail because the first did. But if a later one fails in a build or in tests, the job had
    /// gone on as usual, so the first was allowed to fail.
    Suspect likeliestOf(const std::vector<LineRange>& failed) const
    {
        std::optional<Suspect> first;
        for (const LineRange& range : failed) {
            const Suspect suspect = suspectIn(range);
            if (suspect.blamesCode() || suspect.priority == Rule::runnersPriority)
                return suspect;
            if (!first)
                first = suspect;
        }
        return *first;
    }

    /// A log without an end: the runner went away, unless the last step had already failed.
    Cause causeOfBreakingOff() const
    {
        static const Rule brokenOff{.label = u"The log breaks off"_s, .causeClass = CauseClass::Infrastructure};
        const LogStep& step = m_outline.steps.back();
        const std::optional<Suspect> best = bestSuspect(findingsIn(step), step.end.line);
        if (best && best->priority >= Rule::leastSpecificPriority)
            return describe(*best);
        return describe({(best ? *best : lastOutput(step)).place, &brokenOff});
    }

    static bool succeedsAfter(const std::vector<Finding>& findings, LineNumber line, LineNumber end)
    {
        return std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.reading.announcesSuccess && finding.place.line > line && finding.place.line < end;
        });
    }

    /// The runner marked no failure, but a tool's last word in some step was that it had failed.
    std::optional<Suspect> unmarkedFailure(const std::vector<Finding>& findings) const
    {
        const auto last = std::find_if(findings.rbegin(), findings.rend(),
                                       [](const Finding& finding) { return finding.reading.announcesFailure; });
        if (last == findings.rend())
            return std::nullopt;
        const LogStep& step = *m_outline.stepAt(last->place.line);
        if (succeedsAfter(findings, last->place.line, step.end.line))
            return std::nullopt;
        const Suspect suspect = suspectIn({step.begin, m_file.after(last->place)});
        return suspect.blamesCode() || !m_outline.hasEnding ? std::optional(suspect) : std::nullopt;
    }

    LinePlace explanationOf(const Suspect& suspect) const
    {
        constexpr LineNumber mostLinesAhead = 12;
        if (!suspect.rule || !suspect.rule->isHeading)
            return suspect.place;
        std::string scratch;
        for (LinePlace place = m_file.after(suspect.place);
             place.line <= suspect.place.line + mostLinesAhead && place.offset < m_file.bytes().size();
             place = m_file.after(place)) {
            if (m_rules.explains(*suspect.rule, ruleText(lineAt(place), scratch)))
                return place;
        }
        return suspect.place;
    }

    Cause describe(const Suspect& suspect) const
    {
        const LinePlace place = explanationOf(suspect);
        return causeFrom(lineAt(place).excerpt(), place.line, suspect.rule, !suspect.isCertain());
    }

    const LogFile& m_file;
    const Outline& m_outline;
    const Rules& m_rules;
    std::stop_token m_stop;
};

} // namespace

QString causeClassName(CauseClass causeClass)
{
    static const QStringList names{u"test"_s, u"build"_s, u"infrastructure"_s, u"timeout"_s, u"other"_s};
    return names[static_cast<int>(causeClass)];
}

std::optional<Cause> findCause(const LogFile& file, const Outline& outline, JobOutcome outcome, const Rules& rules,
                               const std::stop_token& stop)
{
    return outline.steps.empty() ? std::nullopt : CauseFinder(file, outline, rules, stop).find(outcome);
}

std::optional<Cause> causeInMessages(const QStringList& messages, const Rules& rules)
{
    std::optional<Cause> best;
    int bestPriority = 0;
    for (const QString& line : messages.join(u'\n').split(u'\n')) {
        const std::string bytes = line.toStdString();
        const QString text = LogLine(bytes).excerpt();
        const Rule* rule = rules.read(text.toStdString()).rule;
        if (rule && rule->priority > bestPriority) {
            bestPriority = rule->priority;
            best = causeFrom(text, 0, rule, bestPriority < Rule::leastCertainPriority);
        }
    }
    return best;
}

std::optional<Cause> likelierCause(std::optional<Cause> fromLog, std::optional<Cause> fromAnnotations)
{
    if (!fromLog || !fromAnnotations)
        return fromLog ? fromLog : fromAnnotations;
    const bool aboutTheJob =
        fromAnnotations->causeClass == CauseClass::Infrastructure || fromAnnotations->causeClass == CauseClass::Timeout;
    if (!aboutTheJob || !isVague(*fromLog) || fromAnnotations->presumed)
        return fromLog;
    fromAnnotations->line = fromLog->line;
    return fromAnnotations;
}

} // namespace signalbox
