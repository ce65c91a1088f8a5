#pragma once

#include "model/release/ReleaseBoard.h"

namespace signalbox {

// A board in words, the same for the window, the terminal and the report.

/// "blocked by 2", "1 missing", "ready".
QString verdictSummary(const ReleaseBoard& board);
/// "9f2c1ab · 14 commits since rc2 · 1 workflow running, done in about 24 min".
QString boardFacts(const ReleaseBoard& board);
/// "new in rc3" or "failing since rc1".
QString sinceText(const Blocker& blocker, const ReleaseCandidate& candidate);
/// "suspect runner gpu-07", "code", "infrastructure", "timeout", "cancelled", or empty.
QString blameText(const Blocker& blocker);
/// "holds back publish-wheels", or empty.
QString holdsBackText(const QStringList& jobs);
/// "waived: the note", "advisory", or empty.
QString exemptionText(const Finding& finding);
/// "15/16", or a dash.
QString stageCountText(const StageCount& count);
/// "15 · 9.1 GB", or a dash.
QString artifactsText(const BoardWorkflow& workflow);
/// Its title, and whether it is advisory or presumed.
QString workflowLabel(const BoardWorkflow& workflow);

/// One of the board's lists below the blockers.
struct BoardSection {
    QString title;
    std::vector<Finding> ReleaseBoard::*findings;
};
/// The most pressing first. Some may be empty.
std::vector<BoardSection> boardSections(const ReleaseBoard& board);

/// "Commits since rc2".
QString commitsTitle(const ReleaseBoard& board);
/// "new in rc3 · code · holds back upload".
QString blockerFacts(const Blocker& blocker, const ReleaseBoard& board);
/// Its detail and its exemption.
QString findingFacts(const Finding& finding);
/// "title: words", or whichever of the two there is.
QString labelled(const Finding& finding, const QString& words);
/// A head, and a row for each workflow.
QList<QStringList> workflowsTable(const ReleaseBoard& board);

/// For a release's issue. Only addresses that `mayLink` accepts become links.
QString releaseMarkdown(const ReleaseBoard& board, const std::function<bool(const QString&)>& mayLink);

} // namespace signalbox
