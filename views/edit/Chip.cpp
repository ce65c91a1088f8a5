#include "views/edit/Chip.h"

#include "views/theme/Paint.h"
#include "views/widgets/Input.h"
#include "views/widgets/Label.h"

#include <QMouseEvent>
#include <QPainter>

namespace signalbox {
namespace {

constexpr int chipPadding = 10;
constexpr int crossWidth = 16;

} // namespace

Chip::Chip(const QString& text, Kind kind, QString family, int position)
    : m_label(text)
    , m_kind(kind)
    , m_family(std::move(family))
    , m_position(position)
{
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setToolTip(plainTooltip(text));
}

QSize Chip::sizeHint() const
{
    const int text = textWidth(m_label, m_kind == Kind::Axis ? Font::Strong : Font::Small);
    return {std::min(text, 260) + 2 * chipPadding + (hasCross() ? crossWidth : 2), 24};
}

void Chip::paintEvent(QPaintEvent*)
{
    const Colors& colors = theme::colors();
    QPainter painter(this);
    const Tone tone = m_kind == Kind::NewValue ? Tone::Good : m_kind == Kind::RemovedValue ? Tone::Bad : Tone::Plain;
    const QColor fill = m_kind != Kind::Axis ? colors.tint(tone == Tone::Plain ? Tone::Muted : tone)
        : underMouse()                       ? colors.hover()
                                             : QColor(Qt::transparent);
    paintBox(painter, rect(), height() / 2.0, fill, hasFocus() || m_isTarget ? colors.accent : Qt::transparent,
             m_isTarget ? 2 : 1);
    const QRect text = rect().adjusted(chipPadding, 0, -chipPadding - (hasCross() ? crossWidth - 2 : 0), 0);
    const qreal taken =
        paintText(painter, text, m_label, m_kind == Kind::Axis ? Font::Strong : Font::Small, colors.of(tone));
    if (m_kind == Kind::RemovedValue)
        painter.fillRect(QRectF(text.left(), height() / 2.0, taken, 1), colors.bad);
    if (hasCross())
        paintSymbol(painter, QRectF(width() - crossWidth - 3, 6, 12, 12), Symbol::Close, colors.of(tone));
}

void Chip::aimAt(Chip* target)
{
    for (Chip* chip : {m_target.data(), target}) {
        if (chip) {
            chip->m_isTarget = chip == target;
            chip->update();
        }
    }
    m_target = target;
    setCursor(target ? Qt::ClosedHandCursor : Qt::PointingHandCursor);
}

void Chip::mouseMoveEvent(QMouseEvent* event)
{
    QAbstractButton::mouseMoveEvent(event);
    auto* other = qobject_cast<Chip*>(window()->childAt(mapTo(window(), event->pos())));
    const bool fits = other && other != this && other->m_family == m_family && other->m_kind != Kind::RemovedValue;
    aimAt(fits && event->buttons().testFlag(Qt::LeftButton) ? other : nullptr);
}

void Chip::mouseReleaseEvent(QMouseEvent* event)
{
    const QPointer<Chip> target = m_target;
    aimAt(nullptr);
    const bool isOnCross = hasCross() && isDown() && event->pos().x() > width() - crossWidth - 6;
    if (!target && !isOnCross)
        return QAbstractButton::mouseReleaseEvent(event);
    setDown(false);
    if (target)
        Q_EMIT moveRequested(target->m_position);
    else
        Q_EMIT removeRequested();
}

void Chip::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isBack = key == Qt::Key_Left || key == Qt::Key_Up;
    if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        Q_EMIT removeRequested();
    else if (isEnter(*event) || key == Qt::Key_Menu)
        click();
    else if (event->modifiers().testFlag(Qt::ShiftModifier) && (isBack || key == Qt::Key_Right || key == Qt::Key_Down))
        Q_EMIT moveRequested(m_position + (isBack ? -1 : 1));
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace signalbox
