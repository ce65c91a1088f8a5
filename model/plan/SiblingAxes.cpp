#include "model/plan/SiblingAxes.h"

#include "model/base/SharedEnds.h"
#include "model/base/Text.h"
#include "model/plan/Axes.h"
#include "model/workflow/Evaluate.h"

#include <numeric>

namespace signalbox {
namespace {

/// "cuda11_6" and "11.6" have "116" in common.
QString bareLetters(const QString& text)
{
    QString letters = text.toLower();
    letters.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
    return letters;
}

class SiblingFeatures {
public:
    SiblingFeatures(const Plan& plan, const std::vector<NodeId>& jobs)
        : m_count(jobs.size())
    {
        for (std::size_t row = 0; row < m_count; ++row) {
            const PlanNode& node = plan.nodes[jobs[row]];
            m_ids << node.job->id;
            m_titles << node.title;
            m_bareNames << bareLetters(node.job->id + node.title);
            addSettings(node.job->with, row);
            addSettings(node.job->env, row);
            if (node.job->runsOn && !hasExpressions(*node.job->runsOn))
                column(u"runs-on"_s)[row] = literalValue(*node.job->runsOn);
            for (const StepDefinition& step : node.job->steps)
                addSettings(step.node->find(u"with"), row);
        }
        for (const auto& [name, values] : m_columns) {
            if (std::ranges::any_of(values, [&](const Value& value) { return value != values.front(); }))
                m_settings.emplace_back(name, values);
        }
        addWordsOfNames();
    }

    /// Only what the jobs' own ids or names spell out can be an axis: their author saw it as one. Best first.
    Features settings() const
    {
        Features features;
        QHash<const Feature*, double> shares;
        for (const Feature& setting : m_settings) {
            shares[&setting] = shareInNames(setting);
            if (shares[&setting] >= 0.5)
                features.push_back(&setting);
        }
        std::ranges::stable_sort(features, {}, [&](const Feature* feature) {
            return std::tuple(feature->hasGaps(), shares[feature] < 0.9, feature->meanLength());
        });
        return withoutRedundant(features);
    }

    Features withWords(Features features) const
    {
        for (const Feature& word : m_words)
            features.push_back(&word);
        return withoutRedundant(features);
    }

    /// What is left of the ids without what they share; nothing if they share nothing.
    std::optional<Feature> idMiddles() const
    {
        const SharedEnds shared(m_ids);
        Value::Items middles;
        for (const QString& id : m_ids)
            middles.emplace_back(shared.middleOf(id));
        return shared.isEmpty() ? std::nullopt : std::optional(Feature(u"name"_s, middles));
    }

private:
    Value::Items& column(const QString& name)
    {
        const std::size_t position = m_positions.value(name, m_columns.size());
        if (position == m_columns.size()) {
            m_positions.insert(name, position);
            m_columns.emplace_back(name, Value::Items(m_count));
        }
        return m_columns[position].second;
    }

    void addSettings(const YamlNode* settings, std::size_t row)
    {
        constexpr qsizetype longestValue = 60;
        for (const YamlEntry& entry : entriesOf(settings)) {
            const QString& text = entry.value->text;
            if (text.isEmpty() || text.size() > longestValue || text.contains(u"${{"))
                continue;
            if (Value& value = column(entry.key->text)[row]; value.isNull())
                value = literalValue(*entry.value);
        }
    }

    /// The share of jobs whose id or name holds the feature's value, or at least the number in it.
    double shareInNames(const Feature& feature) const
    {
        QStringList spellings;
        for (const Value& value : feature.values()) {
            const QString letters = bareLetters(value.toLabel());
            const qsizetype digit =
                std::ranges::find_if(letters, [](QChar character) { return character.isDigit(); }) - letters.begin();
            spellings << (letters.size() - digit >= 2 ? letters.sliced(digit) : letters);
        }
        double found = 0;
        for (std::size_t row = 0; row < m_count; ++row) {
            const QString& spelling = spellings[feature.codes()[row]];
            found += !spelling.isEmpty() && m_bareNames[static_cast<qsizetype>(row)].contains(spelling) ? 1 : 0;
        }
        return found / static_cast<double>(m_count);
    }

