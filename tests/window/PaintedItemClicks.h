#pragma once

#include "tests/window/WindowFixture.h"
#include "views/widgets/PaintedItems.h"

#include <QAbstractScrollArea>

namespace signalbox::test {

/// The first painted item whose accessible name holds the text; -1 if there is none.
inline int itemNamed(const PaintedItems& items, const QString& text)
{
    for (int item = 0; item < items.itemCount(); ++item) {
        if (items.itemName(item).contains(text))
            return item;
    }
    return -1;
}

/// Clicks that item with the mouse, and settles. False if there is none in view.
template <typename View>
bool clickItem(View& view, const QString& text)
{
    const auto* area = qobject_cast<QAbstractScrollArea*>(&view);
    QWidget* surface = area ? area->viewport() : &view;
    const int item = itemNamed(view, text);
    if (item < 0 || !surface->rect().contains(view.itemRect(item).center()))
        return false;
    view.setFocus();
    QTest::mouseClick(surface, Qt::LeftButton, {}, view.itemRect(item).center());
    WindowFixture::settle();
    return true;
}

} // namespace signalbox::test
