#pragma once

#include "model/base/Task.h"
#include "model/project/runs/JobLogs.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

namespace signalbox {

class LogReader;

/// The failed jobs of the run being shown: grouped by cause, stepped through, and searched all at once.
class RunFailures : public QObject {
public:
    RunFailures(const Context& context, Shown& shown, LogReader& reader);

    /// Finds the causes, if the failed jobs are not those of the last time.
    void refresh();

private:
    std::vector<Job> failedJobs() const;
    void showSummary();
    void showGroups();
    void step(int direction);
    void searchAll();
    void open(const Job& job);

    const Context m_context;
    Shown& m_shown;
    LogReader& m_reader;
    Button* m_summary;
    std::vector<Job> m_grouped;
    std::vector<FailureGroup> m_groups;
    Task m_grouping;
    Task m_searching;
};

} // namespace signalbox
