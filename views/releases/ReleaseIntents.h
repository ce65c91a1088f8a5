#pragma once

#include "model/project/live/LiveRelease.h"
#include "views/shell/Context.h"

namespace signalbox {

/// What the user can ask for from any part of the board. A cheap handle.
struct ReleaseIntents {
    Context context;
    LiveRelease& release;
    /// The parent of dialogs and menus.
    QWidget* page;

    /// Goes to its log, else its card, else its run, else its file.
    void open(const Finding& finding) const;
    void openWorkflow(const QString& path, std::optional<RunId> run) const;
    void showWorkflowMenu(const BoardWorkflow& workflow, const QPoint& globalPosition) const;
    /// A button that waives the findings, after asking for a note, or takes their waiver back.
    QWidget* waiverButton(const std::vector<Finding>& findings) const;
    void askToRerunFailed() const;
    void askForBranch() const;
};

} // namespace signalbox
