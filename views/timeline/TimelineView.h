#pragma once

#include "model/run/Timeline.h"
#include "views/widgets/GroupedTable.h"

namespace signalbox {

/// A row for each job, with its bar: a thin part for waiting, a thick one for running, and its steps once they fit.
/// Rows are keyed by the job's id.
class TimelineView : public GroupedTable {
    Q_OBJECT

public:
    TimelineView();

    /// Keeps zoom and scroll position within one attempt of a run.
    void setTimeline(BoundRunPtr run, Timeline timeline);
    const TimeScale& scale() const { return m_scale; }
    /// Around the selected job, or else the middle.
    void zoomBy(double factor);
    void scrollToSecond(double second);

Q_SIGNALS:
    void scaleChanged();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const TimelineBar* barAt(const QModelIndex& index) const;
    double trackLeft() const;
    QRectF span(Time from, Time to, const QRectF& row, qreal height) const;
    void paintBar(QPainter& painter, const TimelineBar& bar, const QRectF& row) const;
    void paintSteps(QPainter& painter, const TimelineBar& bar, const QRectF& row) const;
    QString describe(const TimelineBar& bar, double x) const;
    void fitNames();
    void rescale();

    BoundRunPtr m_run;
    Timeline m_timeline;
    TimeScale m_scale;
};

} // namespace signalbox
