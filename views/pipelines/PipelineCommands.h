#pragma once

#include "model/project/runs/RunActions.h"
#include "views/pipelines/PipelineLoader.h"

namespace signalbox {

/// What can be done with the workflow, run and job being shown: links, confirmed actions on GitHub, and
/// their entries in Go to anything.
class PipelineCommands : public QObject {
    Q_OBJECT

public:
    PipelineCommands(const Context& context, const Shown& shown, const PipelineLoader& loader, QWidget* screen);

    /// The id of the action that suits the run best now: cancel, re-run or dispatch. Empty if there is none.
    QString mainAction() const;

private:
    using RunActionMaker = std::function<RunAction(const BoundRun&, int latestAttempt, const ActionContext&)>;

    void addJobCommands();
    void addWorkflowCommands();
    void addRunCommand(const QString& id, const QString& text, const RunActionMaker& make);

    Shown::Selected selected() const { return m_shown.selected(m_context.selection.place()); }
    QString whyNoDispatch() const;
    QString whyNotListed() const;

    const Context m_context;
    const Shown& m_shown;
    const PipelineLoader& m_loader;
    QWidget* m_screen;
};

} // namespace signalbox
