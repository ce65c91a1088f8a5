#include "model/log/Ansi.h"

#include "model/log/LogLine.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

namespace signalbox {
namespace {

/// The length of the ECMA-48 sequence that `text` begins with.
std::size_t escapeLength(std::string_view text)
{
    const auto endOfRun = [&](std::size_t at, char last) {
        while (at < text.size() && text[at] >= ' ' && text[at] <= last)
            ++at;
        const bool hasFinalByte = at < text.size() && text[at] > last && text[at] <= '~';
        return hasFinalByte ? at + 1 : at;
    };
    if (text.size() < 2)
        return text.size();
    if (text[1] == '[')
        return endOfRun(2, '?');
    if (std::string_view("]PX^_").find(text[1]) == std::string_view::npos)
        return endOfRun(1, '/');
    // A string ends at BEL or at the next escape. One that never ends must not hide the rest of its line.
    const std::size_t end = text.find_first_of("\a\x1b", 2);
    if (end == std::string_view::npos)
        return 2;
    return text[end] == '\a' ? end + 1 : end;
}

template <typename OnText, typename OnEscape>
void splitAtEscapes(std::string_view text, const OnText& onText, const OnEscape& onEscape)
{
    while (!text.empty()) {
        const bool isEscape = text.front() == escapeCharacter;
        const std::string_view part = text.substr(0, isEscape ? escapeLength(text) : text.find(escapeCharacter));
        if (isEscape)
            onEscape(part);
        else
            onText(part);
        text.remove_prefix(part.size());
    }
}

AnsiColor basicColor(int number)
{
    using enum AnsiColor;
    static constexpr std::array colors{Grey, Red, Green, Yellow, Blue, Magenta, Cyan, Default};
    return colors[number % 8];
}

AnsiColor nearestColor(int red, int green, int blue)
{
    const auto [least, most] = std::minmax({red, green, blue});
    if (most - least < 40)
        return most < 176 ? AnsiColor::Grey : AnsiColor::Default;
    const int middle = (least + most) / 2;
    return basicColor((red > middle ? 1 : 0) + (green > middle ? 2 : 0) + (blue > middle ? 4 : 0));
}

AnsiColor paletteColor(int number)
{
    if (number < 16)
        return basicColor(number);
    if (number >= 232)
        return number < 249 ? AnsiColor::Grey : AnsiColor::Default;
    const int cube = number - 16;
    return nearestColor(cube / 36 * 51, cube / 6 % 6 * 51, cube % 6 * 51);
}

/// Reads what follows a 38 or 48: `5;N` or `2;R;G;B`.
AnsiColor takeExtendedColor(std::span<const int>& codes)
{
    const std::span<const int> given = codes;
    const std::size_t count = !given.empty() && given[0] == 2 ? 4 : 2;
    codes = given.subspan(std::min(count, given.size()));
    if (given.size() < count)
        return AnsiColor::Default;
    return count == 4 ? nearestColor(given[1], given[2], given[3]) : paletteColor(given[1]);
}

std::vector<int> graphicCodes(std::string_view parameters)
{
    std::vector<int> codes;
    for (std::size_t begin = 0; begin <= parameters.size();) {
        const std::size_t end = std::min(parameters.find_first_of(";:", begin), parameters.size());
        quint8 code = 0;
        std::from_chars(parameters.data() + begin, parameters.data() + end, code);
        codes.push_back(code);
        begin = end + 1;
    }
    return codes;
}

void applyGraphicCodes(std::span<const int> codes, AnsiStyle base, AnsiStyle& style)
{
    while (!codes.empty()) {
        const int code = codes.front();
        codes = codes.subspan(1);
        const int tens = code / 10;
        const int units = code % 10;
        if (code == 0) {
            style = base;
        } else if (code == 1 || code == 22) {
            style.bold = code == 1;
        } else if (code == 3 || code == 23) {
            style.italic = code == 3;
        } else if (code == 4 || code == 24) {
            style.underline = code == 4;
        } else if (tens == 3 || tens == 9) {
            style.color = code == 38 ? takeExtendedColor(codes) : units < 8 ? basicColor(units) : base.color;
        } else if (tens == 4 || tens == 10) {
            style.background = code == 48 ? takeExtendedColor(codes) : units < 8 ? basicColor(units) : base.background;
        }
    }
}

} // namespace

void appendWithoutEscapes(std::string_view text, std::string& to)
{
    splitAtEscapes(
        text, [&](std::string_view part) { to.append(part); }, [](std::string_view) {});
}

std::string_view withoutEscapes(std::string_view text, std::string& scratch)
{
    if (text.find(escapeCharacter) == std::string_view::npos)
        return text;
    scratch.clear();
    appendWithoutEscapes(text, scratch);
    return scratch;
}

void StyledText::append(std::string_view bytes, AnsiStyle base)
{
    AnsiStyle style = base;
    const auto onText = [&](std::string_view part) {
        if (runs.empty() || runs.back().style != style)
            runs.push_back({text.size(), style});
        QString piece = decoded(part);
        for (QChar& character : piece) {
            const char16_t code = character.unicode();
            if ((code < 0x20 && code != u'\t') || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029)
                character = u' ';
        }
        text += piece;
    };
    splitAtEscapes(bytes, onText, [&](std::string_view escape) {
        if (escape.starts_with("\x1b[") && escape.ends_with('m'))
            applyGraphicCodes(graphicCodes(escape.substr(2, escape.size() - 3)), base, style);
    });
}

} // namespace signalbox
