#include "views/widgets/Card.h"

#include "views/widgets/Layouts.h"

#include <QPainter>

namespace signalbox {

Surface::Surface(QColor Colors::*token, QWidget* parent)
    : QWidget(parent)
    , m_token(token)
{
}

void Surface::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(rect(), theme::colors().*m_token);
}

Card::Card(Tone tone, QWidget* parent)
    : QWidget(parent)
    , m_tone(tone)
{
}

void Card::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void Card::setOutlined(bool outlined)
{
    m_outlined = outlined;
    update();
}

void Card::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const Colors& colors = theme::colors();
    if (m_tone == Tone::Plain)
        return paintBox(painter, rect(), theme::cardRadius, colors.panel, colors.border);
    QColor fill = colors.tint(m_tone);
    fill.setAlphaF(fill.alphaF() * 0.7F);
    paintBox(painter, rect(), theme::cardRadius, fill, m_outlined ? colors.of(m_tone) : QColor(Qt::transparent));
}

StatTile::StatTile(const QString& figure, const QString& caption, Tone tone)
    : m_figure(new Label(figure, Font::Figure, tone))
    , m_caption(new Label(caption, Font::Small, Tone::Muted))
{
    setLayout(columnOf({m_figure, m_caption}, 4, {17, 12, 17, 13}));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void StatTile::set(const QString& figure, const QString& caption, Tone tone)
{
    m_figure->setText(figure);
    m_figure->setTone(tone);
    m_caption->setText(caption);
}

Banner::Banner(Tone tone, const QString& title, const QString& text)
    : m_title(paragraph({}, tone, Font::Strong))
    , m_text(paragraph())
    , m_note(paragraph({}, Tone::Muted))
    , m_steps(rowOf({}, 12))
{
    auto* row = rowOf({}, 0, {14, 10, 14, 10});
    row->addLayout(columnOf({m_title, m_text, m_note}, 4), 1);
    row->addLayout(m_steps);
    setLayout(row);
    set(tone, title, text);
}

void Banner::set(Tone tone, const QString& title, const QString& text, const QString& note)
{
    setTone(tone);
    m_title->setTone(tone);
    for (const auto& [label, content] : {std::pair(m_title, title), {m_text, text}, {m_note, note}}) {
        label->setText(content);
        label->setVisible(!content.isEmpty());
    }
}

void Banner::setSteps(const std::vector<NextStep>& steps, Button::Kind kind)
{
    clearLayout(m_steps);
    m_steps->setContentsMargins(steps.empty() ? 0 : 16, 0, 0, 0);
    for (const NextStep& step : steps)
        m_steps->addWidget(new Button(step.text, kind, step.run));
}

Popup::Popup(QWidget* parent)
    : QWidget(parent, Qt::Popup)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
}

void Popup::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintBox(painter, rect(), 0, theme::colors().panel, theme::colors().line);
}

} // namespace signalbox
