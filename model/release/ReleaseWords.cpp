#include "model/release/ReleaseWords.h"

#include "model/base/Markdown.h"
#include "model/base/Text.h"

namespace signalbox {

namespace {

QString joinedFacts(QStringList facts)
{
    facts.removeAll(QString());
    return facts.join(u" · ");
}

QString previousName(const ReleaseBoard& board)
{
    return board.previous ? board.previous->nameBeside(board.candidate) : QString();
}

using Linker = std::function<QString(const QString& text, const QString& url)>;

QString linkedTable(const ReleaseBoard& board, const Linker& link)
{
    QList<QStringList> rows = workflowsTable(board);
    for (qsizetype row = 0; row < rows.size(); ++row) {
        for (qsizetype column = 0; column < rows[row].size(); ++column)
            rows[row][column] =
                link(rows[row][column], row > 0 && column == 0 ? board.workflows[row - 1].url : QString());
    }
    return markdownTable(rows);
}

QString separatorOf(const Finding& finding, const QString& words)
{
    return finding.title().isEmpty() || words.isEmpty() ? QString() : u": "_s;
}

QString bullet(const Finding& finding, const QString& words, const Linker& link)
{
    return u"- "_s + link(finding.title(), finding.url) + separatorOf(finding, words) + markdownText(words);
}

} // namespace

QString verdictSummary(const ReleaseBoard& board)
{
    if (board.verdict == ReleaseVerdict::Blocked)
        return u"blocked by %1"_s.arg(countingOf(board.blockers));
    if (board.verdict == ReleaseVerdict::Incomplete)
        return u"incomplete, %1 missing"_s.arg(countingOf(board.missing));
    const auto exempt = std::ssize(board.blockers) + std::ssize(board.missing);
    if (board.verdict == ReleaseVerdict::Ready && exempt > 0)
        return u"ready, with %1"_s.arg(counted(exempt, u"exception"_s));
    return releaseVerdictName(board.verdict);
}

QString boardFacts(const ReleaseBoard& board)
{
    QStringList facts{board.candidate.sha.left(7)};
    if (board.commitCount)
        facts << counted(*board.commitCount, u"commit"_s) + u" since "_s + previousName(board);
    if (const int running = board.runningCount()) {
        facts << counted(running, u"workflow"_s) + u" running"_s
                + (board.timeLeft ? u", "_s + board.timeLeft->describe() : QString());
    }
    if (board.isFromStore)
        facts << u"as stored, not checked with GitHub"_s;
    return joinedFacts(facts);
}

QString sinceText(const Blocker& blocker, const ReleaseCandidate& candidate)
{
    return (blocker.since == candidate ? u"new in "_s : u"failing since "_s) + blocker.since.nameBeside(candidate);
}

QString blameText(const Blocker& blocker)
{
    if (blocker.isOnSuspectRunner)
        return u"suspect runner "_s + blocker.runnerName;
    if (!blocker.cause)
        return blocker.status == Status::Cancelled ? statusName(blocker.status) : QString();
    const CauseClass kind = blocker.cause->causeClass;
    if (kind == CauseClass::Test || kind == CauseClass::Build)
        return u"code"_s;
    return kind == CauseClass::Other ? QString() : causeClassName(kind);
}

QString holdsBackText(const QStringList& jobs)
{
    return jobs.isEmpty() ? QString()
                          : u"holds back "_s + (jobs.size() == 1 ? jobs.first() : counted(jobs.size(), u"job"_s));
}

QString exemptionText(const Finding& finding)
{
    return finding.waiver ? u"waived: "_s + *finding.waiver : finding.isAdvisory ? u"advisory"_s : QString();
}

QString stageCountText(const StageCount& count)
{
    return count.total == 0 ? u"–"_s : u"%1/%2"_s.arg(count.passed).arg(count.total);
}

QString artifactsText(const BoardWorkflow& workflow)
{
    if (workflow.artifactCount == 0)
        return u"–"_s;
    return joinedFacts({formatCount(workflow.artifactCount), formatBytes(workflow.artifactBytes)});
}

QString workflowLabel(const BoardWorkflow& workflow)
{
    return workflow.title + (workflow.isAdvisory ? u" (advisory)"_s : QString())
        + (workflow.isPresumed ? u" (presumed)"_s : QString());
}

QString blockerFacts(const Blocker& blocker, const ReleaseBoard& board)
{
    return joinedFacts({blocker.detail, sinceText(blocker, board.candidate), blameText(blocker),
                        holdsBackText(blocker.holdsBack), exemptionText(blocker)});
}

QString findingFacts(const Finding& finding)
{
    return joinedFacts({finding.detail, exemptionText(finding)});
}

QString labelled(const Finding& finding, const QString& words)
{
    return finding.title() + separatorOf(finding, words) + words;
}

QList<QStringList> workflowsTable(const ReleaseBoard& board)
{
    QStringList head{u"Workflow"_s};
    for (const ReleaseCandidate& column : board.columns)
        head << column.nameBeside(board.candidate);
    QList<QStringList> rows{head + QStringList{u"Build"_s, u"Test"_s, u"Upload"_s, u"Artifacts"_s}};
    for (const BoardWorkflow& workflow : board.workflows) {
        QStringList row{workflowLabel(workflow)};
        for (const WorkflowOutcome& outcome : workflow.outcomes)
            row << outcomeName(outcome.state);
        for (const StageCount& count : workflow.progress)
            row << stageCountText(count);
        row << artifactsText(workflow);
        rows << row;
    }
    return rows;
}

std::vector<BoardSection> boardSections(const ReleaseBoard& board)
{
    return {
        {u"Never ran"_s, &ReleaseBoard::missing},
        {u"Not known"_s, &ReleaseBoard::doubts},
        {u"Other runs on this commit"_s, &ReleaseBoard::offers},
        {u"Approvals"_s, &ReleaseBoard::approvals},
        {u"Fixed since "_s + previousName(board), &ReleaseBoard::fixed},
        {u"Passed only on re-run"_s, &ReleaseBoard::passedOnRerun},
        {u"Worth a look"_s, &ReleaseBoard::notes},
    };
}

QString commitsTitle(const ReleaseBoard& board)
{
    return u"Commits since "_s + previousName(board);
}

QString releaseMarkdown(const ReleaseBoard& board, const std::function<bool(const QString&)>& mayLink)
{
    const Linker link = [&](const QString& text, const QString& url) {
        return markdownLink(text, mayLink(url) ? url : QString());
    };
    QStringList lines{u"## %1: %2"_s.arg(markdownText(board.candidate.name), verdictSummary(board)),
                      {},
                      markdownText(boardFacts(board))};
    const auto addHeading = [&](const QString& title) {
        lines << QString() << u"### "_s + markdownText(title) << QString();
    };
    if (!board.workflows.empty())
        lines << QString() << linkedTable(board, link);
    if (!board.blockers.empty())
        addHeading(u"Blockers"_s);
    for (const std::vector<Blocker>& group : board.blockersByCause()) {
        const std::optional<Cause>& cause = group.front().cause;
        if (cause)
            lines << u"- "_s + markdownCode(cause->text) + (cause->presumed ? u" (presumed)"_s : QString());
        for (const Blocker& blocker : group)
            lines << (cause ? u"  "_s : QString()) + bullet(blocker, blockerFacts(blocker, board), link);
    }
    for (const BoardSection& section : boardSections(board)) {
        if (!(board.*section.findings).empty())
            addHeading(section.title);
        for (const Finding& finding : board.*section.findings)
            lines << bullet(finding, findingFacts(finding), link);
    }
    if (!board.commits.empty())
        addHeading(commitsTitle(board));
    for (const Commit& commit : board.commits)
        lines << u"- %1 %2"_s.arg(link(commit.sha.left(7), commit.url),
                                  markdownText(commit.message.section(u'\n', 0, 0)));
    return lines.join(u'\n') + u'\n';
}

} // namespace signalbox
