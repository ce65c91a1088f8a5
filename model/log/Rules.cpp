#include "model/log/Rules.h"

#include "model/base/Failure.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/log/Literals.h"
#include "model/log/LogLine.h"
#include "model/yaml/Yaml.h"

#include <re2/set.h>

#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <deque>

namespace signalbox {

struct CompiledRule : Rule {
    std::unique_ptr<RE2> unless;
    std::unique_ptr<RE2> then;
};

/// What a pattern of the set stands for: a rule, or one of a reading's flags.
struct PatternRole {
    const CompiledRule* rule = nullptr;
    bool LineReading::*flag = nullptr;
};

namespace {

struct RuleMistake {
    const YamlNode* node;
    QString message;
};

RE2::Options ruleOptions()
{
    RE2::Options options(RE2::Quiet);
    options.set_never_capture(true);
    options.set_max_mem(qint64(48) << 20);
    return options;
}

/// One pattern, or a list of them.
std::vector<const YamlNode*> patternNodes(const YamlNode& node)
{
    const std::vector<const YamlNode*> nodes = node.isSequence() ? node.items : std::vector{&node};
    for (const YamlNode* pattern : nodes) {
        if (pattern->text.isEmpty())
            throw RuleMistake{pattern, u"Expected a pattern."_s};
    }
    return nodes;
}

RuleMistake invalidPattern(const YamlNode& node, const std::string& error)
{
    return {&node, u"Not a valid RE2 pattern: %1."_s.arg(decoded(error))};
}

std::unique_ptr<RE2> compiledPattern(const YamlNode& node)
{
    QStringList alternatives;
    for (const YamlNode* pattern : patternNodes(node))
        alternatives << u"(?:%1)"_s.arg(pattern->text);
    auto compiled = std::make_unique<RE2>(alternatives.join(u'|').toStdString(), ruleOptions());
    if (!compiled->ok())
        throw invalidPattern(node, compiled->error());
    return compiled;
}

int wholeNumber(const YamlNode& node, int most)
{
    const int number = node.text.toInt();
    if (number < 1 || number > most)
        throw RuleMistake{&node, u"Expected a whole number from 1 to %1."_s.arg(formatCount(most))};
    return number;
}

qsizetype choiceAmong(const YamlNode& node, const QStringList& choices)
{
    if (!choices.contains(node.text))
        throw RuleMistake{&node, u"Expected one of: %1."_s.arg(choices.join(u", "_s))};
    return choices.indexOf(node.text);
}

CauseClass causeClassIn(const YamlNode& node)
{
    QStringList names;
    for (int number = 0; number <= static_cast<int>(CauseClass::Other); ++number)
        names << causeClassName(static_cast<CauseClass>(number));
    return static_cast<CauseClass>(choiceAmong(node, names));
}

CompiledRule ruleIn(const YamlNode& node)
{
    if (node.textOf(u"label").isEmpty() || !node.find(u"match"))
        throw RuleMistake{&node, u"A rule needs a label and a match."_s};
    CompiledRule rule;
    rule.priority = 95;
    for (const auto& [key, value] : node.entries) {
        if (key->text == "label"_L1)
            rule.label = value->text;
        else if (key->text == "class"_L1)
            rule.causeClass = causeClassIn(*value);
        else if (key->text == "priority"_L1)
            rule.priority = wholeNumber(*value, 100);
        else if (key->text == "pick"_L1)
            rule.picksLast = choiceAmong(*value, {u"first"_s, u"last"_s}) == 1;
        else if (key->text == "near"_L1)
            rule.near = wholeNumber(*value, 1'000'000);
        else if (key->text == "transient"_L1)
            rule.isTransient = choiceAmong(*value, {u"false"_s, u"true"_s}) == 1;
        else if (key->text == "unless"_L1)
            rule.unless = compiledPattern(*value);
        else if (key->text == "then"_L1)
            rule.then = compiledPattern(*value);
        else if (key->text != "match"_L1)
            throw RuleMistake{key, u"A rule has no field \"%1\"."_s.arg(key->text)};
    }
    rule.isHeading = rule.then != nullptr;
    return rule;
}

} // namespace

class Rules::Compiled {
public:
    void addFile(const RuleFile& file)
    {
        const YamlDocument document(file.bytes);
        const auto report = [&](qsizetype offset, const QString& message) {
            problems << u"%1:%2: %3"_s.arg(file.path, QString::number(document.source().lineAt(offset)), message);
        };
        const auto reporting = [&](const auto& work) {
            try {
                work();
            } catch (const RuleMistake& mistake) {
                report(mistake.node->range.begin, mistake.message);
            }
        };
        if (document.error())
            return report(document.error()->offset, document.error()->message);
        if (!document.root())
            return;
        if (!document.root()->isMapping())
            return report(document.root()->range.begin, u"Expected sections such as \"causes:\"."_s);
        for (const YamlEntry& section : document.root()->entries) {
            reporting([&] {
                const auto flag = flagOfSection(section);
                for (const YamlNode* item : section.value->items)
                    reporting([&] { flag ? addPatterns(*item, {nullptr, flag}) : addRule(*item); });
            });
        }
    }

