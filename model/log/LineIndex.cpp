#include "model/log/LineIndex.h"

#include "model/log/Scan.h"

#include <algorithm>
#include <numeric>

namespace signalbox {
namespace {

constexpr std::size_t indexBlock = 4096;

} // namespace

LineIndex::LineIndex(std::string_view bytes, const std::stop_token& stop)
    : m_bytes(bytes)
    , m_lineFeeds((bytes.size() + indexBlock - 1) / indexBlock)
{
    constexpr std::size_t blocksAtOnce = 64;
    runInParallel(m_lineFeeds.size() / blocksAtOnce + 1, stop, [&](std::size_t part) {
        const std::size_t end = std::min(m_lineFeeds.size(), (part + 1) * blocksAtOnce);
        for (std::size_t block = part * blocksAtOnce; block < end; ++block)
            m_lineFeeds[block] = countLineFeeds(bytes.substr(block * indexBlock, indexBlock));
    });
    std::partial_sum(m_lineFeeds.begin(), m_lineFeeds.end(), m_lineFeeds.begin());
    if (!bytes.empty())
        m_lineCount = m_lineFeeds.back() + (bytes.ends_with('\n') ? 0 : 1);
}

std::string_view LineIndex::line(LineNumber number) const
{
    const std::size_t begin = offsetOf(number);
    std::string_view text = m_bytes.substr(begin, offsetOf(number + 1) - begin);
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    return text;
}

std::size_t LineIndex::offsetOf(LineNumber number) const
{
    const LineNumber wanted = number - 1;
    const auto block = std::ranges::lower_bound(m_lineFeeds, wanted);
    if (block == m_lineFeeds.end())
        return m_bytes.size();
    std::size_t offset = (block - m_lineFeeds.begin()) * indexBlock;
    for (LineNumber passed = block == m_lineFeeds.begin() ? 0 : *(block - 1); passed < wanted; ++passed)
        offset = m_bytes.find('\n', offset) + 1;
    return offset;
}

} // namespace signalbox
