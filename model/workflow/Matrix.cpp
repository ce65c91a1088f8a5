#include "model/workflow/Matrix.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

#include <algorithm>
#include <ranges>

namespace signalbox {
namespace {

// `exclude` may cut a larger product down to the limit, but walking the product must stay quick.
constexpr qint64 mostProduct = 16'384;
constexpr qint64 mostComparisons = 20'000'000;
constexpr std::size_t mostKeys = 256;

/// Nothing if an unknown value leaves it open.
std::optional<bool> matches(const Value& wanted, const Value& actual)
{
    if (wanted.isUnknown() || actual.isUnknown()) {
        if (wanted == actual)
            return true;
        const bool differs =
            (wanted.isString() && !fillHoles(actual.toPartialText(), wanted.toText(), Qt::CaseInsensitive))
            || (actual.isString() && !fillHoles(wanted.toPartialText(), actual.toText(), Qt::CaseInsensitive));
        return differs ? std::optional(false) : std::nullopt;
    }
    if (wanted.isScalar())
        return looselyEqual(wanted, actual);

    std::optional<bool> all = true;
    const auto stillPossible = [&](const Value& part, const Value* counterpart) {
        const std::optional<bool> result = matches(part, counterpart ? *counterpart : Value());
        if (result != true)
            all = result;
        return result != false;
    };
    for (const auto& [key, member] : wanted.members()) {
        if (!stillPossible(member, actual.find(key)))
            return false;
    }
    for (std::size_t position = 0; position < wanted.items().size(); ++position) {
        if (!stillPossible(wanted.items()[position],
                           position < actual.items().size() ? &actual.items()[position] : nullptr))
            return false;
    }
    return all;
}

// https://docs.github.com/actions/how-tos/write-workflows/choose-what-workflows-do/run-job-variations
class Expander {
    using State = MatrixExpansion::State;

public:
    MatrixExpansion expand(const Value& matrix)
    {
        try {
            read(matrix);
            formProduct();
            applyIncludes();
        } catch (Stop& stop) {
            return {.state = stop.state, .reason = std::move(stop.reason), .axes = std::move(m_result.axes)};
        }
        return std::move(m_result);
    }

private:
    struct Stop {
        State state;
        QString reason;
    };

    [[noreturn]] static void stopTooLarge()
    {
        throw Stop{State::TooLarge, u"The matrix is past the limit of %1 jobs."_s.arg(mostMatrixCells)};
    }

    static void requireFewKeys(const Value& values)
    {
        if (values.members().size() > mostKeys)
            throw Stop{State::TooLarge, u"The matrix is past the limit of %1 keys."_s.arg(mostKeys)};
    }

    static void requireKnown(const Value& value)
    {
        if (value.isUnknown())
            throw Stop{State::Unknown, value.unknownFacts().cause};
    }

    static Value::Items entriesIn(const Value* list, const QString& name)
    {
        if (!list || list->isNull())
            return {};
        requireKnown(*list);
        if (!list->isArray())
            throw Stop{State::Invalid, u"\"%1\" must be a list."_s.arg(name)};
        for (const Value& entry : list->items()) {
            requireKnown(entry);
            requireFewKeys(entry);
            if (entry.members().empty())
                throw Stop{State::Invalid,
                           u"Each entry of \"%1\" must be a mapping with at least one key."_s.arg(name)};
        }
        return list->items();
    }

    bool isAxis(const QString& key) const
    {
        return std::ranges::any_of(m_result.axes, [&](const auto& axis) { return sameIgnoringCase(axis.first, key); });
    }

    void read(const Value& matrix)
    {
        requireKnown(matrix);
        requireFewKeys(matrix);
        const Value* include = nullptr;
        const Value* exclude = nullptr;
        for (const auto& [key, value] : matrix.members()) {
            if (key == u"include")
                include = &value;
            else if (key == u"exclude")
                exclude = &value;
            else
                m_result.axes.emplace_back(key, value);
        }
        for (const auto& [name, values] : m_result.axes) {
            requireKnown(values);
            if (values.items().empty())
                throw Stop{State::Invalid, u"The axis \"%1\" must be a list with at least one value."_s.arg(name)};
        }
        m_includes = entriesIn(include, u"include"_s);
        m_excludes = entriesIn(exclude, u"exclude"_s);
        if (m_result.axes.empty() && m_includes.empty())
            throw Stop{State::Invalid, u"A matrix needs an axis or an \"include\" entry."_s};
        for (const Value& entry : m_excludes) {
            for (const auto& [key, value] : entry.members()) {
                if (!isAxis(key))
                    throw Stop{State::Invalid, u"\"exclude\" names \"%1\", which is not an axis."_s.arg(key)};
            }
        }
    }

