#include "model/edit/Diff.h"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <string_view>

namespace signalbox {
namespace {

std::vector<std::string_view> linesWithEnds(const QByteArray& bytes)
{
    std::vector<std::string_view> lines;
    for (std::string_view rest(bytes.constData(), bytes.size()); !rest.empty(); rest.remove_prefix(lines.back().size()))
        lines.push_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
    return lines;
}

std::vector<DiffLine> editScript(const QByteArray& before, const QByteArray& after)
{
    dtl::Diff<std::string_view> diff(linesWithEnds(before), linesWithEnds(after));
    diff.compose();
    std::vector<DiffLine> script;
    for (const auto& [line, info] : diff.getSes().getSequence()) {
        const char mark = info.type == dtl::SES_ADD ? '+' : info.type == dtl::SES_DELETE ? '-' : ' ';
        script.push_back({mark, QByteArray(line.data(), std::ssize(line))});
    }
    // People expect what goes before what comes.
    const auto isKept = [](const DiffLine& line) { return line.mark == ' '; };
    for (auto run = script.begin(); run != script.end();) {
        const auto end = std::find_if(run, script.end(), isKept);
        std::stable_partition(run, end, [](const DiffLine& line) { return line.mark == '-'; });
        run = std::find_if_not(end, script.end(), isKept);
    }
    return script;
}

} // namespace

int DiffHunk::count(char mark) const
{
    return static_cast<int>(std::ranges::count(lines, mark, &DiffLine::mark));
}

std::vector<DiffHunk> diffLines(const QByteArray& before, const QByteArray& after, int context)
{
    const std::vector<DiffLine> script = editScript(before, after);
    const int size = static_cast<int>(script.size());
    std::vector<bool> isShown(script.size());
    for (int at = 0; at < size; ++at) {
        if (script[at].mark != ' ')
            std::fill(isShown.begin() + std::max(0, at - context), isShown.begin() + std::min(size, at + context + 1),
                      true);
    }
    std::vector<DiffHunk> hunks;
    DiffHunk next;
    for (int at = 0; at < size; ++at) {
        if (isShown[at] && (at == 0 || !isShown[at - 1]))
            hunks.push_back(next);
        if (isShown[at])
            hunks.back().lines.push_back(script[at]);
        next.firstBefore += script[at].mark == '+' ? 0 : 1;
        next.firstAfter += script[at].mark == '-' ? 0 : 1;
    }
    return hunks;
}

QByteArray patchFor(const QString& path, const QByteArray& before, const QByteArray& after)
{
    if (before == after)
        return {};
    const QByteArray name = path.toUtf8() + (path.contains(u' ') ? "\t\n" : "\n");
    QByteArray patch = "--- a/" + name + "+++ b/" + name;
    for (const DiffHunk& hunk : diffLines(before, after)) {
        const auto range = [&](int first, char mark) -> QByteArray {
            return QByteArray::number(first) + ',' + QByteArray::number(hunk.count(' ') + hunk.count(mark));
        };
        patch += "@@ -" + range(hunk.firstBefore, '-') + " +" + range(hunk.firstAfter, '+') + " @@\n";
        for (const DiffLine& line : hunk.lines)
            patch += line.mark + line.bytes + (line.bytes.endsWith('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    return patch;
}

} // namespace signalbox
