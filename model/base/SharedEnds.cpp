#include "model/base/SharedEnds.h"

#include <algorithm>

namespace signalbox {

SharedEnds::SharedEnds(const QStringList& texts)
{
    if (texts.size() < 2)
        return;
    const auto separatesWords = [](QChar character) { return QStringView(u"-_ ,()/:").contains(character); };
    const QString& first = texts.first();
    qsizetype shortest = prefix = suffix = first.size();
    for (const QString& text : texts) {
        prefix = std::min<qsizetype>(prefix, std::ranges::mismatch(first, text).in1 - first.begin());
        suffix = std::min<qsizetype>(
            suffix, std::mismatch(first.rbegin(), first.rend(), text.rbegin(), text.rend()).first - first.rbegin());
        shortest = std::min(shortest, text.size());
    }
    while (prefix > 0 && !separatesWords(first[prefix - 1]))
        --prefix;
    suffix = std::min(suffix, shortest - prefix);
    while (suffix > 0 && !separatesWords(first[first.size() - suffix]))
        --suffix;
}

QStringList elideShared(QStringList texts, qsizetype comfortable)
{
    // Eliding less than this saves nothing.
    constexpr qsizetype worthwhile = 4;
    if (std::ranges::all_of(texts, [&](const QString& text) { return text.size() <= comfortable; }))
        return texts;
    const SharedEnds shared(texts);
    for (QString& text : texts) {
        if (shared.suffix >= worthwhile)
            text.replace(text.size() - shared.suffix, shared.suffix, u'…');
        if (shared.prefix >= worthwhile)
            text.replace(0, shared.prefix, u'…');
    }
    return texts;
}

} // namespace signalbox
