#pragma once

#include "model/yaml/Source.h"

#include <algorithm>
#include <ranges>

namespace signalbox {

/// Puts `text` in place of some bytes.
struct Splice {
    ByteRange range;
    QByteArray text;
};
using Splices = std::vector<Splice>;

/// The splices must not overlap.
inline QByteArray spliced(QByteArray bytes, Splices splices)
{
    std::stable_sort(splices.begin(), splices.end(),
                     [](const Splice& left, const Splice& right) { return left.range.begin < right.range.begin; });
    for (const Splice& splice : std::views::reverse(splices))
        bytes.replace(splice.range.begin, splice.range.size(), splice.text);
    return bytes;
}

} // namespace signalbox
