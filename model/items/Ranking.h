#pragma once

#include "model/items/EntryModel.h"

namespace signalbox {

/// The positions of the entries that fit what was typed, best first and at most `most`. Each word must be in the title,
/// subtitle or detail, or be the title's letters in order. Of equally good ones, the earlier comes first.
std::vector<std::size_t> rankEntries(const std::vector<Entry>& entries, const QString& typed, std::size_t most);

} // namespace signalbox
