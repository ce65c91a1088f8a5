#pragma once

#include "model/items/MachineModel.h"
#include "model/runners/Strip.h"

#include <QTreeView>

namespace signalbox {

/// A pool's machines, each with a strip of its jobs. Drag on a strip, or press + and -, to zoom; 0 shows the whole
/// period. Left and Right step through the current machine's jobs (with Shift, its failures), and Enter opens one.
/// S sorts by the next column.
class MachineTable : public QTreeView {
    Q_OBJECT

public:
    explicit MachineTable(QWidget* parent = nullptr);

    /// For the same pool it keeps zoom and scroll position.
    void showPool(const FleetPtr& fleet, PoolId pool, const QHash<QString, RegisteredRunner>& registered);
    /// Does not emit `machineChosen`.
    void setCurrentMachine(const QString& name);
    MachineModel& machines() const { return *m_model; }

    StripRange range() const { return m_range; }
    void setRange(StripRange range);
    /// Where a row's jobs are painted, in the viewport.
    QRectF stripRect(const QModelIndex& row) const;

Q_SIGNALS:
    void machineChosen(const QString& name);
    /// The keyboard has reached a job.
    void jobMarked(const QString& description);
    void jobOpened(signalbox::ExecutionId job);
    void menuRequested(const QPoint& globalPosition);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void paintStrip(QPainter& painter, const QModelIndex& row) const;
    void fitColumns();
    void markCurrent();
    void stepThroughJobs(int direction, bool failuresOnly);
    double shareAt(qreal x) const;
    std::optional<ExecutionId> jobAt(QPointF position) const;
    QString describe(ExecutionId job) const;

    MachineModel* m_model;
    QString m_poolName;
    QString m_currentName;
    StripRange m_range;
    /// Where a drag on the strips began, and where it is now.
    std::optional<std::pair<qreal, qreal>> m_drag;
    std::optional<ExecutionId> m_markedJob;
    bool m_isUpdating = false;
};

} // namespace signalbox
