#pragma once

#include "model/run/BoundRun.h"

#include <QObject>

namespace signalbox {

struct Place;

/// What the Pipelines screen is showing. Its tabs, the inspector and the log all draw from this one object.
class Shown : public QObject {
    Q_OBJECT

public:
    /// A Place's job, found in the plan and run being shown.
    struct Selected {
        std::optional<NodeId> node;
        std::optional<InstanceId> instance;
        const BoundRow* row = nullptr;
    };

    using QObject::QObject;

    /// Null while there is nothing to show. With a run, it is that run's plan.
    const PlanPtr& plan() const { return m_plan; }
    /// Null when the file is shown alone.
    const BoundRunPtr& run() const { return m_run; }
    /// The what-if event, which the plan's decisions then answer. Never set together with a run.
    const std::optional<Event>& whatIfEvent() const { return m_event; }
    const QString& filter() const { return m_filter; }
    bool colorsByPool() const { return m_colorsByPool; }

    void showPlan(PlanPtr plan, std::optional<Event> event = {});
    void showRun(BoundRunPtr run);
    void setFilter(const QString& filter);
    void setColorsByPool(bool colorsByPool);

    Selected selected(const Place& place) const;
    /// As GitHub lists it; for a matrix or call, its title. The job must have a node.
    QString nameOf(const Selected& job) const;
    /// Whether every word of the filter is in the instance's name, path, matrix values or runner.
    bool matchesFilter(InstanceId instance) const;
    /// The plan's pools, sorted. A pool's position here is its Colors::category.
    const QStringList& pools() const { return m_pools; }

Q_SIGNALS:
    /// A new plan or run, or a fresh state of the same run: then keep scroll and zoom.
    void changed();
    /// Each second while a run in progress is on screen, for times that count up.
    void ticked();
    void filterChanged();
    /// Enter in the filter box: go to the next match.
    void filterEntered();
    void colorsByPoolChanged();

private:
    void replace(PlanPtr plan, BoundRunPtr run, std::optional<Event> event);

    PlanPtr m_plan;
    BoundRunPtr m_run;
    std::optional<Event> m_event;
    QString m_filter;
    QStringList m_filterWords;
    QStringList m_pools;
    bool m_colorsByPool = false;
};

} // namespace signalbox
