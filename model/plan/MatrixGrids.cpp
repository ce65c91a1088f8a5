#include "model/base/Text.h"
#include "model/plan/Axes.h"
#include "model/plan/Grids.h"

#include <deque>
#include <map>
#include <numeric>
#include <set>

namespace signalbox {
namespace {

/// A caller's value that an inner key of the same name replaces may be all that tells two cells apart.
Value valuesWithShadowed(const Level& level)
{
    Value values = level.mergedMatrix();
    for (const Level* outer = level.parent.get(); outer; outer = outer->parent.get()) {
        const Value own = outer->combination ? outer->combination->values : Value();
        for (const auto& [key, value] : own.members()) {
            if (values.at(key) != value)
                values = mergedMembers(values, Value::Members{{u"caller's "_s + key, value}});
        }
    }
    return values;
}

/// Lays out the cells of one job: its own matrix, times those of the calls above it.
class MatrixGridBuilder {
public:
    MatrixGridBuilder(const Plan& plan, NodeId node)
    {
        m_grid.title = plan.nodes[node].title;
        m_grid.nodes = {node};
        for (const InstanceId instance : plan.nodes[node].instances) {
            const Level* level = plan.instances[instance].level.get();
            while (level->node != node)
                level = level->parent.get();
            if (m_levels.empty() || m_levels.back() != level) {
                m_levels.push_back(level);
                m_grid.cells.push_back({.node = node});
            }
            m_grid.cells.back().instances.push_back(instance);
        }
    }

    std::optional<Grid> build()
    {
        const auto hasMatrix = [](const Level* level) { return level->combination.has_value(); };
        m_grid.inherited = std::ranges::none_of(m_levels, hasMatrix);
        if (m_grid.inherited && m_levels.size() < 2)
            return std::nullopt;
        describe();
        for (const Level* level : m_levels)
            m_values.push_back(valuesWithShadowed(*level));
        addExcludedCells();
        collectFeatures();
        const Features axes = chooseAxes();
        layOut(m_grid, axes);
        restoreWrittenOrder();
        for (std::size_t cell = 0; cell < m_levels.size(); ++cell) {
            const auto isExtra = [&](const auto& member) {
                return std::ranges::find(axes, member.first, &Feature::name) == axes.end();
            };
            std::ranges::copy_if(m_values[cell].members(), std::back_inserter(m_grid.cells[cell].extras), isExtra);
        }
        return std::move(m_grid);
    }

private:
    /// Takes the kind from the innermost matrix, and the declared axes from all, outermost first.
    void describe()
    {
        bool isInnermost = true;
        for (const Level* level = m_levels.front(); level; level = level->parent.get()) {
            if (!level->combination)
                continue;
            if (std::exchange(isInnermost, false))
                m_grid.kind = level->origin;
            m_grid.presumed |= level->presumed;
            for (const auto& axis : level->expansion->axes | std::views::reverse) {
                if (!Value(m_declared).find(axis.first) && level->combination->values.find(axis.first))
                    m_declared.insert(m_declared.begin(), axis);
            }
        }
        for (std::size_t cell = 0; cell < m_levels.size(); ++cell) {
            const Level& level = *m_levels[cell];
            m_grid.kind = level.origin == Grid::Kind::Observed ? level.origin : m_grid.kind;
            if (level.combination && level.combination->includeEntry && !level.expansion->axes.empty())
                m_grid.cells[cell].mark = GridCell::Mark::Added;
        }
    }

    void addExcludedCells()
    {
        const Level& first = *m_levels.front();
        if (!first.expansion || first.expansion != m_levels.back()->expansion
            || first.expansion->excluded.size() >= MatrixExpansion::mostExcludedKept)
            return;
        const Value outer = first.parent ? first.parent->mergedMatrix() : Value();
        const auto placeOf = [&](const Value& values) {
            QStringList labels;
            for (const auto& [axis, choices] : first.expansion->axes)
                labels << values.at(axis).toLabel();
            return labels;
        };
        // `include` may have brought an excluded combination back.
        std::set<QStringList> taken;
        std::ranges::transform(m_values, std::inserter(taken, taken.end()), placeOf);
        for (const Value& excluded : first.expansion->excluded) {
            if (taken.insert(placeOf(excluded)).second) {
                m_values.push_back(mergedMembers(outer, excluded));
                m_grid.cells.push_back({.mark = GridCell::Mark::Excluded, .node = first.node});
            }
        }
    }

    void collectFeatures()
    {
        Value keys = m_declared;
        for (const Value& values : m_values) {
            if (std::ranges::any_of(values.members(), [&](const auto& member) { return !keys.find(member.first); }))
                keys = mergedMembers(keys, values);
        }
        for (const auto& [key, example] : keys.members()) {
            Value::Items column;
            for (const Value& values : m_values)
                column.push_back(values.at(key));
            m_features.emplace_back(key, column);
        }
    }

