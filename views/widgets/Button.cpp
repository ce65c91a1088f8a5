#include "views/widgets/Button.h"

#include "views/theme/Style.h"
#include "views/widgets/Input.h"
#include "views/widgets/Label.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainter>
#include <QToolButton>

namespace signalbox {

Button::Button(const QString& text, Kind kind, std::function<void()> onClick)
{
    setAutoDefault(false);
    setFocusPolicy(Qt::TabFocus);
    setLabel(text);
    setKind(kind);
    if (onClick)
        connect(this, &QPushButton::clicked, this, std::move(onClick));
}

Button::Button(QAction* action, Kind kind, const QString& text)
    : Button(text, kind)
{
    const auto follow = [this, action, text] {
        setLabel(text.isEmpty() ? action->iconText() : text);
        setEnabled(action->isEnabled());
        setCheckable(action->isCheckable());
        setChecked(action->isChecked());
        setIcon(action->isChecked() ? symbolIcon(Symbol::Check, Tone::Accent) : QIcon());
        setToolTip(action->toolTip());
        if (parentWidget() || !action->isVisible())
            setVisible(action->isVisible());
    };
    follow();
    connect(action, &QAction::changed, this, follow);
    connect(this, &QPushButton::clicked, action, &QAction::trigger);
}

void Button::setLabel(const QString& text)
{
    m_label = text;
    setText(plainMenuText(text));
}

void Button::setKind(Kind kind)
{
    m_kind = kind;
    setProperty(Style::primaryProperty, kind == Kind::Primary);
    setCursor(kind == Kind::Link ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setSizePolicy(kind == Kind::Link ? QSizePolicy::Maximum : QSizePolicy::Fixed, QSizePolicy::Fixed);
    updateGeometry();
    update();
}

QSize Button::sizeHint() const
{
    if (m_kind == Kind::Picker)
        return pillSize(m_label) + QSize(16, 2);
    return m_kind == Kind::Link ? QSize(textWidth(m_label, Font::Body), 20) : QPushButton::sizeHint();
}

QSize Button::minimumSizeHint() const
{
    return m_kind == Kind::Link ? sizeHint().boundedTo({36, 20}) : sizeHint();
}

void Button::paintEvent(QPaintEvent* event)
{
    if (m_kind == Kind::Secondary || m_kind == Kind::Primary)
        return QPushButton::paintEvent(event);
    QPainter painter(this);
    const Colors& colors = theme::colors();
    if (m_kind == Kind::Picker) {
        paintBox(painter, rect(), height() / 2.0, colors.tint(Tone::Muted),
                 hasFocus()         ? colors.accent
                     : underMouse() ? colors.line
                                    : QColor(Qt::transparent));
        paintText(painter, rect().adjusted(10, 0, -20, 0), m_label, Font::Small, colors.text);
        return paintSymbol(painter, QRectF(width() - 19, 0, 11, height()), Symbol::ChevronDown, colors.muted);
    }
    if (hasFocus())
        paintBox(painter, rect(), 3, colors.tint(Tone::Accent));
    const qreal width = paintText(painter, rect(), m_label, Font::Body, isEnabled() ? colors.accent : colors.muted,
                                  Qt::AlignLeft, Qt::ElideMiddle);
    if (isEnabled() && (underMouse() || hasFocus()))
        painter.fillRect(QRectF(0, height() / 2.0 + 7, width, 1), colors.accent);
}

void Button::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(*event))
        click();
    else
        QPushButton::keyPressEvent(event);
}

QAbstractButton* symbolButton(Symbol symbol, const QString& name, std::function<void()> onClick)
{
    auto* button = new QToolButton;
    button->setIcon(symbolIcon(symbol));
    button->setAutoRaise(true);
    button->setFixedSize(26, 26);
    button->setToolTip(plainTooltip(name));
    button->setAccessibleName(name);
    QObject::connect(button, &QToolButton::clicked, button, std::move(onClick));
    return button;
}

} // namespace signalbox
