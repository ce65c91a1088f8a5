#include "views/widgets/Layouts.h"

#include "views/widgets/Card.h"

namespace signalbox {
namespace {

template <typename Layout>
Layout* filledLayout(std::initializer_list<QWidget*> widgets, int spacing, QMargins margins)
{
    auto* layout = new Layout;
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int spacing, QMargins margins)
{
    return filledLayout<QHBoxLayout>(widgets, spacing, margins);
}

QVBoxLayout* columnOf(std::initializer_list<QWidget*> widgets, int spacing, QMargins margins)
{
    return filledLayout<QVBoxLayout>(widgets, spacing, margins);
}

QWidget* widgetOf(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (QLayout* inner = item->layout()) {
            clearLayout(inner);
        }
    }
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

QWidget* divider(Qt::Orientation orientation)
{
    auto* line = new Surface(&Colors::border);
    if (orientation == Qt::Horizontal)
        line->setFixedHeight(1);
    else
        line->setFixedWidth(1);
    return line;
}

} // namespace signalbox