    bool test(const Value& entry, const Value& combination)
    {
        const std::optional<bool> result = matches(entry, combination);
        m_result.uncertain |= !result;
        return result.value_or(false);
    }

    void formProduct()
    {
        qint64 size = m_result.axes.empty() ? 0 : 1;
        for (const auto& [name, values] : m_result.axes) {
            size *= std::ssize(values.items());
            if (size > mostProduct || size * std::ssize(m_excludes) > mostComparisons)
                stopTooLarge();
        }
        std::vector<bool> used(m_excludes.size());
        for (qint64 number = 0; number < size; ++number) {
            const Value combination = combinationAt(number);
            bool excluded = false;
            for (std::size_t entry = 0; entry < m_excludes.size(); ++entry) {
                if (test(m_excludes[entry], combination))
                    used[entry] = excluded = true;
            }
            if (!excluded)
                add({combination, static_cast<int>(m_result.axes.size())});
            else if (m_result.excluded.size() < MatrixExpansion::mostExcludedKept)
                m_result.excluded.push_back(combination);
        }
        for (int entry = 0; entry < std::ssize(used); ++entry) {
            if (!used[entry] && !m_result.uncertain)
                m_result.idleExcludes.push_back(entry);
        }
    }

    /// The last axis changes fastest.
    Value combinationAt(qint64 number) const
    {
        Value::Members members = m_result.axes;
        for (auto& [name, value] : members | std::views::reverse) {
            const qint64 count = std::ssize(value.items());
            value = Value(value.items()[static_cast<std::size_t>(number % count)]);
            number /= count;
        }
        return members;
    }

    void add(Combination combination)
    {
        if (m_result.combinations.size() == mostMatrixCells)
            stopTooLarge();
        m_result.combinations.push_back(std::move(combination));
    }

    void applyIncludes()
    {
        const std::size_t productSize = m_result.combinations.size();
        for (int entry = 0; entry < std::ssize(m_includes); ++entry) {
            Value::Members members = m_includes[entry].members();
            const auto additions =
                std::ranges::stable_partition(members, [&](const auto& member) { return isAxis(member.first); });
            const Value wanted = Value::Members(members.begin(), additions.begin());
            bool matched = false;
            for (Combination& combination : m_result.combinations | std::views::take(productSize)) {
                if (!test(wanted, combination.values))
                    continue;
                matched = true;
                combination.values =
                    mergedMembers(combination.values, Value::Members(additions.begin(), additions.end()));
                requireFewKeys(combination.values);
            }
            if (!matched)
                add({members, static_cast<int>(members.size()), entry});
        }
    }

    MatrixExpansion m_result;
    Value::Items m_includes;
    Value::Items m_excludes;
};

void appendNameParts(const Value& value, Value::Items& parts)
{
    // GitHub shows a hundred characters, so far more than that can go.
    constexpr qsizetype enough = 400;
    if (std::ssize(parts) >= enough)
        return;
    if (const QString text = value.toText(); text.size() > enough)
        parts.push_back(value.isUnknown() ? Value::unknown(u"matrix"_s) : Value(text.first(enough)));
    else if (value.isUnknown() || (value.isScalar() && !text.isEmpty()))
        parts.push_back(value);
    for (const Value& item : value.items())
        appendNameParts(item, parts);
    for (const auto& [key, member] : value.members())
        appendNameParts(member, parts);
}

} // namespace

MatrixExpansion expandMatrix(const Value& matrix)
{
    return Expander().expand(matrix);
}

bool entryMatches(const Value& entry, const Value& combination)
{
    return matches(entry, combination).value_or(false);
}

Value mergedMembers(const Value& base, const Value& additions)
{
    if (!base.isObject() || !additions.isObject())
        return base.isObject() ? base : additions;
    Value::Members members = base.members();
    for (const auto& [key, value] : additions.members()) {
        const auto same =
            std::ranges::find_if(members, [&](const auto& member) { return sameIgnoringCase(member.first, key); });
        if (same == members.end())
            members.emplace_back(key, value);
        else
            same->second = value;
    }
    return members;
}

Value matrixJobName(const QString& base, const Combination& combination)
{
    Value::Items parts;
    for (const auto& [key, value] : combination.values.members() | std::views::take(combination.namedCount))
        appendNameParts(value, parts);
    TextBuilder name;
    name.append(base.left(TextBuilder::mostLength / 2));
    for (const Value& part : parts)
        name.append(&part == &parts.front() ? u" (" : u", ").appendValue(part);
    return name.append(parts.empty() ? u"" : u")").build();
}

QString shortenedJobName(const QString& name)
{
    constexpr qsizetype longest = 100;
    return name.size() > longest ? name.first(longest - 3) + u"..."_s : name;
}

} // namespace signalbox
