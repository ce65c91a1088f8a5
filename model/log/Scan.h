#pragma once

#include "model/log/LogFile.h"

#include <functional>
#include <stop_token>
#include <utility>
#include <vector>

namespace signalbox {

LineNumber countLineFeeds(std::string_view text);

/// Cuts a text after line feeds, into pieces that fit a processor's cache.
std::vector<std::string_view> splitIntoChunks(std::string_view text);

/// Calls `work(0)` to `work(count - 1)` on all cores. Throws a Cancelled failure if stopped.
void runInParallel(std::size_t count, const std::stop_token& stop, const std::function<void(std::size_t)>& work);

/// Gathers what `scan(chunk, items)` finds in the lines from `begin` up to the offset `end`, in order, on all cores.
/// `scan` gives each item a `place` that counts lines and bytes from 0 in its chunk, and returns the chunk's line
/// feeds.
template <typename Item, typename Scan>
std::vector<Item> scanChunks(const LogFile& file, LinePlace begin, std::size_t end, const std::stop_token& stop,
                             const Scan& scan)
{
    const std::vector<std::string_view> chunks = splitIntoChunks(file.bytes().substr(begin.offset, end - begin.offset));
    std::vector<std::vector<Item>> found(chunks.size());
    std::vector<LineNumber> lineFeeds(chunks.size());
    runInParallel(chunks.size(), stop,
                  [&](std::size_t chunk) { lineFeeds[chunk] = scan(chunks[chunk], found[chunk]); });

    std::size_t total = 0;
    for (const std::vector<Item>& items : found)
        total += items.size();
    std::vector<Item> all;
    all.reserve(total);
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
        for (Item& item : std::exchange(found[chunk], {})) {
            item.place = {item.place.line + begin.line, item.place.offset + begin.offset};
            all.push_back(std::move(item));
        }
        begin = {begin.line + lineFeeds[chunk], begin.offset + chunks[chunk].size()};
    }
    return all;
}

/// Calls `visit(line, place)` for each line of a chunk, and returns how many there are.
template <typename Visit>
LineNumber forEachLine(std::string_view chunk, const Visit& visit)
{
    LinePlace place{0, 0};
    while (place.offset < chunk.size()) {
        const std::size_t end = std::min(chunk.find('\n', place.offset), chunk.size());
        visit(chunk.substr(place.offset, end - place.offset), place);
        place = {place.line + 1, end + 1};
    }
    return place.line;
}

} // namespace signalbox
