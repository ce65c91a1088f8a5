#include "views/graph/GraphView.h"

#include "graph/CardText.h"
#include "model/base/Text.h"
#include "views/widgets/Input.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace signalbox {

GraphView::GraphView(const Context& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    setAccessibleName(u"Graph of jobs"_s);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void GraphView::setScene(GraphScenePtr scene, JobMarks marks, bool anew)
{
    m_scene = std::move(scene);
    m_emphasis = {};
    m_camera.setSizes(m_scene->bounds().size(), size());
    if (anew) {
        m_followsSize = true;
        m_camera.fitReadably();
    }
    setMarks(std::move(marks));
    if (anew)
        revealSelection();
}

void GraphView::setMarks(JobMarks marks)
{
    m_marks = std::move(marks);
    const std::optional<int> before = std::exchange(m_emphasis.selected, m_scene->spotOf(m_marks));
    m_emphasis.related = selectedCard() ? m_scene->graph().relativesOf(*selectedCard()) : IdVector<CardId, bool>();
    if (before != m_emphasis.selected)
        announceCurrentItem();
    cameraChanged();
}

std::optional<CardId> GraphView::selectedCard() const
{
    return m_emphasis.selected ? std::optional(m_scene->spots()[*m_emphasis.selected].card) : std::nullopt;
}

void GraphView::steer(const std::function<void(Camera&)>& change)
{
    m_followsSize = false;
    change(m_camera);
    cameraChanged();
}

void GraphView::zoomBy(qreal factor)
{
    steer([&](Camera& camera) { camera.zoom(factor, QRectF(rect()).center()); });
}

void GraphView::cameraChanged()
{
    update();
    Q_EMIT looksChanged();
}

void GraphView::revealSelection()
{
    const std::optional<int> wanted =
        m_emphasis.selected || !m_followsSize ? m_emphasis.selected : m_scene->firstFailure();
    if (!wanted)
        return;
    const Spot& spot = m_scene->spots()[*wanted];
    m_camera.reveal(m_scene->layout().frames[spot.card]);
    m_camera.reveal(spot.rect);
    // The overview and the controls float over the bottom of the graph.
    for (const QWidget* floating : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const QRect cover(floating->x(), height() - floating->height() - floatingMargin, floating->width(), height());
        if (!floating->isHidden() && cover.intersects(itemRect(*wanted)))
            m_camera.pan({0, qreal(cover.top() - itemRect(*wanted).bottom() - theme::gap)});
    }
    cameraChanged();
}

void GraphView::revealMatch()
{
    const auto matches = [&](const Spot& spot) {
        return m_scene->graph().cards[spot.card].children.empty() && m_marks.passesFilter(m_scene->instancesAt(spot));
    };
    auto found = m_scene->spots() | std::views::filter(matches);
    if (!found.empty()
        && std::ranges::none_of(found, [&](const Spot& spot) { return m_camera.visible().contains(spot.rect); }))
        steer([&](Camera& camera) { camera.reveal(found.front().rect); });
}

int GraphView::itemCount() const
{
    return m_scene ? static_cast<int>(m_scene->spots().size()) : 0;
}

QString GraphView::itemName(int item) const
{
    const Spot& spot = m_scene->spots()[item];
    const GraphCard& card = m_scene->graph().cards[spot.card];
    const Grid* grid = card.grid ? &m_scene->plan()->grids[*card.grid] : nullptr;
    if (spot.kind == Spot::Kind::Cell)
        return m_marks.describe(grid->cells[spot.index], *grid);
    QStringList lines{m_marks.describe(card.title, m_scene->instancesAt(spot))};
    if (spot.kind == Spot::Kind::Head) {
        if (grid)
            lines << u"%1 grid: %2"_s.arg(gridKindName(grid->kind), grid->describeAxes());
        lines += cardNotes(*m_scene->plan(), card);
        for (const Problem* problem : m_scene->face(spot.card).problems | std::views::take(5))
            lines << u"Line %1: %2"_s.arg(QString::number(problem->position.line), problem->message);
    }
    return lines.join(u'\n');
}

QRect GraphView::itemRect(int item) const
{
    return m_camera.toView(m_scene->spots()[item].rect).toAlignedRect();
}

std::optional<int> GraphView::spotAt(QPointF inView) const
{
    return m_scene ? m_scene->spotAt(m_camera.toScene(inView)) : std::nullopt;
}

void GraphView::choose(int spot, bool opens)
{
    const GraphScenePtr scene = m_scene;
    const Spot& chosen = scene->spots()[spot];
    const GraphCard& card = scene->graph().cards[chosen.card];
    const std::span<const InstanceId> instances = scene->instancesAt(chosen);
    if (chosen.kind != Spot::Kind::Head || card.kind == GraphCard::Kind::Family
        || (instances.size() == 1 && card.children.empty()))
        m_marks.choose(m_context.selection, instances, opens);
    else
        m_context.selection.select(scene->plan()->nodes[card.nodes.front()].path);
}

void GraphView::click(QPointF inView)
{
    const std::optional<int> spot = spotAt(inView);
    if (!spot) {
        m_context.selection.select({});
        return;
    }
    const CardId card = m_scene->spots()[*spot].card;
    const CardFace& face = m_scene->face(card);
    const QRectF& frame = m_scene->layout().frames[card];
    const QRectF problemLine(frame.left(), frame.top() + face.headHeight - card::lineHeight, frame.width(),
                             card::lineHeight);
    if (m_scene->foldButtonOf(card).contains(m_camera.toScene(inView)))
        Q_EMIT foldRequested(card);
    else if (!face.problems.empty() && problemLine.contains(m_camera.toScene(inView)))
        m_context.selection.showSource(face.problems.front()->path, face.problems.front()->position.line);
    else
        choose(*spot, true);
}

void GraphView::step(QPointF direction)
{
    if (itemCount() == 0)
        return;
    if (const std::optional<int> next = m_emphasis.selected ? m_scene->spotBeside(*m_emphasis.selected, direction) : 0)
        choose(*next, false);
}

void GraphView::hover(std::optional<int> spot)
{
    if (spot == m_emphasis.hovered)
        return;
    for (const std::optional<int> changed : {std::exchange(m_emphasis.hovered, spot), spot}) {
        if (changed)
            update(m_camera.toView(m_scene->layout().frames[m_scene->spots()[*changed].card])
                       .toAlignedRect()
                       .adjusted(-2, -2, 2, 2));
    }
    setCursor(spot ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

bool GraphView::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<int> spot = spotAt(help->pos());
        showTooltip(*event, spot ? itemName(*spot) : QString(), this, spot ? itemRect(*spot) : QRect());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture)
            steer([&](Camera& camera) { camera.zoom(1 + gesture->value(), gesture->position()); });
    }
    return QWidget::event(event);
}

