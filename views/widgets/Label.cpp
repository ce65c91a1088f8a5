#include "views/widgets/Label.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTextLayout>

namespace signalbox {
namespace {

// QLabel breaks only between words, and so cuts off a long path or address.
int wrapLabel(QTextLayout& layout, const QLabel& label, Font font, int width)
{
    QTextOption option(label.alignment() & Qt::AlignHorizontal_Mask);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setText(label.text().replace(u'\n', QChar::LineSeparator));
    layout.setFont(theme::fontFor(font, label.text()));
    layout.setTextOption(option);
    const int pitch = label.fontMetrics().height() + 1;
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition(QPointF(0, height));
        height += pitch;
    }
    layout.endLayout();
    return height;
}

} // namespace

QString plainTooltip(const QString& text)
{
    if (text.isEmpty())
        return {};
    constexpr qsizetype longestUnwrapped = 90;
    const bool wraps =
        std::ranges::any_of(text.split(u'\n'), [](const QString& line) { return line.size() > longestUnwrapped; });
    return u"<p style='white-space:%1'>%2</p>"_s.arg(wraps ? u"pre-wrap"_s : u"pre"_s, text.toHtmlEscaped());
}

QString plainMenuText(QString text)
{
    return text.replace(u'&', u"&&"_s).replace(u'\t', u' ').replace(u'\n', u' ');
}

Label::Label(const QString& text, Font font, Tone tone, QWidget* parent)
    : QLabel(parent)
    , m_font(font)
    , m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setFont(theme::font(font));
    setText(text);
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

QSize Label::sizeHint() const
{
    if (wordWrap())
        return QLabel::sizeHint();
    return QSize(textWidth(text(), m_font), fontMetrics().height()).grownBy(contentsMargins());
}

QSize Label::minimumSizeHint() const
{
    const QSize whole = wordWrap() ? QLabel::minimumSizeHint() : sizeHint();
    return {std::min(whole.width(), 36), whole.height()};
}

int Label::heightForWidth(int width) const
{
    if (!wordWrap())
        return -1;
    const QMargins margins = contentsMargins();
    QTextLayout layout;
    return wrapLabel(layout, *this, m_font, width - margins.left() - margins.right()) + margins.top()
        + margins.bottom();
}

bool Label::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || wordWrap() || sizeHint().width() <= width())
        return QLabel::event(event);
    showTooltip(*event, text(), this);
    return true;
}

void Label::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QColor color = theme::colors().of(isEnabled() ? m_tone : Tone::Muted);
    if (wordWrap()) {
        painter.setPen(color);
        QTextLayout layout;
        const int spare = contentsRect().height() - wrapLabel(layout, *this, m_font, contentsRect().width());
        layout.draw(&painter,
                    contentsRect().topLeft() + QPoint(0, alignment() & Qt::AlignVCenter ? std::max(0, spare / 2) : 0));
    } else {
        paintText(painter, contentsRect(), text(), m_font, color, alignment() & Qt::AlignHorizontal_Mask,
                  Qt::ElideRight);
    }
}

Label* paragraph(const QString& text, Tone tone, Font font)
{
    auto* label = new Label(text, font, tone);
    label->setWordWrap(true);
    return label;
}

Label* sectionHeading(const QString& text)
{
    return new Label(text, Font::Heading, Tone::Muted);
}

Pill::Pill(const QString& text, Tone tone, QWidget* parent)
    : Label(text, Font::Small, tone, parent)
{
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    if (text.isEmpty())
        hide();
}

void Pill::set(const QString& text, Tone tone)
{
    setText(text);
    setTone(tone);
    // Showing a widget that has no parent yet would open a window.
    if (parentWidget() || text.isEmpty())
        setVisible(!text.isEmpty());
    else
        setAttribute(Qt::WA_WState_ExplicitShowHide, false);
}

QSize Pill::sizeHint() const
{
    return pillSize(text());
}

void Pill::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintPill(painter, rect(), text(), tone());
}

StatusMark::StatusMark(Status status, int size, QWidget* parent)
    : QWidget(parent)
{
    setFixedSize(size, size);
    setStatus(status);
}

void StatusMark::setStatus(Status status, bool passedOnRerun)
{
    m_status = status;
    m_passedOnRerun = passedOnRerun;
    setAccessibleName(passedOnRerun ? u"passed on re-run"_s : statusName(status));
    setToolTip(accessibleName());
    update();
}

void StatusMark::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintStatus(painter, rect(), m_status, m_passedOnRerun);
}

} // namespace signalbox
