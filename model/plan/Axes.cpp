#include "model/plan/Axes.h"

#include "model/base/Text.h"

#include <QHash>

#include <algorithm>
#include <numeric>

namespace signalbox {
namespace {

bool areDistinct(QStringList labels)
{
    return !labels.contains(QString()) && labels.removeDuplicates() == 0;
}

/// An object goes by its `name`, or else by the first member that tells it from the others.
QStringList labelsFor(const Value::Items& values)
{
    const auto labelled = [&](const auto& labelOf) {
        QStringList labels;
        for (const Value& value : values)
            labels << (value.toLabel().isEmpty() ? u"–"_s : labelOf(value).simplified());
        return labels;
    };
    QStringList keys{u"name"_s};
    for (const auto& [key, member] : values.front().members())
        keys << key;
    for (const QString& key : std::as_const(keys)) {
        QStringList labels =
            labelled([&](const Value& value) { return value.isObject() ? value.at(key).toLabel() : value.toLabel(); });
        if (areDistinct(labels))
            return labels;
    }
    return labelled([](const Value& value) { return value.toLabel(); });
}

class DensestSearch {
public:
    DensestSearch(const Features& candidates, std::size_t jobCount, double leastDensity)
        : m_candidates(candidates)
        , m_jobCount(jobCount)
        , m_bestCost(static_cast<double>(jobCount) / leastDensity)
    {
    }

    void extend(Features& chosen, std::size_t from, double cost, int room)
    {
        if (chosen.size() >= 2 && cost >= static_cast<double>(m_jobCount) && tellsApart(chosen, m_jobCount)) {
            m_best = chosen;
            m_bestCost = cost * (1 - std::numeric_limits<float>::epsilon());
            return;
        }
        // A feature that some jobs lack is a poorer axis, and so is each further one.
        constexpr double gapPenalty = 1.3;
        constexpr double axisPenalty = 1.05;
        constexpr std::size_t mostCandidates = 14;
        for (std::size_t next = from; room > 0 && next < std::min(m_candidates.size(), mostCandidates); ++next) {
            const Feature& feature = *m_candidates[next];
            const double extended =
                cost * feature.size() * (feature.hasGaps() ? gapPenalty : 1) * (chosen.size() >= 2 ? axisPenalty : 1);
            if (extended > m_bestCost || feature.size() == static_cast<int>(m_jobCount))
                continue;
            chosen.push_back(&feature);
            extend(chosen, next + 1, extended, room - 1);
            chosen.pop_back();
        }
    }

    const Features& best() const { return m_best; }

private:
    const Features& m_candidates;
    std::size_t m_jobCount;
    double m_bestCost;
    Features m_best;
};

} // namespace

Feature::Feature(QString name, const Value::Items& values)
    : m_name(std::move(name))
{
    QHash<QString, int> known;
    for (const Value& value : values) {
        const QString label = value.toLabel();
        const int code = known.value(label, size());
        if (code == size()) {
            known.insert(label, code);
            m_values.push_back(value);
        }
        m_codes.push_back(code);
    }
}

bool Feature::hasGaps() const
{
    return std::ranges::any_of(m_values, &Value::isNull);
}

double Feature::meanLength() const
{
    const auto addLength = [](double sum, const Value& value) {
        return sum + static_cast<double>(value.toLabel().size());
    };
    return std::accumulate(m_values.begin(), m_values.end(), 0.0, addLength) / size();
}

GridAxis Feature::toAxis() const
{
    return {m_name, m_values, labelsFor(m_values)};
}

bool tellsApart(const Features& features, std::size_t jobCount)
{
    std::vector<std::vector<int>> positions(jobCount);
    for (const Feature* feature : features) {
        for (std::size_t job = 0; job < jobCount; ++job)
            positions[job].push_back(feature->codes()[job]);
    }
    std::ranges::sort(positions);
    return std::ranges::adjacent_find(positions) == positions.end();
}

Features withoutRedundant(const Features& features)
{
    Features kept;
    for (const Feature* feature : features) {
        if (feature->size() > 1 && std::ranges::find(kept, feature->codes(), &Feature::codes) == kept.end())
            kept.push_back(feature);
    }
    return kept;
}

Features densestAxes(const Features& required, const Features& candidates, std::size_t jobCount, double leastDensity)
{
    constexpr int mostAdded = 4;
    double cost = 1;
    for (const Feature* feature : required)
        cost *= feature->size();
    DensestSearch search(candidates, jobCount, leastDensity);
    Features chosen = required;
    search.extend(chosen, 0, cost, mostAdded);
    return search.best();
}

void layOut(Grid& grid, const Features& axes)
{
    for (const Feature* feature : axes) {
        grid.axes.push_back(feature->toAxis());
        for (std::size_t cell = 0; cell < grid.cells.size(); ++cell)
            grid.cells[cell].position.push_back(feature->codes()[cell]);
    }
}

} // namespace signalbox
