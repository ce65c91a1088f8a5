#pragma once

#include "model/run/Progress.h"

namespace signalbox {

class Selection;
class Shown;
struct Place;

/// What sets jobs apart on screen: selection, lane, filter and pool. A snapshot, so it stays true to its own plan while
/// the next one is being laid out.
class JobMarks {
public:
    JobMarks() = default;
    JobMarks(const Shown& shown, const Place& place, Time now);

    const Plan& plan() const { return *m_plan; }
    /// Null without a run.
    const BoundRun* run() const { return m_run.get(); }
    std::optional<NodeId> selectedNode() const { return m_node; }

    Progress progress(std::span<const InstanceId> instances) const
    {
        return progressOf(*m_plan, run(), instances, m_now);
    }
    bool holdsSelection(std::span<const InstanceId> instances) const;
    bool isSelected(const GridCell& cell, const Grid& grid) const;
    /// It has the selected cell's position, in a grid of the same family.
    bool isInLane(const GridCell& cell, const Grid& grid) const;
    bool passesFilter(std::span<const InstanceId> instances) const;
    /// The Colors::category of the first one's pool, if it asks for any.
    std::optional<int> poolOf(std::span<const InstanceId> instances) const;
    bool colorsByPool() const { return m_colorsByPool; }
    /// Under a what-if event, it cannot be told whether they run.
    bool isUndecided(std::span<const InstanceId> instances) const;

    /// For a tooltip or a screen reader: the job's name, state, runner and reason.
    QString describe(const QString& title, std::span<const InstanceId> instances) const;
    QString describe(const GridCell& cell, const Grid& grid) const;

    /// Selects the most telling of the instances; with `opens`, its log too.
    void choose(Selection& selection, std::span<const InstanceId> instances, bool opens) const;

private:
    PlanPtr m_plan;
    BoundRunPtr m_run;
    Time m_now;
    std::optional<NodeId> m_node;
    std::optional<InstanceId> m_instance;
    std::optional<int> m_laneFamily;
    std::vector<int> m_lanePosition;
    /// Empty without a filter.
    IdVector<InstanceId, bool> m_matches;
    QStringList m_pools;
    bool m_colorsByPool = false;
};

} // namespace signalbox
