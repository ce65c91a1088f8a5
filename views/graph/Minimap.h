#pragma once

#include <QImage>
#include <QWidget>

namespace signalbox {

class GraphView;

/// The whole graph in small, with the part in view outlined. Click or drag to go there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(GraphView& view);

    /// Call it when the cards' colours have changed.
    void invalidate();

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QTransform fromScene() const;

    GraphView& m_view;
    QImage m_picture;
};

} // namespace signalbox
