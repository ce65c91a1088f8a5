#include "model/run/PlayedPlan.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

#include <QCollator>
#include <QSet>

#include <map>

namespace signalbox {
namespace {

using PlayedLevel = std::shared_ptr<const Level>;
using Rows = std::vector<RowId>;

/// The values of a matrix that was decided at run time, as far as a job's name gives them away.
struct ObservedValues {
    /// Under their real keys, and beyond doubt.
    Value certain;
    /// Also those that are guessed or go by their position: enough to place the job in a grid.
    Value all;

    void add(const QStringList& path, const QString& text, bool isCertain)
    {
        const QString key = path.join(u'.');
        all = mergedMembers(all, Value::Members{{key, text}});
        if (isCertain && path.size() == 1)
            certain = mergedMembers(certain, Value::Members{{key, text}});
    }

    void addList(const QString& text, const Value::Members& axes, bool isCertain)
    {
        const QStringList parts = text.split(u", "_s);
        const bool followsAxes = parts.size() == std::ssize(axes);
        for (qsizetype position = 0; position < parts.size(); ++position)
            add({followsAxes ? axes[position].first : u"value %1"_s.arg(position + 1)}, parts[position],
                isCertain && followsAxes);
    }
};

/// A hole that names `matrix` belongs to the nearest unknown matrix at or above it.
ObservedValues observe(const NameFit& fit, std::size_t depth)
{
    ObservedValues values;
    const Level& owner = *fit.segments[depth].level;
    std::optional<QString> list;
    for (std::size_t below = depth; below < fit.segments.size(); ++below) {
        const SegmentFit& segment = fit.segments[below];
        if (below > depth && segment.level->hasUnknownMatrix())
            break;
        for (const auto& [hole, text] : segment.fills) {
            if (hole == u"matrix" && below == depth)
                list = text;
            else if (hole.startsWith(u"matrix.") && !hole.contains(u' '))
                values.add(hole.split(u'.').sliced(1), text, !segment.fillsAreGuessed);
        }
    }
    // Values under their own keys come first, and so make the axes where they can.
    if (list)
        values.addList(*list, owner.expansion->axes, !fit.segments[depth].fillsAreGuessed);
    if (values.all.isNull())
        values.add({u"job"_s}, fit.segments[depth].text, false);
    return values;
}

class PlayedPlanBuilder {
public:
    PlayedPlanBuilder(BoundRun& bound, const Plan& written, const NameMatcher& matcher,
                      const IdVector<RowId, Placement>& placements)
        : m_bound(bound)
        , m_matcher(matcher)
        , m_placements(placements)
        , m_plan{written.workflow, written.nodes, written.roots, {}, {}, written.trigger, written.problems}
    {
        for (PlanNode& node : m_plan.nodes)
            node.instances.clear();
        m_plan.instances.reserve(written.instances.size());
    }

    Plan build()
    {
        Rows placed;
        Rows placeless;
        for (const RowId row : m_bound.rows.ids())
            (m_placements[row].place ? placed : placeless).push_back(row);
        playBelow({}, placed);
        addPlaceless(inNameOrder(placeless));
        return std::move(m_plan);
    }

private:
    /// Where the walk down the plan's levels stands.
    struct Above {
        const Level* written = nullptr;
        PlayedLevel played;
        std::size_t depth = 0;
        /// The matrix values that are beyond doubt.
        Value matrix;
        /// The row that stands for everything below.
        std::optional<RowId> cover;
    };

    /// The API lists jobs in no order, and an observed grid must not reshuffle as they arrive.
    Rows inNameOrder(Rows rows) const
    {
        if (rows.size() < 2)
            return rows;
        QCollator collator(QLocale::English);
        collator.setNumericMode(true);
        std::ranges::stable_sort(rows, collator, [&](RowId row) { return m_bound.rows[row].job.name; });
        return rows;
    }

    const NameFit& fitOf(RowId row) const { return *m_placements[row].place; }

    void playBelow(const Above& above, const Rows& rows)
    {
        std::unordered_map<const Level*, Rows> byLevel;
        std::unordered_map<NodeId, RowId> covers;
        QSet<NodeId> listed;
        for (const RowId row : rows) {
            const NameFit& fit = fitOf(row);
            const Level* level = fit.segments[above.depth].level;
            if (fit.unexpanded && level == &fit.last()) {
                covers.emplace(level->node, row);
                settle(row, level->node, above.matrix);
            } else {
                byLevel[level].push_back(row);
                listed.insert(level->node);
            }
        }
        for (const Level* level : m_matcher.childrenOf(above.written)) {
            Above here = above;
            if (covers.contains(level->node))
                here.cover = covers.at(level->node);
            // The rows below an open call are put in order further down, unless they decide its cells.
            const bool isOrderSeen = level->hasUnknownMatrix() || !m_plan.nodes[level->node].isOpenCall();
            const Rows own = isOrderSeen ? inNameOrder(byLevel[level]) : byLevel[level];
            // A presumed cell that the run left out never was; nor is a spare one that took no row.
            if (own.empty() && level->presumed && (listed.contains(level->node) || level->hasUnknownMatrix()))
                continue;
            if (level->hasUnknownMatrix() && !own.empty())
                playObserved(*level, here, own);
            else
                play(*level, *level, here, own, level->combination ? level->combination->values : Value());
        }
    }

