#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

/// Setting this bit makes an ASCII letter lower case. It also confuses some other bytes, which a filter can afford.
constexpr char caseBit = 0x20;

bool startsWithFolded(std::string_view text, std::string_view start);
/// Whether `caseBit` is not enough to ignore this text's case.
bool hasCaseBeyondAscii(const QString& text);
/// Roughly how often a byte occurs in logs; 0 for the rarest.
int commonness(char byte);

/// Rules out the lines that none of many patterns can match, several times faster than the patterns would.
class LiteralFilter {
public:
    LiteralFilter();

    /// Adds the literals of which every match of a valid RE2 pattern holds one.
    void addPattern(const std::string& pattern);
    /// False once a pattern has no such literals: every line passes then.
    bool isSelective() const { return m_selective; }
    bool passes(std::string_view line) const;

private:
    struct Literal {
        std::string text;
        /// Where the four bytes that stand for it in `m_slots` begin.
        std::size_t anchor = 0;
        /// One more than the position of the next literal in the same slot, or 0.
        quint16 next = 0;
    };

    void addLiteral(const std::string& text);

    std::vector<Literal> m_literals;
    /// By a hash of four bytes: one more than the position of a literal that holds them, or 0.
    std::vector<quint16> m_slots;
    bool m_selective = true;
};

} // namespace signalbox