    QStringList problems;
    LiteralFilter filter;
    LineNumber nearEnd = 0;
    RE2::Set patterns{ruleOptions(), RE2::UNANCHORED};
    std::vector<PatternRole> roles;

private:
    static auto flagOfSection(const YamlEntry& section) -> bool LineReading::*
    {
        static constexpr std::array<bool LineReading::*, 5> flags{
            nullptr, &LineReading::isNoise, &LineReading::announcesRetry, &LineReading::announcesSuccess,
            &LineReading::announcesFailure};
        const qsizetype position =
            choiceAmong(*section.key, {u"causes"_s, u"noise"_s, u"retries"_s, u"successes"_s, u"failures"_s});
        if (!section.value->isSequence())
            throw RuleMistake{section.key, u"Expected a list."_s};
        return flags[position];
    }

    void addRule(const YamlNode& node)
    {
        m_rules.push_back(ruleIn(node));
        addPatterns(*node.find(u"match"), {&m_rules.back()});
    }

    void addPatterns(const YamlNode& node, PatternRole role)
    {
        for (const YamlNode* pattern : patternNodes(node)) {
            const std::string text = pattern->text.toStdString();
            if (std::string error; patterns.Add(text, &error) < 0)
                throw invalidPattern(*pattern, error);
            roles.push_back(role);
            if (role.rule && role.rule->priorityFromAfar() < Rule::leastUsefulPriority)
                nearEnd = std::max(nearEnd, role.rule->near.value_or(0));
            else if (role.flag != &LineReading::isNoise)
                filter.addPattern(text);
        }
    }

    std::deque<CompiledRule> m_rules;
};

Rules::Rules(const std::vector<RuleFile>& files)
    : m_compiled(std::make_unique<Compiled>())
{
    for (const RuleFile& file : files)
        m_compiled->addFile(file);
    if (!m_compiled->patterns.Compile()) {
        m_compiled->problems << u"%1: The patterns are too large to be run together."_s.arg(userFolder());
        m_compiled->roles.clear();
    }
}

Rules::~Rules() = default;

std::vector<RuleFile> Rules::filesIn(const QString& folder)
{
    std::vector<RuleFile> files;
    for (const QFileInfo& file : QDir(folder).entryInfoList({u"*.yml"_s, u"*.yaml"_s}, QDir::Files, QDir::Name))
        files.push_back({file.filePath(), readFile(file.filePath(), YamlDocument::mostBytes + 1)});
    return files;
}

QString Rules::userFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + u"/signalbox/rules"_s;
}

const Rules& Rules::standard()
{
    static const Rules rules([] {
        std::vector<RuleFile> files = filesIn(userFolder());
        std::ranges::move(filesIn(u":/rules"_s), std::back_inserter(files));
        return files;
    }());
    return rules;
}

const QStringList& Rules::problems() const
{
    return m_compiled->problems;
}

bool Rules::hasCheapFilter() const
{
    return m_compiled->filter.isSelective();
}

LineNumber Rules::nearEnd() const
{
    return m_compiled->nearEnd;
}

bool Rules::mayMatch(std::string_view message) const
{
    return m_compiled->filter.passes(message);
}

LineReading Rules::read(std::string_view message) const
{
    LineReading reading;
    std::vector<int> matched;
    if (m_compiled->roles.empty() || !m_compiled->patterns.Match(message, &matched))
        return reading;
    std::ranges::sort(matched);
    for (const int pattern : matched) {
        const auto& [rule, flag] = m_compiled->roles[pattern];
        if (flag)
            reading.*flag = true;
        else if ((!reading.rule || rule->priority > reading.rule->priority)
                 && !(rule->unless && RE2::PartialMatch(message, *rule->unless)))
            reading.rule = rule;
    }
    if (reading.isNoise)
        reading.rule = nullptr;
    return reading;
}

bool Rules::explains(const Rule& heading, std::string_view message) const
{
    return RE2::PartialMatch(message, *static_cast<const CompiledRule&>(heading).then);
}

} // namespace signalbox
