#include "views/edit/Wrapping.h"

#include "views/widgets/Layouts.h"

#include <QEvent>

namespace signalbox {

WrappingLayout::WrappingLayout()
{
    setContentsMargins({});
    setSpacing(6);
}

QList<QRect> WrappingLayout::placesWithin(int width) const
{
    QList<QRect> places;
    QPoint next;
    for (const QLayoutItem* item : m_items) {
        const int wanted = std::min(item->sizeHint().width(), width);
        if (next.x() > 0 && next.x() + wanted > width)
            next = {0, next.y() + rowHeight + 4};
        places.append({next, QSize(wanted, rowHeight)});
        next.rx() += wanted + spacing();
    }
    return places;
}

int WrappingLayout::heightForWidth(int width) const
{
    return m_items.isEmpty() ? 0 : placesWithin(width).last().bottom() + 1;
}

void WrappingLayout::setGeometry(const QRect& box)
{
    QLayout::setGeometry(box);
    const QList<QRect> places = placesWithin(box.width());
    for (qsizetype item = 0; item < places.size(); ++item)
        m_items[item]->setGeometry(places[item].translated(box.topLeft()));
}

FittingScrollArea::FittingScrollArea(QLayout* content)
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setWidget(widgetOf(content));
    viewport()->setAutoFillBackground(false);
    widget()->setAutoFillBackground(false);
}

QSize FittingScrollArea::sizeHint() const
{
    return {0, widget()->hasHeightForWidth() ? widget()->heightForWidth(width()) : widget()->sizeHint().height()};
}

bool FittingScrollArea::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
        updateGeometry();
    return QScrollArea::event(event);
}

} // namespace signalbox
