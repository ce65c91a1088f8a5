#include "model/run/Placement.h"

#include "model/base/Text.h"

#include <QSet>

namespace signalbox {
namespace {

struct Candidate {
    NameFit fit;
    /// The name first; labels and steps break its ties.
    std::tuple<int, int, int> merit;
};

/// 1 if they agree, -1 if they differ, 0 if it cannot be told.
int labelAgreement(const RunnerRequest& asked, const Job& row)
{
    if (!asked.known || asked.labels.isEmpty() || row.labels.isEmpty())
        return 0;
    return poolName(asked.labels) == poolName(row.labels) ? 1 : -1;
}

/// The share of the job's plainly named steps that the row lists, in hundredths; nothing if it cannot be told.
std::optional<int> stepAgreement(const JobDefinition& job, const Job& row)
{
    int named = 0;
    int found = 0;
    for (const StepDefinition& step : job.steps) {
        if (step.title.contains(u"${{"))
            continue;
        ++named;
        found += std::ranges::find(row.steps, step.title.trimmed(), &Step::name) != row.steps.end() ? 1 : 0;
    }
    // A job that died while it was being set up lists none of its own steps.
    constexpr std::size_t setUpSteps = 2;
    return named == 0 || row.steps.size() <= setUpSteps ? std::nullopt : std::optional(100 * found / named);
}

bool isOpenEnded(const Plan& plan, const NameFit& fit)
{
    const bool isClosedCall = !fit.unexpanded && !plan.nodes[fit.last().node].job->uses.isEmpty();
    const auto isUnknown = [&](const SegmentFit& segment) {
        return segment.level->hasUnknownMatrix() && !(fit.unexpanded && &segment == &fit.segments.back());
    };
    return isClosedCall || std::ranges::any_of(fit.segments, isUnknown);
}

class RowPlacer {
public:
    RowPlacer(const Plan& plan, const NameMatcher& matcher)
        : m_plan(plan)
        , m_matcher(matcher)
    {
    }

    /// Best first.
    std::vector<Candidate> candidatesFor(const Job& row) const
    {
        std::vector<Candidate> candidates;
        for (NameFit& fit : m_matcher.fitsOf(row)) {
            const std::optional<int> steps = stepAgreement(*m_plan.nodes[fit.last().node].job, row);
            const int labels = fit.unexpanded ? 0 : labelAgreement(m_matcher.instanceAt(fit.last()).runner, row);
            // A name that is all holes fits anything, so it needs other evidence not to be against it.
            const bool isVacuous = fit.last().name.size() == 1 && fit.last().name.front().isHole && !fit.unexpanded;
            if (isVacuous && (steps == 0 || labels < 0))
                continue;
            const int score = fit.score;
            candidates.push_back({std::move(fit), {score, labels, steps.value_or(0)}});
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
        return candidates;
    }

    /// The free places that share the best merit.
    std::vector<const NameFit*> bestFree(const std::vector<Candidate>& candidates) const
    {
        std::vector<const NameFit*> best;
        const Candidate* first = nullptr;
        for (const Candidate& candidate : candidates) {
            if (first && candidate.merit != first->merit)
                break;
            const auto isSame = [&](const NameFit* other) { return &other->last() == &candidate.fit.last(); };
            if (m_taken.contains(&candidate.fit.last()) || std::ranges::any_of(best, isSame))
                continue;
            first = first ? first : &candidate;
            best.push_back(&candidate.fit);
        }
        return best;
    }

    Placement take(const NameFit& fit)
    {
        if (!isOpenEnded(m_plan, fit))
            m_taken.insert(&fit.last());
        return {fit.unexpanded ? BoundRow::Fit::Unexpanded : BoundRow::Fit::Exact, fit};
    }

    /// Cells of one job that cannot be told apart still get a row each; which gets which is not claimed.
    Placement takeAmbiguous(const std::vector<const NameFit*>& tied)
    {
        const auto isOtherJob = [&](const NameFit* fit) { return fit->last().node != tied.front()->last().node; };
        if (std::ranges::any_of(tied, isOtherJob))
            return {BoundRow::Fit::Ambiguous};
        const auto free =
            std::ranges::find_if(tied, [&](const NameFit* fit) { return !m_taken.contains(&fit->last()); });
        if (free == tied.end())
            return {BoundRow::Fit::Ambiguous};

        Value::Members shared = tied.front()->last().mergedMatrix().members();
        for (const NameFit* fit : tied) {
            const Value values = fit->last().mergedMatrix();
            std::erase_if(shared, [&](const auto& member) { return values.at(member.first) != member.second; });
        }
        return {BoundRow::Fit::Ambiguous, take(**free).place, shared.empty() ? Value() : Value(shared)};
    }

private:
    const Plan& m_plan;
    const NameMatcher& m_matcher;
    QSet<const Level*> m_taken;
};

} // namespace

IdVector<RowId, Placement> placeRows(const Plan& plan, const NameMatcher& matcher,
                                     const IdVector<RowId, BoundRow>& rows)
{
    RowPlacer placer(plan, matcher);
    IdVector<RowId, Placement> placements(rows.size());
    IdVector<RowId, std::vector<Candidate>> candidates(rows.size());
    std::vector<RowId> open;
    for (const RowId id : rows.ids()) {
        if (rows[id].job.isOtherCheck())
            placements[id].fit = BoundRow::Fit::OtherCheck;
        else
            candidates[id] = placer.candidatesFor(rows[id].job);
        if (!candidates[id].empty())
            open.push_back(id);
    }
    std::ranges::stable_sort(open, std::greater(), [&](RowId id) { return candidates[id].front().merit; });

    // A row with one best place takes it, which may leave another row with only one.
    const auto settles = [&](RowId id) {
        const std::vector<const NameFit*> best = placer.bestFree(candidates[id]);
        if (best.size() == 1)
            placements[id] = placer.take(*best.front());
        return best.size() <= 1;
    };
    while (std::erase_if(open, settles) > 0) { }

    IdVector<RowId, std::vector<const NameFit*>> ties(rows.size());
    for (const RowId id : open)
        ties[id] = placer.bestFree(candidates[id]);
    for (const RowId id : open)
        placements[id] = placer.takeAmbiguous(ties[id]);
    return placements;
}

} // namespace signalbox
