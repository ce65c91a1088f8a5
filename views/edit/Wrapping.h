#pragma once

#include <QLayout>
#include <QScrollArea>

namespace signalbox {

/// Puts its items side by side, in as many rows as they need.
class WrappingLayout : public QLayout {
public:
    WrappingLayout();
    ~WrappingLayout() override { qDeleteAll(m_items); }

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? m_items.takeAt(index) : nullptr; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {200, rowHeight}; }
    void setGeometry(const QRect& box) override;

private:
    static constexpr int rowHeight = 24;

    QList<QRect> placesWithin(int width) const;

    QList<QLayoutItem*> m_items;
};

/// Asks for the height of its content, and scrolls when it gets less.
class FittingScrollArea : public QScrollArea {
public:
    explicit FittingScrollArea(QLayout* content);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, std::min(sizeHint().height(), 70)}; }

protected:
    bool event(QEvent* event) override;
};

} // namespace signalbox
