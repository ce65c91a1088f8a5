#include "model/log/Literals.h"

#include <re2/filtered_re2.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

namespace signalbox {
namespace {

constexpr std::size_t anchorSize = sizeof(quint32);
constexpr int slotBits = 16;

quint32 slotOf(const char* bytes)
{
    quint32 word = 0;
    std::memcpy(&word, bytes, anchorSize);
    return ((word | 0x20202020U) * 2654435761U) >> (32 - slotBits);
}

/// RE2 knows which combinations of literals a match needs. Supposing the short ones present, for as long as that is
/// not enough, leaves the long ones of which one must occur. Empty if there are none.
std::vector<std::string> necessaryLiterals(const std::string& pattern)
{
    re2::FilteredRE2 analysis(anchorSize);
    int id = 0;
    analysis.Add(pattern, RE2::Quiet, &id);
    std::vector<std::string> atoms;
    analysis.Compile(&atoms);

    std::vector<int> shortestFirst(atoms.size());
    std::iota(shortestFirst.begin(), shortestFirst.end(), 0);
    std::ranges::stable_sort(shortestFirst, {}, [&](int atom) { return atoms[atom].size(); });
    std::vector<std::string> necessary;
    std::vector<int> present;
    std::vector<int> possible;
    for (const int atom : shortestFirst) {
        present.push_back(atom);
        analysis.AllPotentials(present, &possible);
        if (!possible.empty()) {
            present.pop_back();
            necessary.push_back(atoms[atom]);
        }
    }
    return necessary;
}

} // namespace

bool startsWithFolded(std::string_view text, std::string_view start)
{
    const auto same = [](char left, char right) { return (left | caseBit) == (right | caseBit); };
    return text.size() >= start.size() && std::equal(start.begin(), start.end(), text.begin(), same);
}

bool hasCaseBeyondAscii(const QString& text)
{
    return std::ranges::any_of(text.toUcs4(), [](char32_t character) {
        return character > 0x7f && QChar::toUpper(character) != QChar::toLower(character);
    });
}

int commonness(char byte)
{
    constexpr std::string_view rarestFirst = "qjxkvwy_bfhgmu9876d5p43c/lTZ:.-nraiso12te0 ";
    return static_cast<int>(rarestFirst.find(byte) + 1);
}

LiteralFilter::LiteralFilter()
    : m_slots(std::size_t(1) << slotBits)
{
}

void LiteralFilter::addPattern(const std::string& pattern)
{
    const std::vector<std::string> literals = necessaryLiterals(pattern);
    m_selective &= !literals.empty();
    for (const std::string& literal : literals) {
        m_selective &= !hasCaseBeyondAscii(QString::fromStdString(literal))
            && m_literals.size() < std::numeric_limits<quint16>::max();
        if (m_selective)
            addLiteral(literal);
    }
}

void LiteralFilter::addLiteral(const std::string& text)
{
    const auto commonnessAt = [&](std::size_t anchor) {
        const std::string_view bytes = std::string_view(text).substr(anchor, anchorSize);
        return std::transform_reduce(bytes.begin(), bytes.end(), 0, std::plus(), commonness);
    };
    std::size_t rarest = 0;
    for (std::size_t anchor = 1; anchor + anchorSize <= text.size(); ++anchor) {
        if (commonnessAt(anchor) < commonnessAt(rarest))
            rarest = anchor;
    }
    quint16& slot = m_slots[slotOf(text.data() + rarest)];
    m_literals.push_back({text, rarest, slot});
    slot = static_cast<quint16>(m_literals.size());
}

bool LiteralFilter::passes(std::string_view line) const
{
    if (!m_selective)
        return true;
    const quint16* slots = m_slots.data();
    const char* bytes = line.data();
    for (std::size_t at = 0, size = line.size(); at + anchorSize <= size; ++at) {
        for (quint16 link = slots[slotOf(bytes + at)]; link != 0; link = m_literals[link - 1].next) [[unlikely]] {
            const Literal& literal = m_literals[link - 1];
            if (at >= literal.anchor && startsWithFolded(line.substr(at - literal.anchor), literal.text))
                return true;
        }
    }
    return false;
}

} // namespace signalbox
