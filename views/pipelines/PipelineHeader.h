#pragma once

#include "views/pipelines/PipelineLoader.h"
#include "views/widgets/PageHeader.h"

namespace signalbox {

/// Names the workflow and run being shown, says how far the run has come, and picks another run or attempt.
class PipelineHeader : public PageHeader {
    Q_OBJECT

public:
    PipelineHeader(const Context& context, const Shown& shown, const PipelineLoader& loader);

    void refresh();

private:
    QString summary() const;
    QString whyNoRuns() const;
    void pickRun();
    void pickAttempt();

    const Context m_context;
    const Shown& m_shown;
    const PipelineLoader& m_loader;
    Pill* m_branch;
    Button* m_run;
    Button* m_attempt;
    Pill* m_generated;
};

} // namespace signalbox
