#pragma once

#include "model/run/History.h"

#include <QWidget>

namespace signalbox {

/// A job's latest results, oldest first. A failure is a tall bar with a cross, so that colour is not all that tells.
class ResultStrip : public QWidget {
    Q_OBJECT

public:
    ResultStrip();

    /// Newest first.
    void setResults(const std::vector<PastJob>& results, Time now);

Q_SIGNALS:
    void opened(signalbox::PastJob job);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    qreal pitch() const { return qreal(width()) / WorkflowHistory::mostResults; }
    const PastJob* resultAt(qreal x) const;
    QString describe(const PastJob& job) const;

    std::vector<PastJob> m_results;
    Time m_now;
    int m_current = 0;
};

} // namespace signalbox
