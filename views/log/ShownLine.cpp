#include "views/log/ShownLine.h"

#include <QFontMetricsF>

namespace signalbox {
namespace {

constexpr int tabColumns = 4;

QColor readable(AnsiColor color)
{
    const Colors& colors = theme::colors();
    switch (color) {
    case AnsiColor::Grey:
        return colors.muted;
    case AnsiColor::Red:
        return colors.bad;
    case AnsiColor::Green:
        return colors.good;
    case AnsiColor::Yellow:
        return colors.warning;
    case AnsiColor::Blue:
        return colors.accent;
    case AnsiColor::Magenta:
        return colors.flaky;
    case AnsiColor::Cyan:
        return colors.isDark ? QColor(0x56, 0xd4, 0xdd) : QColor(0x0b, 0x63, 0x6b);
    default:
        return colors.text;
    }
}

QTextCharFormat characterFormat(AnsiStyle style)
{
    QTextCharFormat format;
    // A background becomes a tint under text of its own colour, which reads whatever pair was asked for.
    const bool hasBackground = style.background > AnsiColor::Grey;
    const QColor color = readable(hasBackground ? style.background : style.color);
    format.setForeground(color);
    if (hasBackground)
        format.setBackground(theme::colors().tint(color));
    if (style.bold)
        format.setFontWeight(QFont::Bold);
    format.setFontItalic(style.italic);
    format.setFontUnderline(style.underline);
    return format;
}

AnsiColor colorOfKind(LineKind kind)
{
    switch (kind) {
    case LineKind::Error:
        return AnsiColor::Red;
    case LineKind::Warning:
        return AnsiColor::Yellow;
    case LineKind::Command:
    case LineKind::Notice:
        return AnsiColor::Blue;
    case LineKind::Debug:
        return AnsiColor::Grey;
    default:
        return AnsiColor::Default;
    }
}

/// Errs on the wide side for tabs and for the scripts from Hangul on, so that no row is cut off.
std::vector<qsizetype> wrapAt(const QString& text, int columns)
{
    std::vector<qsizetype> starts{0};
    int used = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar character = text[at];
        const int width = character == u'\t' ? tabColumns : character.unicode() >= 0x1100 ? 2 : 1;
        if (used + width > columns && !character.isLowSurrogate()) {
            starts.push_back(at);
            used = 0;
        }
        used += width;
    }
    return starts;
}

} // namespace

ShownLine::ShownLine(std::string_view raw, LineFormat format, const LogSearch* search, int columns)
{
    const LogLine line(raw);
    kind = line.kind;
    if (format.timestamps)
        styled.append(line.timestamp, {AnsiColor::Grey});
    styled.append(format.markerOf(line), {colorOfKind(kind)});
    styled.append(line.message, {colorOfKind(kind)});
    if (search)
        matches = search->spansIn(styled.text);
    if (columns > 0)
        rowStarts = wrapAt(styled.text, columns);
}

TextSpan ShownLine::row(qsizetype number) const
{
    return {rowStarts[number], number + 1 < std::ssize(rowStarts) ? rowStarts[number + 1] : styled.text.size()};
}

qsizetype ShownLine::rowAt(qsizetype character) const
{
    return std::ranges::upper_bound(rowStarts, character) - rowStarts.begin() - 1;
}

std::unique_ptr<QTextLayout> ShownLine::layOut(TextSpan part, TextSpan selection) const
{
    QList<QTextLayout::FormatRange> formats;
    const auto add = [&](TextSpan span, const QTextCharFormat& format) {
        const qsizetype begin = std::max(span.begin, part.begin);
        if (const qsizetype length = std::min(span.end, part.end) - begin; length > 0)
            formats.append({static_cast<int>(begin - part.begin), static_cast<int>(length), format});
    };
    auto run = std::ranges::upper_bound(styled.runs, part.begin, {}, &StyledText::Run::begin);
    for (run -= run == styled.runs.begin() ? 0 : 1; run != styled.runs.end() && run->begin < part.end; ++run)
        add({run->begin, run + 1 == styled.runs.end() ? part.end : run[1].begin}, characterFormat(run->style));

    const Colors& colors = theme::colors();
    QTextCharFormat marked;
    marked.setBackground(colors.warning);
    marked.setForeground(colors.well);
    for (auto match = std::ranges::upper_bound(matches, part.begin, {}, &TextSpan::end);
         match != matches.end() && match->begin < part.end; ++match)
        add(*match, marked);
    marked.setBackground(colors.accentFill);
    marked.setForeground(colors.onAccent);
    add(selection, marked);

    auto layout =
        std::make_unique<QTextLayout>(styled.text.mid(part.begin, part.end - part.begin), theme::font(Font::Mono));
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::NoWrap);
    option.setTabStopDistance(tabColumns * logCharacterWidth());
    layout->setTextOption(option);
    layout->setFormats(formats);
    layout->beginLayout();
    layout->createLine();
    layout->endLayout();
    return layout;
}

qreal logCharacterWidth()
{
    return QFontMetricsF(theme::font(Font::Mono)).horizontalAdvance(u'0');
}

} // namespace signalbox
