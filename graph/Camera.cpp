#include "graph/Camera.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr qreal viewMargin = 24;
// The controls lie along the bottom.
constexpr qreal bottomMargin = 52;

} // namespace

void Camera::setSizes(QSizeF scene, QSizeF view)
{
    m_scene = scene.expandedTo({1, 1});
    m_view = view.expandedTo({4 * viewMargin, 4 * viewMargin});
    pan({});
}

void Camera::pan(QPointF by)
{
    const auto limited = [](qreal offset, qreal scene, qreal view) {
        const qreal kept = std::min(scene, view / 2);
        return std::clamp(offset, kept - scene, view - kept);
    };
    m_offset = {limited(m_offset.x() + by.x(), m_scene.width() * m_scale, m_view.width()),
                limited(m_offset.y() + by.y(), m_scene.height() * m_scale, m_view.height())};
}

void Camera::zoom(qreal factor, QPointF anchor)
{
    const QPointF under = (anchor - m_offset) / m_scale;
    m_scale = std::clamp(m_scale * factor, std::min(0.1, fittingScale()), largestScale);
    pan(anchor - under * m_scale - m_offset);
}

void Camera::centreOn(QPointF inScene)
{
    pan((visible().center() - inScene) * m_scale);
}

qreal Camera::fittingScale() const
{
    return std::min({1.0, (m_view.width() - 2 * viewMargin) / m_scene.width(),
                     (m_view.height() - viewMargin / 2 - bottomMargin) / m_scene.height()});
}

void Camera::showAt(qreal scale)
{
    m_scale = scale;
    const QSizeF spare = m_view - m_scene * scale;
    // Near the top, so that a log can open below without hiding any of it.
    m_offset = {std::max(viewMargin, spare.width() / 2),
                std::clamp((spare.height() - bottomMargin) / 3, viewMargin / 2, viewMargin * 1.5)};
}

void Camera::fit()
{
    showAt(fittingScale());
}

void Camera::fitReadably()
{
    constexpr qreal leastReadable = 0.62;
    // Seeing all of it is worth a little more squinting.
    constexpr qreal leastForWhole = 0.52;
    const qreal byWidth = (m_view.width() - 2 * viewMargin) / m_scene.width();
    showAt(fittingScale() >= leastForWhole ? fittingScale() : std::clamp(byWidth, leastReadable, 0.9));
}

void Camera::reveal(const QRectF& inScene)
{
    const QRectF wanted = toView(inScene).adjusted(-viewMargin, -viewMargin, viewMargin, bottomMargin);
    const auto shift = [](qreal begin, qreal end, qreal view) {
        return begin < 0 ? -begin : std::max(std::min(0.0, view - end), -begin);
    };
    if (!QRectF({}, m_view).contains(toView(inScene)))
        pan({shift(wanted.left(), wanted.right(), m_view.width()),
             shift(wanted.top(), wanted.bottom(), m_view.height())});
}

} // namespace signalbox
