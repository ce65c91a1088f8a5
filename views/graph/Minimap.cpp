#include "views/graph/Minimap.h"

#include "model/base/Text.h"
#include "views/graph/GraphView.h"

#include <QMouseEvent>
#include <QPainter>

namespace signalbox {

Minimap::Minimap(GraphView& view)
    : m_view(view)
{
    setAccessibleName(u"Overview of the graph"_s);
    setCursor(Qt::PointingHandCursor);
    setFixedSize(132, 88);
}

void Minimap::invalidate()
{
    m_picture = {};
    update();
}

QTransform Minimap::fromScene() const
{
    // A graph a hundred times taller than wide would be a line, so proportions give way, up to a point.
    constexpr qreal mostStretch = 40;
    const QRectF room = QRectF(rect()).adjusted(6, 6, -6, -6);
    const QRectF scene = m_view.scene()->bounds();
    const qreal even = std::min(room.width() / scene.width(), room.height() / scene.height());
    const qreal across =
        scene.height() > 3 * scene.width() ? std::min(room.width() / scene.width(), even * mostStretch) : even;
    return QTransform()
        .translate(room.center().x(), room.center().y())
        .scale(across, even)
        .translate(-scene.center().x(), -scene.center().y());
}

void Minimap::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        invalidate();
}

void Minimap::paintEvent(QPaintEvent*)
{
    const GraphScenePtr& scene = m_view.scene();
    if (!scene || scene->bounds().isEmpty())
        return;
    const Colors& colors = theme::colors();
    const QTransform transform = fromScene();
    if (m_picture.size() != size() * devicePixelRatio()) {
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(Qt::transparent);
        QPainter picture(&m_picture);
        paintBox(picture, rect(), theme::controlRadius, colors.panel, colors.border);
        const ScenePainter cards = m_view.painter();
        // Failures go on top, a pixel high at least, so that one in thousands still shows.
        for (const bool failures : {false, true}) {
            for (const CardId card : scene->graph().cards.ids()) {
                const QRectF box = transform.mapRect(scene->layout().frames[card]);
                const QColor color = cards.flatColor(card);
                if (scene->graph().cards[card].children.empty() && (color == colors.bad) == failures)
                    picture.fillRect(
                        QRectF(box.topLeft(), box.size().expandedTo({1, 1})),
                        failures ? color
                                 : theme::blend(colors.tint(color), theme::blend(colors.tint(color), colors.border)));
            }
        }
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    QRectF seen = transform.mapRect(m_view.camera().visible()) & QRectF(rect()).adjusted(2, 2, -2, -2);
    seen.setHeight(std::max(seen.height(), 3.0));
    paintBox(painter, seen, 2, colors.tint(Tone::Accent), colors.accent);
}

void Minimap::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    if (m_view.scene() && event->buttons().testFlag(Qt::LeftButton))
        m_view.steer([&](Camera& camera) { camera.centreOn(fromScene().inverted().map(event->position())); });
}

} // namespace signalbox
