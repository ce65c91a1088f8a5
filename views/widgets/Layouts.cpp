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

QSplitter* splitter(const QString& name, Qt::Orientation orientation,
                    std::initializer_list<std::pair<QWidget*, int>> panes)
{
    auto* made = new QSplitter(orientation);
    made->setObjectName(name);
    made->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [pane, size] : panes) {
        made->addWidget(pane);
        made->setStretchFactor(made->count() - 1, size == 0 ? 1 : 0);
        sizes << std::max(size, 1);
    }
    made->setSizes(sizes);
    return made;
}

QLineEdit* lineEdit(const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->findChild<QAbstractButton*>()->setAccessibleName(QStringLiteral("Clear"));
    return field;
}

QWidget* captioned(const QString& caption, QWidget* field)
{
    field->setAccessibleName(caption);
    return widgetOf(columnOf({new Label(caption, Font::Small, Tone::Muted), field}, 4));
}

QWidget* centredColumn(QLayout* column, int width, Qt::Alignment vertical)
{
    auto* tall = columnOf({}, 0);
    tall->addStretch(vertical == Qt::AlignTop ? 0 : 4);
    tall->addLayout(column);
    tall->addStretch(5);
    QWidget* narrow = widgetOf(tall);
    narrow->setMaximumWidth(width);
    auto* wide = rowOf({nullptr, narrow, nullptr}, 0,
                       {16, vertical == Qt::AlignTop ? 32 : 8, 16, vertical == Qt::AlignTop ? 32 : 8});
    wide->setStretch(1, 1000);
    return widgetOf(wide);
}

} // namespace signalbox
