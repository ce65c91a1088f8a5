#include "model/run/NameMatcher.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

namespace signalbox {
namespace {

constexpr QStringView levelSeparator = u" / ";

/// A name known in full beats one with holes that explains as many characters.
int knownScore(QStringView text)
{
    return 4 * static_cast<int>(text.size()) + 3;
}

int patternScore(const PartialText& pattern)
{
    int score = 0;
    for (const TextPiece& piece : pattern)
        score += piece.isHole ? 0 : 4 * static_cast<int>(piece.text.size());
    return score;
}

bool looksCut(QStringView text)
{
    return shortenedJobName(text.toString() + u"more"_s).size() == text.size() && text.endsWith(u"...");
}

PartialText reversedPattern(PartialText pattern)
{
    std::ranges::reverse(pattern);
    for (TextPiece& piece : pattern)
        std::ranges::reverse(piece.text);
    return pattern;
}

/// Filling from the right gives the same as from the left exactly if there is one way to do it.
bool fillsOneWay(const PartialText& pattern, QString text, const QStringList& fills)
{
    std::ranges::reverse(text);
    const QStringList fromRight = fillHoles(reversedPattern(pattern), text).value_or(QStringList());
    return std::ranges::equal(fills, fromRight | std::views::reverse, {}, &QString::size, &QString::size);
}

/// Whether some text that the pattern can spell begins like this.
bool mayBegin(const PartialText& pattern, QStringView start)
{
    const TextPiece& first = pattern.front();
    return first.isHole || start.startsWith(first.text) || first.text.startsWith(start);
}

std::optional<SegmentFit> fitPattern(const Level& level, const QString& text)
{
    SegmentFit fit{&level, text};
    // GitHub trims a name: of a block's line break, and of the space beside a hole that is empty.
    for (const QString& spelling : {text, QString(text + u' '), QString(u' ' + text), QString(text + u'\n')}) {
        const std::optional<QStringList> fills = fillHoles(level.name, spelling);
        if (!fills)
            continue;
        for (const TextPiece& piece : level.name) {
            if (piece.isHole)
                fit.fills.emplace_back(piece.text, fills->at(std::ssize(fit.fills)));
        }
        fit.fillsAreGuessed = looksCut(text) || !fillsOneWay(level.name, spelling, *fills);
        return fit;
    }
    // Values that are all empty leave no parentheses.
    const bool isBare = level.hasGeneratedName && text == displayText(level.unexpandedName);
    const bool isCut = looksCut(text) && mayBegin(level.name, QStringView(text).chopped(3));
    return isBare || isCut ? std::optional(fit) : std::nullopt;
}

/// GitHub's rules for names are not all public, so the likely variants count too, for a little less.
QStringList likelyVariants(const Level& level, const QString& name)
{
    QStringList variants{shortenedJobName(name)};
    if (level.combination) {
        Combination whole = *level.combination;
        whole.namedCount = static_cast<int>(whole.values.members().size());
        const QString base = level.hasGeneratedName ? displayText(level.unexpandedName) : name;
        for (const Combination& combination : {*level.combination, whole})
            variants << shortenedJobName(matrixJobName(base, combination).toText());
    }
    variants.removeDuplicates();
    variants.removeAll(name);
    return variants;
}

bool neverStarted(const Job& row)
{
    return hasEnded(row.status()) && row.status() != Status::Passed && row.steps.empty() && row.runnerName.isEmpty();
}

} // namespace

NameMatcher::NameMatcher(const Plan& plan)
    : m_plan(plan)
{
    m_below[nullptr];
    for (const Instance& instance : plan.instances) {
        m_instances.emplace(instance.level.get(), &instance);
        enter(instance.level.get());
    }
}

void NameMatcher::Siblings::addFirst(const Level* level)
{
    const std::size_t position = firsts.size();
    firsts.push_back(level);
    if (hasHoles(level->unexpandedName)) {
        patternedFirsts.push_back(position);
        return;
    }
    const QString unexpanded = displayText(level->unexpandedName);
    firstsByName.insert(unexpanded, position);
    if (const QString evaluated = displayText(level->name).trimmed(); !level->expansion && evaluated != unexpanded)
        firstsByName.insert(evaluated, position);
}

void NameMatcher::enter(const Level* level)
{
    if (level->parent && !m_below.contains(level->parent.get()))
        enter(level->parent.get());
    Siblings& siblings = m_below[level->parent.get()];
    if (siblings.levels.empty() || siblings.levels.back()->node != level->node)
        siblings.addFirst(level);
    siblings.levels.push_back(level);
    if (hasHoles(level->name)) {
        siblings.patterned.push_back(level);
        return;
    }
    const QString name = displayText(level->name);
    siblings.byName.insert(name.simplified(), {level, knownScore(name.simplified())});
    for (const QString& variant : likelyVariants(*level, name))
        siblings.byName.insert(variant.simplified(), {level, knownScore(variant.simplified()) - 1});
}

const std::vector<const Level*>& NameMatcher::childrenOf(const Level* level) const
{
    static const std::vector<const Level*> none;
    const auto found = m_below.find(level);
    return found == m_below.end() ? none : found->second.levels;
}

std::vector<NameFit> NameMatcher::fitsOf(const Job& row) const
{
    std::vector<NameFit> fits;
    descend(row, nullptr, row.name, {}, fits);
    return fits;
}

std::vector<std::pair<SegmentFit, int>> NameMatcher::segmentFits(const Siblings& siblings, QStringView text)
{
    const QString segment = text.toString();
    std::vector<std::pair<SegmentFit, int>> fits;
    // A multi-hash gives the newest first.
    for (const auto& [level, score] : siblings.byName.values(segment.simplified()))
        fits.emplace(fits.begin(), SegmentFit{level, segment}, score);
    for (const Level* level : siblings.patterned) {
        if (std::optional<SegmentFit> fit = fitPattern(*level, segment))
            fits.emplace_back(std::move(*fit), std::min(patternScore(level->name), knownScore(segment) - 3));
    }
    return fits;
}

void NameMatcher::descend(const Job& row, const Level* parent, QStringView rest, const NameFit& above,
                          std::vector<NameFit>& fits) const
{
    // Names made of nothing but holes and separators could be read in countless ways.
    constexpr std::size_t mostReadings = 2000;
    const Siblings& siblings = m_below.at(parent);
    if (neverStarted(row))
        addUnexpanded(row, siblings, rest.toString(), above, fits);

    for (qsizetype from = 0; from <= rest.size() && fits.size() < mostReadings;) {
        const qsizetype separator = rest.indexOf(levelSeparator, from);
        const bool isLast = separator < 0;
        const qsizetype end = isLast ? rest.size() : separator;
        from = end + levelSeparator.size();
        for (auto& [segment, score] : segmentFits(siblings, rest.first(end))) {
            const PlanNode& node = m_plan.nodes[segment.level->node];
            if (isLast != node.job->uses.isEmpty())
                continue;
            NameFit fit = above;
            fit.segments.push_back(std::move(segment));
            fit.score += score + (isLast ? 0 : knownScore(levelSeparator));
            if (node.isOpenCall()) {
                descend(row, &fit.last(), rest.sliced(from), fit, fits);
                continue;
            }
            fit.remainder = isLast ? QString() : rest.sliced(from).toString();
            fits.push_back(std::move(fit));
        }
    }
}

void NameMatcher::addUnexpanded(const Job& row, const Siblings& siblings, const QString& name, const NameFit& above,
                                std::vector<NameFit>& fits) const
{
    const auto [named, namedEnd] = siblings.firstsByName.equal_range(name);
    std::vector<std::size_t> positions = siblings.patternedFirsts;
    positions.insert(positions.end(), named, namedEnd);
    std::ranges::sort(positions);
    for (const std::size_t position : positions) {
        const Level* level = siblings.firsts[position];
        const JobDefinition& job = *m_plan.nodes[level->node].job;
        const PartialText& outline = level->unexpandedName;
        const bool standsForMany = level->expansion || !job.uses.isEmpty();
        const bool isRaw = name == displayText(outline) || (hasHoles(outline) && name == job.name->text.trimmed())
            || (outline.size() == 1 && name == outline.front().text);
        const bool isEvaluated = !level->expansion && name == displayText(level->name).trimmed();
        // Some of its expressions may have been evaluated.
        const bool mayBeMixed =
            (row.status() == Status::Skipped || name.contains(u"${{")) && hasHoles(outline) && fillHoles(outline, name);
        if (!isRaw && !isEvaluated && !mayBeMixed)
            continue;
        NameFit fit = above;
        fit.segments.push_back({level, name});
        fit.unexpanded = standsForMany;
        fit.score += isRaw || isEvaluated ? knownScore(name) : patternScore(outline) + 1;
        fits.push_back(std::move(fit));
    }
}

} // namespace signalbox
