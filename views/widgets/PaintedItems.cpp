#include "views/widgets/PaintedItems.h"

#include <QAccessibleWidget>
#include <QHash>
#include <QWidget>

namespace signalbox {
namespace {

class AccessibleItem : public QAccessibleInterface, public QAccessibleActionInterface {
public:
    AccessibleItem(QWidget& widget, PaintedItems& items, int item)
        : m_widget(widget)
        , m_items(items)
        , m_item(item)
    {
    }

    int item() const { return m_item; }

    bool isValid() const override { return m_item < m_items.itemCount(); }
    QObject* object() const override { return nullptr; }
    QAccessibleInterface* parent() const override { return QAccessible::queryAccessibleInterface(&m_widget); }
    QAccessibleInterface* childAt(int, int) const override { return nullptr; }
    QAccessibleInterface* child(int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface*) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text, const QString&) override { }
    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name && isValid() ? m_items.itemName(m_item) : QString();
    }
    QRect rect() const override
    {
        return isValid() ? m_items.itemRect(m_item).translated(m_widget.mapToGlobal(QPoint())) : QRect();
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.focusable = state.selectable = true;
        state.selected = m_items.currentItem() == m_item;
        state.focused = state.selected && m_widget.hasFocus();
        return state;
    }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this) : nullptr;
    }

    QStringList actionNames() const override { return {pressAction()}; }
    QStringList keyBindingsForAction(const QString&) const override { return {}; }

    void doAction(const QString&) override
    {
        if (isValid())
            m_items.activateItem(m_item);
    }

private:
    QWidget& m_widget;
    PaintedItems& m_items;
    int m_item;
};

/// The painted items come first, then the widget's real children.
class AccessibleItemList : public QAccessibleWidget {
public:
    AccessibleItemList(QWidget* widget, PaintedItems& items)
        : QAccessibleWidget(widget, QAccessible::List)
        , m_items(items)
    {
    }

    ~AccessibleItemList() override
    {
        for (const QAccessible::Id id : std::as_const(m_children))
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return m_items.itemCount() + QAccessibleWidget::childCount(); }
    QAccessibleInterface* focusChild() const override { return child(m_items.currentItem()); }

    QAccessibleInterface* child(int index) const override
    {
        if (index < 0 || index >= m_items.itemCount())
            return QAccessibleWidget::child(index - m_items.itemCount());
        if (!m_children.contains(index))
            m_children.insert(index,
                              QAccessible::registerAccessibleInterface(new AccessibleItem(*widget(), m_items, index)));
        return QAccessible::accessibleInterface(m_children.value(index));
    }

    int indexOfChild(const QAccessibleInterface* child) const override
    {
        if (const auto* item = dynamic_cast<const AccessibleItem*>(child))
            return item->item();
        const int index = QAccessibleWidget::indexOfChild(child);
        return index < 0 ? index : index + m_items.itemCount();
    }

private:
    PaintedItems& m_items;
    mutable QHash<int, QAccessible::Id> m_children;
};

QAccessibleInterface* makeItemList(const QString&, QObject* object)
{
    auto* items = dynamic_cast<PaintedItems*>(object);
    return items ? new AccessibleItemList(qobject_cast<QWidget*>(object), *items) : nullptr;
}

} // namespace

PaintedItems::PaintedItems()
{
    // Qt ignores a factory that it has already.
    QAccessible::installFactory(makeItemList);
}

void PaintedItems::announceCurrentItem()
{
    auto* widget = dynamic_cast<QWidget*>(this);
    if (!QAccessible::isActive() || !widget->hasFocus() || currentItem() < 0)
        return;
    QAccessibleEvent event(widget, QAccessible::Focus);
    event.setChild(currentItem());
    QAccessible::updateAccessibility(&event);
}

} // namespace signalbox
