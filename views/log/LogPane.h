#pragma once

#include "model/project/runs/JobLogs.h"
#include "views/log/LogReader.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

#include <QTimer>

namespace signalbox {

class RunFailures;

/// The log of the selected job: its steps while it runs, then its lines, or its annotations if it has none.
class LogPane : public LogReader {
    Q_OBJECT

public:
    LogPane(const Context& context, Shown& shown);

private:
    /// Why there is no log, and what there is instead.
    struct Missing {
        Failure failure;
        std::vector<Annotation> annotations;
    };
    struct Loaded {
        std::optional<Missing> missing;
        std::optional<Cause> cause;
    };

    void follow();
    void load();
    void showSteps();
    void showMissing(const Missing& missing);
    QBoxLayout* showInstead(const QString& title, const QString& text);
    void toggleComparison();
    void showComparison(const Result<LastPassComparison>& comparison);
    void endComparison();

    const Context m_context;
    Shown& m_shown;
    std::optional<Job> m_job;
    RunFailures* m_failures;
    Banner* m_comparisonNotice;
    bool m_isComparing = false;
    int m_retriesLeft = 0;
    QTimer m_retry;
    Task m_loading;
    Task m_comparing;
};

} // namespace signalbox