    Features chooseAxes()
    {
        const std::size_t count = m_values.size();
        Features declared;
        Features others;
        for (const Feature& feature : m_features)
            (declared.size() < m_declared.size() ? declared : others).push_back(&feature);
        if (!declared.empty() && tellsApart(declared, count))
            return declared;

        // Of keys that vary together, a short one makes the best header.
        static constexpr double longHeader = 16;
        const auto awkwardness = [](const Feature* feature) {
            return std::pair(feature->hasGaps(), std::max(feature->meanLength(), longHeader));
        };
        Features ranked = others;
        std::ranges::stable_sort(ranked, {}, awkwardness);
        ranked = withoutRedundant(ranked);
        const auto lone = std::ranges::find(ranked, static_cast<int>(count), &Feature::size);
        const bool canBeTable = declared.empty() && lone != ranked.end();
        const double leastDensity = canBeTable ? (count < 4 ? 1 : 0.6) : declared.empty() ? 0.25 : 0.1;
        if (Features axes = densestAxes(declared, ranked, count, leastDensity); !axes.empty()) {
            std::ranges::sort(axes, {}, [&](const Feature* axis) {
                return std::ranges::find(m_features, axis->name(), &Feature::name);
            });
            return axes;
        }
        if (count == 1 && !others.empty())
            return {others.front()};
        if (canBeTable) {
            const auto named = std::ranges::find(others, u"name"_s, &Feature::name);
            return {named != others.end() && (*named)->size() == (*lone)->size() ? *named : *lone};
        }
        return declared.empty() ? Features{&rowNames()} : withOrdinals(declared);
    }

    /// Cells that agree on all declared axes are numbered along one more.
    Features withOrdinals(Features axes)
    {
        std::map<std::vector<int>, int> seen;
        Value::Items ordinals;
        for (std::size_t cell = 0; cell < m_values.size(); ++cell) {
            std::vector<int> position;
            for (const Feature* axis : axes)
                position.push_back(axis->codes()[cell]);
            ordinals.emplace_back(u"#%1"_s.arg(++seen[position]));
        }
        axes.push_back(&m_features.emplace_back(u"entry"_s, ordinals));
        return axes;
    }

    /// With no axis at all, a row goes by the values that set it apart.
    const Feature& rowNames()
    {
        Features varying;
        for (const Feature& feature : m_features)
            varying.push_back(&feature);
        varying = withoutRedundant(varying);
        while (varying.size() > 1 && tellsApart({varying.begin(), varying.end() - 1}, m_values.size()))
            varying.pop_back();

        Value::Items names;
        QHash<QString, int> seen;
        for (std::size_t cell = 0; cell < m_values.size(); ++cell) {
            Value::Items parts;
            for (const Feature* feature : varying)
                parts.push_back(feature->values()[feature->codes()[cell]]);
            const QString name = varying.empty() ? m_levels[cell]->fullName() : Value(parts).toLabel();
            const int repeat = ++seen[name];
            names.emplace_back(repeat == 1 ? name : u"%1 #%2"_s.arg(name, QString::number(repeat)));
        }
        return m_features.emplace_back(u"entry"_s, names);
    }

    /// An excluded first cell would otherwise move its values to the end.
    void restoreWrittenOrder()
    {
        for (std::size_t index = 0; index < m_declared.size(); ++index) {
            GridAxis& axis = m_grid.axes[index];
            const Value::Items& written = m_declared[index].second.items();
            std::vector<int> order(axis.values.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, {},
                                     [&](int value) { return std::ranges::find(written, axis.values[value]); });
            const GridAxis before = axis;
            for (std::size_t place = 0; place < order.size(); ++place) {
                axis.values[place] = before.values[order[place]];
                axis.labels[static_cast<qsizetype>(place)] = before.labels[order[place]];
            }
            for (GridCell& cell : m_grid.cells)
                cell.position[index] = static_cast<int>(std::ranges::find(order, cell.position[index]) - order.begin());
        }
    }

    Grid m_grid;
    /// One per cell that is not excluded; those come last.
    std::vector<const Level*> m_levels;
    Value::Items m_values;
    Value::Members m_declared;
    std::deque<Feature> m_features;
};

} // namespace

void buildGrids(Plan& plan)
{
    int nextFamily = 0;
    const auto addInferred = [&](const std::vector<NodeId>& siblings) {
        for (Grid& grid : inferGrids(plan, siblings, nextFamily))
            plan.grids.add(std::move(grid));
    };
    plan.grids.clear();
    addInferred(plan.roots);
    for (const NodeId id : plan.nodes.ids()) {
        std::optional<Grid> grid = MatrixGridBuilder(plan, id).build();
        plan.nodes[id].grid = grid ? std::optional(plan.grids.add(std::move(*grid))) : std::nullopt;
        addInferred(plan.nodes[id].children);
    }
}

} // namespace signalbox
