#include "model/plan/Stage.h"

#include "model/base/Text.h"

#include <QHash>

#include <algorithm>
#include <array>

namespace signalbox {
namespace {

/// A verb says what a job does; a hint only says what it is about.
enum class Force { Hint, Verb };

struct StageRule {
    Stage stage;
    Force force;
    QStringView words;
};

constexpr std::array stageRules{
    StageRule{Stage::Prepare, Force::Verb,
              u"prepare setup generate filter plan determine detect get select compute define decide resolve init "
              u"matrix changes"},
    StageRule{Stage::Build, Force::Verb, u"build builds building compile make assemble"},
    StageRule{Stage::Test, Force::Verb,
              u"test tests testing unittest unittests pytest ctest gtest jest smoke e2e lint verify validate benchmark "
              u"benchmarks fuzz"},
    StageRule{Stage::Upload, Force::Verb, u"upload uploads uploading publish deploy promote"},
    StageRule{Stage::Prepare, Force::Hint, u"prep checkout config configure metadata"},
    StageRule{Stage::Build, Force::Hint,
              u"wheel wheels sdist package packaging bundle image images docs binary binaries cmake cibuildwheel"},
    StageRule{
        Stage::Test, Force::Hint,
        u"install check checks coverage integration regression tox nox mypy ruff clippy tidy fmt format analyze codeql "
        u"sanitizer asan tsan ubsan miri valgrind perf"},
    StageRule{Stage::Upload, Force::Hint, u"release push pypi twine"},
};

const StageRule* ruleFor(const QString& word)
{
    static const QHash<QString, const StageRule*> byWord = [] {
        QHash<QString, const StageRule*> table;
        for (const StageRule& rule : stageRules) {
            for (const QStringView each : rule.words.tokenize(u' '))
                table.insert(each.toString(), &rule);
        }
        return table;
    }();
    return byWord.value(word);
}

/// The rules that the words of a text meet, in order. What stands in `${{ }}` or parentheses does not describe it.
std::vector<const StageRule*> rulesIn(QStringView text, Force force)
{
    std::vector<const StageRule*> found;
    QString word;
    int nesting = 0;
    QChar previous;
    const auto endWord = [&] {
        if (const StageRule* rule = word.isEmpty() ? nullptr : ruleFor(word); rule && rule->force == force)
            found.push_back(rule);
        word.resize(0);
    };
    for (const QChar character : text) {
        if (!character.isLetterOrNumber() || (character.isUpper() && previous.isLower()))
            endWord();
        nesting += (character == u'{' || character == u'(') - (nesting > 0 && (character == u'}' || character == u')'));
        if (character.isLetterOrNumber() && nesting == 0)
            word += character.toLower();
        previous = character;
    }
    endWord();
    return found;
}

QStringView upToAnyOf(QStringView text, QStringView separators)
{
    return {text.begin(), std::ranges::find_first_of(text, separators)};
}

/// An id ends in its role ("wheel-build-test"), unless it opens with an order ("upload-test-results").
std::optional<Stage> stageOfId(const QString& text, Force force)
{
    const std::vector<const StageRule*> rules = rulesIn(text, force);
    if (rules.empty())
        return std::nullopt;
    const Stage first = rules.front()->stage;
    const bool opensWithOrder =
        (first == Stage::Prepare || first == Stage::Upload) && !rulesIn(upToAnyOf(text, u"-_ "), force).empty();
    return opensWithOrder ? first : rules.back()->stage;
}

/// A step's name is a sentence, whose first verb counts.
std::optional<Stage> stageOfSentence(const QString& text, Force force)
{
    const std::vector<const StageRule*> rules = rulesIn(text, force);
    return rules.empty() ? std::nullopt : std::optional(rules.front()->stage);
}

Stage stageOfSteps(const JobDefinition& job)
{
    // Nearly every job checks out and many upload a report, so those say least.
    std::optional<Stage> found;
    for (const StepDefinition& step : job.steps) {
        const Stage stage = step.uses.startsWith(u"actions/") ? Stage::Other : stageOf(step);
        if (stage == Stage::Test)
            return stage;
        if (stage == Stage::Build || (stage == Stage::Upload && !found))
            found = stage;
    }
    return found.value_or(job.outputs ? Stage::Prepare : Stage::Other);
}

} // namespace

QString stageName(Stage stage)
{
    static const std::array names{u"prepare"_s, u"build"_s, u"test"_s, u"upload"_s, u"other"_s};
    return names.at(static_cast<std::size_t>(stage));
}

Stage stageOf(const JobDefinition& job)
{
    const std::array texts{job.id, job.name ? job.name->text : QString(),
                           job.callee ? job.callee->fileName() : QString()};
    for (const Force force : {Force::Verb, Force::Hint}) {
        for (const QString& text : texts) {
            if (const auto stage = stageOfId(text, force))
                return *stage;
        }
    }
    return stageOfSteps(job);
}

Stage stageOf(const StepDefinition& step)
{
    // "Install test dependencies" installs.
    static const QStringList preparations{u"install"_s, u"download"_s, u"set"_s,      u"cache"_s,
                                          u"restore"_s, u"login"_s,    u"configure"_s};
    const auto opensWith = [](const QString& text) {
        return preparations.contains(upToAnyOf(text, u"- "), Qt::CaseInsensitive);
    };
    const QString action = step.uses.isEmpty() ? QString() : step.uses.section(u'@', 0, 0).section(u'/', 1);
    if (opensWith(step.title) || opensWith(action))
        return Stage::Prepare;
    for (const Force force : {Force::Verb, Force::Hint}) {
        for (const QString& text : {step.title, action}) {
            if (const auto stage = stageOfSentence(text, force))
                return *stage;
        }
    }
    return Stage::Other;
}

Stage stageOfName(const QString& name)
{
    for (const Force force : {Force::Verb, Force::Hint}) {
        if (const auto stage = stageOfId(name, force))
            return *stage;
    }
    return Stage::Other;
}

} // namespace signalbox
