#pragma once

#include <QRectF>

namespace signalbox {

/// Which part of a scene a view shows, and how large. The scene never leaves the view altogether.
class Camera {
public:
    static constexpr qreal largestScale = 3;

    qreal scale() const { return m_scale; }
    /// Where the scene's origin lies in the view, on a whole pixel.
    QPointF offset() const { return m_offset.toPoint(); }
    QPointF toScene(QPointF inView) const { return (inView - offset()) / m_scale; }
    QRectF toView(const QRectF& inScene) const
    {
        return {inScene.topLeft() * m_scale + offset(), inScene.size() * m_scale};
    }
    QRectF visible() const { return {toScene({}), m_view / m_scale}; }
    bool showsAll() const { return visible().contains(QRectF({}, m_scene)); }

    void setSizes(QSizeF scene, QSizeF view);
    void pan(QPointF by);
    /// The point of the scene under `anchor` stays there.
    void zoom(qreal factor, QPointF anchor);
    void centreOn(QPointF inScene);
    /// Shows all of the scene, but no larger than life.
    void fit();
    /// As `fit`, unless that would be too small to read: then shows the scene's beginning.
    void fitReadably();
    /// Pans as little as it takes.
    void reveal(const QRectF& inScene);

private:
    qreal fittingScale() const;
    void showAt(qreal scale);

    QSizeF m_scene{1, 1};
    QSizeF m_view{1, 1};
    qreal m_scale = 1;
    QPointF m_offset;
};

} // namespace signalbox
