#include "model/log/Scan.h"

#include "model/base/Failure.h"
#include "model/base/Parallel.h"

#include <algorithm>

namespace signalbox {

LineNumber countLineFeeds(std::string_view text)
{
    // Counting in bytes, a block at a time, lets the compiler use vector instructions at their full width.
    constexpr std::size_t block = 240;
    LineNumber count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        const char* bytes = text.data();
        quint8 inBlock = 0;
        for (std::size_t at = 0; at < block; ++at)
            inBlock += bytes[at] == '\n';
        count += inBlock;
    }
    return count + std::ranges::count(text, '\n');
}

std::vector<std::string_view> splitIntoChunks(std::string_view text)
{
    constexpr std::size_t chunkSize = 256 * 1024;
    std::vector<std::string_view> chunks;
    while (!text.empty()) {
        const std::size_t size = std::min(text.find('\n', chunkSize), text.size() - 1) + 1;
        chunks.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return chunks;
}

void runInParallel(std::size_t count, const std::stop_token& stop, const std::function<void(std::size_t)>& work)
{
    // Neighbours in a mapping share a page table and its lock, so a thread takes several at a time.
    constexpr std::size_t batch = 8;
    runInParallel((count + batch - 1) / batch, [&](std::size_t group) {
        throwIfStopped(stop);
        for (std::size_t item = group * batch; item < std::min(count, (group + 1) * batch); ++item)
            work(item);
    });
    throwIfStopped(stop);
}

} // namespace signalbox