    /// Names such as "requests 3.10 Ubuntu", or ids such as "test-gcc-debug", that have the same number of words.
    void addWordsOfNames()
    {
        for (const auto& [texts, separator] : {std::pair(m_titles, u' '), std::pair(m_ids, u'-')}) {
            const qsizetype words = texts.first().count(separator) + 1;
            const auto isAlike = [&](const QString& text) { return text.count(separator) + 1 == words; };
            if (words < 2 || !std::ranges::all_of(texts, isAlike))
                continue;
            for (int word = 0; word < words; ++word) {
                Value::Items values;
                for (const QString& text : texts)
                    values.emplace_back(text.section(separator, word, word).remove(u'(').remove(u')').remove(u','));
                m_words.emplace_back(word == 0 ? u"name"_s : u"name part %1"_s.arg(word + 1), values);
            }
            return;
        }
    }

    std::size_t m_count;
    QStringList m_ids;
    QStringList m_titles;
    QStringList m_bareNames;
    QHash<QString, std::size_t> m_positions;
    std::vector<std::pair<QString, Value::Items>> m_columns;
    std::vector<Feature> m_settings;
    std::vector<Feature> m_words;
};

} // namespace

QString shapeOf(const JobDefinition& job)
{
    QString shape = job.uses;
    for (const StepDefinition& step : job.steps)
        shape += u'\n' + step.uses;
    return shape;
}

Grid unplacedGrid(const Plan& plan, const std::vector<NodeId>& jobs)
{
    Grid grid{.kind = Grid::Kind::Inferred, .nodes = jobs};
    QStringList ids;
    for (const NodeId job : jobs) {
        ids << plan.nodes[job].job->id;
        grid.cells.push_back({.node = job, .instances = plan.nodes[job].instances});
    }
    const auto [prefix, suffix] = SharedEnds(ids);
    const Stage stage = plan.nodes[jobs.front()].stage;
    const QString pattern = ids.first().first(prefix) + u'*' + ids.first().last(suffix);
    const bool tellsItsStage = prefix > 0 || stageOfName(pattern) == stage;
    grid.title = prefix + suffix == 0 ? stageName(stage) : tellsItsStage ? pattern : stageName(stage) + u' ' + pattern;
    return grid;
}

std::optional<Grid> findSiblingGrid(const Plan& plan, const std::vector<NodeId>& jobs)
{
    constexpr double leastDensity = 0.5;
    // A short list is as easily read as cards.
    constexpr std::size_t fewestInList = 6;

    const SiblingFeatures features(plan, jobs);
    const Features settings = features.settings();
    const QString shape = shapeOf(*plan.nodes[jobs.front()].job);
    const auto isPlainTwin = [&](NodeId job) {
        return plan.nodes[job].instances.size() == 1 && shapeOf(*plan.nodes[job].job) == shape;
    };
    const std::optional<Feature> middles = std::ranges::all_of(jobs, isPlainTwin) ? features.idMiddles() : std::nullopt;
    const auto explainsIds = [&](const Feature* setting) {
        return middles && setting->size() == std::ssize(jobs) && setting->meanLength() <= middles->meanLength() + 2;
    };
    const auto sole = std::ranges::find_if(settings, explainsIds);

    Features axes = densestAxes({}, settings, jobs.size(), leastDensity);
    if (axes.empty() && sole != settings.end())
        axes = {*sole};
    if (axes.empty())
        axes = densestAxes({}, features.withWords(settings), jobs.size(), leastDensity);
    if (axes.empty() && middles && jobs.size() >= fewestInList)
        axes = {&*middles};
    if (axes.empty() || !tellsApart(axes, jobs.size()))
        return std::nullopt;

    // The axis that changes slowest comes first, as in a declared matrix.
    const auto changes = [](const Feature* axis) {
        return std::inner_product(axis->codes().begin() + 1, axis->codes().end(), axis->codes().begin(), 0, std::plus(),
                                  std::not_equal_to());
    };
    std::ranges::stable_sort(axes, {}, changes);
    Grid grid = unplacedGrid(plan, jobs);
    layOut(grid, axes);
    return grid;
}

} // namespace signalbox
