#include "model/log/Outline.h"

#include "model/base/Text.h"
#include "model/log/LogLine.h"
#include "model/log/Scan.h"

#include <algorithm>
#include <ranges>

namespace signalbox {
namespace {

struct Landmark {
    enum class Kind { Beginning, Run, Post, Ending, Group, EndGroup, Error, EndOfFile };

    LinePlace place;
    Kind kind;
};

std::optional<Landmark::Kind> landmarkKind(const LogLine& line)
{
    using enum Landmark::Kind;
    switch (line.kind) {
    case LineKind::Group:
        return line.message.starts_with("Run ") ? Run : Group;
    case LineKind::EndGroup:
        return EndGroup;
    case LineKind::Error:
        return Error;
    default:
        break;
    }
    if (line.message == "Post job cleanup.")
        return Post;
    if (line.message == "Cleaning up orphan processes")
        return Ending;
    if (line.message.starts_with("Current runner version: "))
        return Beginning;
    return std::nullopt;
}

std::vector<Landmark> findLandmarks(const LogFile& file, const std::stop_token& stop)
{
    const char* const endOfFile = file.bytes().data() + file.bytes().size();
    const auto scan = [endOfFile](std::string_view chunk, std::vector<Landmark>& found) {
        const LineNumber lines = forEachLine(chunk, [&](std::string_view raw, LinePlace place) {
            if (const auto kind = landmarkKind(LogLine(raw)))
                found.push_back({place, *kind});
        });
        if (chunk.data() + chunk.size() == endOfFile)
            found.push_back({{lines, chunk.size()}, Landmark::Kind::EndOfFile});
        return lines;
    };
    return scanChunks<Landmark>(file, {}, file.bytes().size(), stop, scan);
}

/// A line that may open a step.
struct Opener {
    Landmark mark;
    QString title;
    std::optional<Time> time;
};

Opener openerAt(const LogFile& file, const Landmark& mark)
{
    const LogLine line(file.lineAt(mark.place.offset));
    const QString title = mark.kind == Landmark::Kind::Ending ? u"Complete job"_s : line.excerpt();
    return {mark, mark.kind == Landmark::Kind::Post ? title.chopped(1) : title, line.time()};
}

bool couldOpen(const Opener& opener, const KnownStep& step)
{
    if (step.name == "Complete job"_L1)
        return opener.mark.kind == Landmark::Kind::Ending;
    // The API's seconds and the log's are cut from readings taken a moment apart.
    constexpr Duration slack(1);
    const Time latest = step.startedAt + step.duration.value_or(Duration(0)) + slack;
    const bool kindFits = opener.mark.kind == Landmark::Kind::Run
        || (opener.mark.kind == Landmark::Kind::Post && step.name.startsWith("Post "_L1));
    return kindFits && opener.time && *opener.time >= step.startedAt && *opener.time <= latest;
}

/// Steps without an opener of their own, such as "Initialize containers", stay part of the one before.
std::vector<LogStep> placeKnownSteps(std::span<const Opener> openers, std::span<const KnownStep> known)
{
    std::vector<LogStep> steps;
    for (const KnownStep& step : known) {
        if (step.name == "Set up job"_L1 || step.name.endsWith(" containers"_L1))
            continue;
        auto opener = std::ranges::find_if(
            openers, [&](const Opener& one) { return couldOpen(one, step) && one.title == step.name; });
        if (opener == openers.end())
            opener = std::ranges::find_if(openers, [&](const Opener& one) { return couldOpen(one, step); });
        if (opener == openers.end())
            continue;
        steps.push_back({{opener->mark.place, {}}, step.name, step.duration, step.failed});
        openers = {opener + 1, openers.end()};
    }
    return steps;
}

std::vector<LogStep> stepsOf(const LogFile& file, std::span<const Opener> openers, std::span<const KnownStep> known,
                             const QString& firstTitle, LinePlace end)
{
    std::vector<LogStep> steps = placeKnownSteps(openers, known);
    if (steps.empty()) {
        for (const Opener& opener : openers)
            steps.push_back({{opener.mark.place, {}}, opener.title});
    }
    if (steps.empty() || steps.front().begin.line > 1)
        steps.insert(steps.begin(), {{}, firstTitle});
    for (LogStep& step : std::views::reverse(steps)) {
        step.end = std::exchange(end, step.begin);
        if (!step.duration)
            step.duration = timeBetween(file, step.begin, step.end);
    }
    return steps;
}

std::vector<LogGroup> groupsOf(const LogFile& file, std::span<const Landmark> marks)
{
    using enum Landmark::Kind;
    std::vector<LogGroup> groups;
    const Landmark* open = nullptr;
    for (const Landmark& mark : marks) {
        if (mark.kind == Error || mark.kind == Beginning)
            continue;
        if (open) {
            const bool closed = mark.kind == EndGroup;
            groups.push_back(
                {{open->place, closed ? file.after(mark.place) : mark.place}, closed, closed && open->kind == Run});
        }
        open = mark.kind == Run || mark.kind == Group ? &mark : nullptr;
    }
    return groups;
}

/// A script may call a group of its own "Run tests". The runner's has the step's settings in it, or nothing.
bool isRunnersOwn(const LogFile& file, const Landmark& mark)
{
    const LogLine next(file.lineAt(file.after(mark.place).offset));
    const auto begins = [&](std::string_view start) { return next.message.starts_with(start); };
    const std::string_view script = LogLine(file.lineAt(mark.place.offset)).message.substr(4);
    return next.kind == LineKind::EndGroup || begins("\x1b[36;1m") || begins("with:") || begins("env:")
        || begins("shell: ") || next.message.find(script) <= std::string_view("^[[36;1m").size();
}

template <typename Range>
const Range* rangeAt(const std::vector<Range>& ranges, LineNumber line)
{
    const auto found = std::ranges::upper_bound(ranges, line, {}, [](const Range& range) { return range.end.line; });
    return found != ranges.end() && found->contains(line) ? &*found : nullptr;
}

} // namespace

const LogStep* Outline::stepAt(LineNumber line) const
{
    return rangeAt(steps, line);
}

const LogGroup* Outline::groupAt(LineNumber line) const
{
    return rangeAt(groups, line);
}

Outline readOutline(const LogFile& file, std::span<const KnownStep> known, const std::stop_token& stop)
{
    using enum Landmark::Kind;
    Outline outline;
    std::vector<Landmark> marks = findLandmarks(file, stop);
    if (marks.empty())
        return outline;
    std::vector<Opener> openers;
    for (Landmark& mark : marks) {
        if (mark.kind == Run && !isRunnersOwn(file, mark))
            mark.kind = Group;
        if (mark.kind == Run || mark.kind == Post || mark.kind == Ending)
            openers.push_back(openerAt(file, mark));
        if (mark.kind == Error)
            outline.errors.push_back(mark.place);
        outline.hasBeginning |= mark.kind == Beginning;
        outline.hasEnding |= mark.kind == Post || mark.kind == Ending;
    }
    const QString firstTitle = outline.hasBeginning || !known.empty() ? u"Set up job"_s : u"Output"_s;
    outline.steps = stepsOf(file, openers, known, firstTitle, marks.back().place);
    outline.groups = groupsOf(file, marks);
    return outline;
}

std::optional<Duration> timeBetween(const LogFile& file, LinePlace from, LinePlace to)
{
    const auto timeAt = [&](LinePlace place) { return LogLine(file.lineAt(place.offset)).time(); };
    const std::optional<Time> first = timeAt(from);
    const std::optional<Time> last = timeAt(to.offset < file.bytes().size() ? to : file.before(to));
    return first && last && *last >= *first ? std::optional(*last - *first) : std::nullopt;
}

} // namespace signalbox
