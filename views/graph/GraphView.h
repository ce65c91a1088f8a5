#pragma once

#include "graph/Camera.h"
#include "views/graph/ScenePainter.h"
#include "views/shell/Context.h"
#include "views/widgets/PaintedItems.h"

#include <QWidget>

namespace signalbox {

/// Shows a scene, and turns the pointer and the keys into panning, zooming and selection.
class GraphView : public QWidget, public PaintedItems {
    Q_OBJECT

public:
    /// Child widgets float this far above the bottom edge.
    static constexpr int floatingMargin = 12;

    explicit GraphView(const Context& context, QWidget* parent = nullptr);

    /// Null until there is one.
    const GraphScenePtr& scene() const { return m_scene; }
    const Camera& camera() const { return m_camera; }
    ScenePainter painter() const { return {*m_scene, m_marks, m_emphasis, theme::colors()}; }

    /// The marks are those of the scene's plan. With `anew`, the view starts afresh; else it keeps its place.
    void setScene(GraphScenePtr scene, JobMarks marks, bool anew);
    void setMarks(JobMarks marks);
    /// Changes the camera as the user wishes; it then stays put when the view is resized.
    void steer(const std::function<void(Camera&)>& change);
    void zoomBy(qreal factor);
    /// Without a selection, and until the user has steered, the first failure.
    void revealSelection();
    /// Brings the first job that passes the filter into view, unless one is.
    void revealMatch();
    std::optional<CardId> selectedCard() const;

    int itemCount() const override;
    QString itemName(int item) const override;
    QRect itemRect(int item) const override;
    int currentItem() const override { return m_emphasis.selected.value_or(-1); }
    void activateItem(int item) override { choose(item, true); }

Q_SIGNALS:
    void foldRequested(signalbox::CardId card);
    /// The camera has moved, or the marks have changed.
    void looksChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::optional<int> spotAt(QPointF inView) const;
    void click(QPointF inView);
    void choose(int spot, bool opens);
    void step(QPointF direction);
    void hover(std::optional<int> spot);
    void cameraChanged();

    const Context m_context;
    GraphScenePtr m_scene;
    JobMarks m_marks;
    ScenePainter::Emphasis m_emphasis;
    Camera m_camera;
    bool m_followsSize = true;
    /// Where the pointer was last, while a button is down.
    std::optional<QPointF> m_grab;
    bool m_isDragging = false;
};

} // namespace signalbox
