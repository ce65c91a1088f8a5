#pragma once

#include "model/plan/WhatIf.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunList.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

namespace signalbox {

/// Makes Shown follow the selection, and fills in what a Place leaves open: the workflow, its latest run, the job.
class PipelineLoader : public QObject {
    Q_OBJECT

public:
    PipelineLoader(const Context& context, Shown& shown);

    /// Of the selected workflow; null if it is not listed.
    const WorkflowEntry* entry() const;
    /// The selected workflow's latest runs.
    const RunList& runs() const { return m_runs; }
    /// A run or job is selected, and has neither come nor failed.
    bool awaitsRun() const;
    /// Why the selected run or job cannot be had, or refreshed.
    std::optional<Failure> runFailure() const;

    /// Shows what an event would run, until it is unset or a run is selected.
    void setEvent(std::optional<Event> event);
    const std::optional<Event>& whatIfEvent() const { return m_event; }
    /// Empty until the event has been worked out.
    const std::vector<WorkflowOutlook>& outlooks() const { return m_outlooks; }

Q_SIGNALS:
    /// Something that these functions give may have changed.
    void changed();

private:
    void update();
    void chooseWorkflow();
    void chooseRun();
    void show();
    void completeJob();
    void lookUpJob(JobId job);
    void planEvent();

    const Context m_context;
    Shown& m_shown;
    RunList m_runs;
    /// The run that was taken for the latest from stored data, and gives way to a later one that GitHub then lists.
    std::optional<RunId> m_presumedLatest;
    bool m_isUpdating = false;
    bool m_isStale = false;

    std::optional<JobId> m_lookedUpJob;
    std::optional<Failure> m_lookUpFailure;
    Task m_lookUp;

    std::optional<Event> m_event;
    std::vector<WorkflowPtr> m_eventFiles;
    std::vector<WorkflowOutlook> m_outlooks;
    Task m_planning;
};

} // namespace signalbox
