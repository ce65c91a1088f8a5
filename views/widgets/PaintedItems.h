#pragma once

#include <QRect>
#include <QString>

namespace signalbox {

/// A second base for a widget that paints its own items. It shows them to screen readers, as a list.
class PaintedItems {
public:
    virtual ~PaintedItems() = default;

    virtual int itemCount() const = 0;
    virtual QString itemName(int item) const = 0;
    /// In the widget's coordinates.
    virtual QRect itemRect(int item) const = 0;
    /// -1 if there is none.
    virtual int currentItem() const = 0;
    virtual void activateItem(int item) = 0;

protected:
    PaintedItems();

    /// Call it when the current item has changed.
    void announceCurrentItem();
};

} // namespace signalbox
