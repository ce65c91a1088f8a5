#include "views/theme/Theme.h"

#include "model/base/Text.h"
#include "views/theme/Style.h"

#include <QApplication>
#include <QToolTip>

#include <array>
#include <cmath>

namespace signalbox {
namespace {

theme::Mode chosenMode = theme::Mode::System;
bool showsDark = false;

QPalette paletteOf(const Colors& colors)
{
    QPalette palette(colors.text, colors.card, colors.card, colors.border, colors.border, colors.text, colors.onAccent,
                     colors.canvas, colors.canvas);
    palette.setColor(QPalette::AlternateBase, colors.panel);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, theme::blend(colors.tint(Tone::Accent), colors.card));
    palette.setColor(QPalette::HighlightedText, colors.text);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::ToolTipBase, colors.card);
    palette.setColor(QPalette::ToolTipText, colors.text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colors.line);
    return palette;
}

// Qt hands the system's palette to the style whenever it changes, and uses what the style makes of it.
class ThemedStyle : public Style {
public:
    using Style::polish;
    void polish(QPalette& palette) override
    {
        const bool systemIsDark = palette.window().color().lightness() < palette.windowText().color().lightness();
        showsDark = chosenMode == theme::Mode::System ? systemIsDark : chosenMode == theme::Mode::Dark;
        palette = paletteOf(theme::colors());
        QToolTip::setPalette(palette);
    }
};

QFont makeFont(const QStringList& families, int pixels, QFont::Weight weight = QFont::Normal)
{
    QFont font;
    font.setFamilies(families);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

double luminance(const QColor& color)
{
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

} // namespace

Tone toneOf(Status status, bool passedOnRerun)
{
    switch (status) {
    case Status::Passed:
        return passedOnRerun ? Tone::Flaky : Tone::Good;
    case Status::Failed:
        return Tone::Bad;
    case Status::Waiting:
    case Status::Queued:
    case Status::Running:
        return Tone::Warning;
    default:
        return Tone::Muted;
    }
}

QColor Colors::of(Tone tone) const
{
    return std::array{text, muted, accent, good, bad, warning, flaky}.at(static_cast<std::size_t>(tone));
}

QColor Colors::of(Stage stage) const
{
    return stage == Stage::Other ? muted : category(std::array{5, 0, 1, 2}.at(static_cast<std::size_t>(stage)));
}

QColor Colors::category(int index) const
{
    constexpr std::array<QRgb, 8> onDark{0x6cb0ff, 0x45cfc4, 0xf59e5b, 0xf58fc6,
                                         0xb2cf55, 0xb3a1ff, 0xd9c08c, 0x7fd3f5};
    constexpr std::array<QRgb, 8> onLight{0x0a58b8, 0x00665f, 0x96420a, 0xa3246b,
                                          0x4a6100, 0x5b40c2, 0x6e5524, 0x085f82};
    return (isDark ? onDark : onLight).at(static_cast<std::size_t>(index) % onDark.size());
}

QColor Colors::tint(QColor color) const
{
    // A yellow that is dark enough to read on white is brown, and a wash of that looks grey.
    if (!isDark && color == warning)
        return {0xff, 0xb3, 0x00, 46};
    color.setAlphaF(isDark ? 0.16F : 0.12F);
    return color;
}

QColor Colors::hover() const
{
    QColor color = text;
    color.setAlphaF(0.06F);
    return color;
}

void theme::apply(Mode mode)
{
    chosenMode = mode;
    if (!qobject_cast<Style*>(QApplication::style())) {
        QApplication::setStyle(new ThemedStyle);
        QApplication::setFont(font(Font::Body));
        QToolTip::setFont(font(Font::Small));
    }
    QApplication::setPalette(QPalette());
}

theme::Mode theme::mode()
{
    return chosenMode;
}

const Colors& theme::colors()
{
    return showsDark ? darkColors() : lightColors();
}

const Colors& theme::lightColors()
{
    static const Colors light{.isDark = false,
                              .canvas = 0xf5f7fa,
                              .panel = 0xffffff,
                              .card = 0xffffff,
                              .well = 0xfbfcfd,
                              .border = 0xd8dee6,
                              .line = 0x99a3b0,
                              .text = 0x1a2029,
                              .muted = 0x56606e,
                              .accent = 0x0a5cc2,
                              .good = 0x12702f,
                              .bad = 0xbd1f28,
                              .warning = 0x855700,
                              .flaky = 0x7439cc,
                              .accentFill = 0x1f66d0,
                              .onAccent = 0xffffff};
    return light;
}

const Colors& theme::darkColors()
{
    static const Colors dark{.isDark = true,
                             .canvas = 0x0f1216,
                             .panel = 0x161b22,
                             .card = 0x1d232d,
                             .well = 0x0b0e12,
                             .border = 0x2a313c,
                             .line = 0x5a6472,
                             .text = 0xe6edf3,
                             .muted = 0xa0aab7,
                             .accent = 0x5ca9ff,
                             .good = 0x3fc373,
                             .bad = 0xff756c,
                             .warning = 0xe8b339,
                             .flaky = 0xc493f7,
                             .accentFill = 0x2f6fd0,
                             .onAccent = 0xffffff};
    return dark;
}

const QFont& theme::font(Font role)
{
    static const std::array fonts = [] {
        const QStringList sans{u"Inter"_s, QApplication::font().family()};
        QFont heading = makeFont(sans, 11, QFont::DemiBold);
        heading.setCapitalization(QFont::AllUppercase);
        heading.setLetterSpacing(QFont::AbsoluteSpacing, 0.3);
        // The "NL" cut has no ligatures: "!=" in a log or a file must look like what it is.
        QFont mono = makeFont({u"JetBrains Mono NL"_s, u"JetBrains Mono"_s, u"monospace"_s}, 12);
        mono.setStyleHint(QFont::Monospace, QFont::PreferNoShaping);
        return std::array{makeFont(sans, 13),
                          makeFont(sans, 12),
                          makeFont(sans, 13, QFont::DemiBold),
                          makeFont(sans, 15, QFont::DemiBold),
                          makeFont(sans, 19, QFont::DemiBold),
                          makeFont(sans, 24, QFont::DemiBold),
                          heading,
                          mono};
    }();
    return fonts.at(static_cast<std::size_t>(role));
}

const QFont& theme::fontFor(Font role, QStringView text)
{
    static const std::array unshaped = [] {
        std::array<QFont, static_cast<std::size_t>(Font::Mono) + 1> fonts;
        for (std::size_t each = 0; each < fonts.size(); ++each) {
            fonts.at(each) = font(static_cast<Font>(each));
            fonts.at(each).setStyleStrategy(QFont::PreferNoShaping);
        }
        return fonts;
    }();
    const auto standsAlone = [](QChar character) {
        return character.script() == QChar::Script_Latin || character.script() == QChar::Script_Common;
    };
    return std::ranges::all_of(text, standsAlone) ? unshaped.at(static_cast<std::size_t>(role)) : font(role);
}

QColor theme::blend(const QColor& top, const QColor& bottom)
{
    const auto mix = [&](float over, float under) { return std::lerp(under, over, top.alphaF()); };
    return QColor::fromRgbF(mix(top.redF(), bottom.redF()), mix(top.greenF(), bottom.greenF()),
                            mix(top.blueF(), bottom.blueF()));
}

double theme::contrast(const QColor& first, const QColor& second)
{
    const double ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
    return std::max(ratio, 1 / ratio);
}

} // namespace signalbox
