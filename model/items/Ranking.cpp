#include "model/items/Ranking.h"

#include <algorithm>

namespace signalbox {
namespace {

bool hasLettersInOrder(QStringView text, QStringView word)
{
    qsizetype from = 0;
    return std::ranges::all_of(word, [&](QChar letter) {
        from = text.indexOf(letter, from, Qt::CaseInsensitive) + 1;
        return from > 0;
    });
}

/// Lower is better.
std::optional<int> costOfWord(const Entry& entry, const QString& word)
{
    const qsizetype at = entry.title.indexOf(word, 0, Qt::CaseInsensitive);
    if (at == 0)
        return word.size() == entry.title.size() ? 0 : 1;
    if (at > 0)
        return entry.title[at - 1].isLetterOrNumber() ? 3 : 2;
    if (entry.subtitle.contains(word, Qt::CaseInsensitive) || entry.detail.startsWith(word, Qt::CaseInsensitive))
        return 4;
    return hasLettersInOrder(entry.title, word) ? std::optional(10) : std::nullopt;
}

} // namespace

std::vector<std::size_t> rankEntries(const std::vector<Entry>& entries, const QString& typed, std::size_t most)
{
    const QStringList words = typed.split(u' ', Qt::SkipEmptyParts);
    std::vector<std::pair<int, std::size_t>> fitting;
    for (std::size_t position = 0; position < entries.size(); ++position) {
        int total = 0;
        const bool fits = std::ranges::all_of(words, [&](const QString& word) {
            const std::optional<int> cost = costOfWord(entries[position], word);
            total += cost.value_or(0);
            return cost.has_value();
        });
        if (fits)
            fitting.emplace_back(total, position);
    }
    std::ranges::sort(fitting);
    fitting.resize(std::min(fitting.size(), most));

    std::vector<std::size_t> positions;
    std::ranges::transform(fitting, std::back_inserter(positions), &std::pair<int, std::size_t>::second);
    return positions;
}

} // namespace signalbox