void GraphView::paintEvent(QPaintEvent* event)
{
    QPainter canvas(this);
    canvas.fillRect(event->rect(), theme::colors().canvas);
    if (!m_scene)
        return;
    canvas.translate(m_camera.offset());
    canvas.scale(m_camera.scale(), m_camera.scale());
    painter().paint(canvas,
                    {m_camera.toScene(event->rect().topLeft()), QSizeF(event->rect().size()) / m_camera.scale()},
                    m_camera.visible(), m_camera.scale());
}

void GraphView::resizeEvent(QResizeEvent*)
{
    if (!m_scene)
        return;
    m_camera.setSizes(m_scene->bounds().size(), size());
    if (m_followsSize)
        m_camera.fitReadably();
    revealSelection();
    cameraChanged();
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    constexpr qreal notch = 120;
    const QPointF turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        steer([&](Camera& camera) { camera.zoom(std::pow(1.2, turn.y() / notch), event->position()); });
        return;
    }
    const QPointF by = event->pixelDelta().isNull() ? turn * 0.75 : QPointF(event->pixelDelta());
    steer([&](Camera& camera) { camera.pan(event->modifiers().testFlag(Qt::ShiftModifier) ? by.transposed() : by); });
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton) {
        event->ignore();
        return;
    }
    m_grab = event->position();
    m_isDragging = false;
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_grab) {
        hover(spotAt(event->position()));
        return;
    }
    const QPointF by = event->position() - *m_grab;
    m_isDragging |= by.manhattanLength() >= QApplication::startDragDistance();
    if (m_isDragging) {
        m_grab = event->position();
        setCursor(Qt::ClosedHandCursor);
        steer([&](Camera& camera) { camera.pan(by); });
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_grab, std::nullopt))
        return;
    unsetCursor();
    if (m_isDragging || event->button() != Qt::LeftButton)
        return;
    // A log may open below, and what was clicked should not jump.
    m_followsSize = false;
    click(event->position());
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const std::optional<int> spot = spotAt(event->position());
    if (!spot) {
        steer(&Camera::fit);
        return;
    }
    const Spot& hit = m_scene->spots()[*spot];
    if (hit.kind == Spot::Kind::Head && !m_scene->foldButtonOf(hit.card).contains(m_camera.toScene(event->position())))
        Q_EMIT foldRequested(hit.card);
}

void GraphView::leaveEvent(QEvent*)
{
    hover(std::nullopt);
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    constexpr qreal keyPan = 80;
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const QPointF direction = directions.value(event->key());
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier))
        steer([&](Camera& camera) { camera.pan(-direction * keyPan); });
    else if (!direction.isNull())
        step(direction);
    else if (isEnter(*event) && m_emphasis.selected)
        choose(*m_emphasis.selected, true);
    else if (event->key() == Qt::Key_Escape && m_emphasis.selected)
        m_context.selection.select({});
    else
        event->ignore();
}

void GraphView::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    if (const std::optional<int> spot = byMouse ? spotAt(event->pos()) : m_emphasis.selected) {
        const QPoint where = byMouse ? event->globalPos() : mapToGlobal(itemRect(*spot).center());
        choose(*spot, false);
        m_context.actions.popUpForJob(where);
    } else {
        m_context.actions.popUp({u"graph.fit"_s, u"graph.openAll"_s, u"graph.closeAll"_s, {}, u"export.graph"_s},
                                event->globalPos());
    }
}

} // namespace signalbox
