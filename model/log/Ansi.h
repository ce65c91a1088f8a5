#pragma once

#include <QString>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

constexpr char escapeCharacter = '\x1b';

void appendWithoutEscapes(std::string_view text, std::string& to);
/// The result lies in `text` or in `scratch`.
std::string_view withoutEscapes(std::string_view text, std::string& scratch);

/// Every colour that a program asks for becomes the nearest of these, for which a theme has readable shades.
enum class AnsiColor : quint8 { Default, Grey, Red, Green, Yellow, Blue, Magenta, Cyan };

struct AnsiStyle {
    AnsiColor color = AnsiColor::Default;
    AnsiColor background = AnsiColor::Default;
    bool bold = false;
    bool italic = false;
    bool underline = false;

    bool operator==(const AnsiStyle&) const = default;
};

/// Text for the screen: without control characters, and with its tabs kept.
struct StyledText {
    /// A style holds from `begin` to the next run.
    struct Run {
        qsizetype begin = 0;
        AnsiStyle style;
    };

    QString text;
    std::vector<Run> runs;

    /// Adds bytes that begin in the style `base`, and go back to it on a reset.
    void append(std::string_view bytes, AnsiStyle base = {});
};

} // namespace signalbox
