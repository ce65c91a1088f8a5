#pragma once

#include "model/plan/Plan.h"
#include "model/run/Run.h"

#include <unordered_map>

namespace signalbox {

/// One part of a row's name, and the level of the plan that it fits.
struct SegmentFit {
    const Level* level = nullptr;
    QString text;
    /// What the unknown parts of the level's name must be, by the path that each stands for.
    std::vector<std::pair<QString, QString>> fills;
    /// The text could be divided among the unknown parts in another way too, or is cut.
    bool fillsAreGuessed = false;
};

/// One reading of a row's name.
struct NameFit {
    /// From the top job down.
    std::vector<SegmentFit> segments;
    /// The row stands for all of the last segment's matrix or call.
    bool unexpanded = false;
    /// For a call that could not be opened: the rest of the name.
    QString remainder;
    /// Grows with the characters that the file itself explains.
    int score = 0;

    const Level& last() const { return *segments.back().level; }
};

/// The levels of a plan as a tree, and the names that GitHub may list for them. A name can hold " / " itself, so it is
/// never split: each level is tried against each prefix.
class NameMatcher {
public:
    explicit NameMatcher(const Plan& plan);

    std::vector<NameFit> fitsOf(const Job& row) const;

    /// The levels directly below a call's, or the top ones for null; in the plan's order.
    const std::vector<const Level*>& childrenOf(const Level* level) const;
    /// For a level without children.
    const Instance& instanceAt(const Level& level) const { return *m_instances.at(&level); }

private:
    struct Siblings {
        std::vector<const Level*> levels;
        /// Each spelling of the names that are known, with its score.
        QMultiHash<QString, std::pair<const Level*, int>> byName;
        /// Those whose name has unknown parts.
        std::vector<const Level*> patterned;
        /// The first level of each job.
        std::vector<const Level*> firsts;
        /// Positions in `firsts`: by the names that the job may be listed under if it never starts, and of those jobs
        /// whose name has unknown parts then.
        QMultiHash<QString, std::size_t> firstsByName;
        std::vector<std::size_t> patternedFirsts;

        void addFirst(const Level* level);
    };

    void enter(const Level* level);
    void descend(const Job& row, const Level* parent, QStringView rest, const NameFit& above,
                 std::vector<NameFit>& fits) const;
    void addUnexpanded(const Job& row, const Siblings& siblings, const QString& name, const NameFit& above,
                       std::vector<NameFit>& fits) const;
    static std::vector<std::pair<SegmentFit, int>> segmentFits(const Siblings& siblings, QStringView text);

    const Plan& m_plan;
    std::unordered_map<const Level*, Siblings> m_below;
    std::unordered_map<const Level*, const Instance*> m_instances;
};

} // namespace signalbox
