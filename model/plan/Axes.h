#pragma once

#include "model/plan/Grid.h"

namespace signalbox {

/// One property of a set of jobs, with a value per job: a possible axis.
class Feature {
public:
    Feature(QString name, const Value::Items& values);

    const QString& name() const { return m_name; }
    /// Distinct, in order of first appearance.
    const Value::Items& values() const { return m_values; }
    /// Per job, the position of its value. Two features vary together exactly if these are equal.
    const std::vector<int>& codes() const { return m_codes; }
    int size() const { return static_cast<int>(m_values.size()); }
    /// Some job lacks it.
    bool hasGaps() const;
    double meanLength() const;

    GridAxis toAxis() const;

private:
    QString m_name;
    Value::Items m_values;
    std::vector<int> m_codes;
};

using Features = std::vector<const Feature*>;

/// Whether no two jobs agree in all of the features.
bool tellsApart(const Features& features, std::size_t jobCount);

/// Of features that vary together, keeps the first; and drops those that do not vary.
Features withoutRedundant(const Features& features);

/// The two to four features, `required` among them, that tell the jobs apart in the fullest grid. Earlier candidates
/// win ties. Empty if no grid is at least `leastDensity` full.
Features densestAxes(const Features& required, const Features& candidates, std::size_t jobCount, double leastDensity);

/// Sets the grid's axes and each cell's position.
void layOut(Grid& grid, const Features& axes);

} // namespace signalbox