    void playObserved(const Level& level, const Above& above, const Rows& rows)
    {
        const bool isCall = !m_plan.nodes[level.node].job->uses.isEmpty();
        m_plan.nodes[level.node].decidedBy.clear();
        std::vector<Rows> cells;
        for (const RowId row : rows) {
            const auto nameOf = [&](RowId each) { return fitOf(each).segments[above.depth].text; };
            if (cells.empty() || !isCall || nameOf(cells.back().front()) != nameOf(row))
                cells.emplace_back();
            cells.back().push_back(row);
        }
        for (const Rows& cell : cells) {
            const ObservedValues values = observe(fitOf(cell.front()), above.depth);
            Level observed = level;
            observed.combination = Combination{values.all};
            observed.origin = Grid::Kind::Observed;
            play(level, observed, above, cell, values.certain);
        }
    }

    void play(const Level& written, Level played, const Above& above, const Rows& rows, const Value& values)
    {
        played.parent = above.played;
        if (!rows.empty()) {
            played.name = {{fitOf(rows.front()).segments[above.depth].text}};
            played.presumed = false;
        }
        const Above here{&written, std::make_shared<const Level>(played), above.depth + 1,
                         mergedMembers(above.matrix, values), above.cover};
        if (m_plan.nodes[written.node].isOpenCall()) {
            playBelow(here, rows);
            return;
        }
        Instance instance = m_matcher.instanceAt(written);
        instance.level = here.played;
        if (rows.empty())
            add(instance, above.cover);
        for (const RowId row : rows) {
            // The jobs of a call that could not be opened become the cells of its card.
            if (const QString& remainder = fitOf(row).remainder; !remainder.isEmpty())
                instance.level = namedCell(played, remainder, displayText(played.name) + u" / "_s + remainder);
            settle(row, written.node, here.matrix);
            add(instance, row);
        }
    }

    static PlayedLevel namedCell(Level level, const QString& label, const QString& name)
    {
        const Value values = level.combination ? level.combination->values : Value();
        level.combination = Combination{mergedMembers(values, Value::Members{{u"job"_s, label}})};
        level.expansion = std::make_shared<const MatrixExpansion>();
        level.origin = Grid::Kind::Observed;
        level.name = {{name}};
        level.hasGeneratedName = false;
        return std::make_shared<const Level>(std::move(level));
    }

    void settle(RowId id, NodeId node, const Value& matrix)
    {
        BoundRow& row = m_bound.rows[id];
        row.node = node;
        row.matrix = row.fit == BoundRow::Fit::Ambiguous ? m_placements[id].sharedMatrix : matrix;
    }

    void add(Instance instance, std::optional<RowId> row)
    {
        if (row && m_bound.rows[*row].fit != BoundRow::Fit::Unexpanded) {
            const QStringList& labels = m_bound.rows[*row].job.labels;
            instance.presumed = false;
            if (!labels.isEmpty())
                instance.runner = {labels, instance.runner.group, true};
        }
        const InstanceId id = m_plan.addInstance(std::move(instance));
        m_bound.rowOfInstance.push_back(row);
        if (row)
            m_bound.rows[*row].instances.push_back(id);
    }

    /// Rows whose names begin alike share a card.
    void addPlaceless(const Rows& rows)
    {
        const QString otherChecks = u"Other checks"_s;
        std::map<QString, Rows> groups;
        for (const RowId id : rows) {
            const BoundRow& row = m_bound.rows[id];
            const QString stem = row.job.name.section(u" / "_s, 0, 0).section(u" ("_s, 0, 0);
            groups[row.fit == BoundRow::Fit::OtherCheck ? otherChecks : stem].push_back(id);
        }
        for (const auto& [stem, group] : groups) {
            const bool isAlone = group.size() == 1 && stem != otherChecks;
            const QString title = isAlone ? m_bound.rows[group.front()].job.name : stem;
            // No job id has a "?", so this path is free.
            const NodeId node =
                m_plan.nodes.add({u'?' + stem, title, stem == otherChecks ? Stage::Other : stageOfName(title)});
            m_plan.roots.push_back(node);
            for (const RowId row : group) {
                const QString& name = m_bound.rows[row].job.name;
                const Level level{.node = node, .name = {{name}}};
                const QString label = name.startsWith(stem) && name != stem ? name.sliced(stem.size()).trimmed() : name;
                add({.level = isAlone ? std::make_shared<const Level>(level) : namedCell(level, label, name)}, row);
            }
        }
    }

    BoundRun& m_bound;
    const NameMatcher& m_matcher;
    const IdVector<RowId, Placement>& m_placements;
    Plan m_plan;
};

} // namespace

Plan playPlan(BoundRun& bound, const Plan& written, const NameMatcher& matcher,
              const IdVector<RowId, Placement>& placements)
{
    return PlayedPlanBuilder(bound, written, matcher, placements).build();
}

} // namespace signalbox
