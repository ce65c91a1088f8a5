#pragma once

#include "views/graph/GraphScene.h"

namespace signalbox {

/// Paints a scene, for the window or for a file. The smaller the scale, the less detail.
class ScenePainter {
public:
    struct Emphasis {
        /// Positions in GraphScene::spots.
        std::optional<int> selected;
        std::optional<int> hovered;
        /// What the selected card waits for and what waits for it; empty if none is selected.
        IdVector<CardId, bool> related;
    };

    ScenePainter(const GraphScene& scene, const JobMarks& marks, const Emphasis& emphasis, const Colors& colors);

    /// Paints the `dirty` part of what is `visible`. Both are in the scene's coordinates, as the painter is.
    void paint(QPainter& painter, const QRectF& dirty, const QRectF& visible, qreal scale) const;
    /// The one colour that stands for a card when it is too small for more.
    QColor flatColor(CardId card) const;

private:
    void paintHeadings(QPainter& painter) const;
    void paintRoutes(QPainter& painter, const QRectF& visible, qreal scale) const;
    void paintCard(QPainter& painter, CardId card, const QRectF& visible, qreal scale) const;
    void paintHead(QPainter& painter, CardId card, const Progress& progress) const;
    void paintBody(QPainter& painter, CardId card, const QRectF& visible) const;
    void paintFlatCells(QPainter& painter, CardId card) const;
    void paintSteps(QPainter& painter, CardId card) const;

    bool isLit(const EdgeRoute& route) const;
    bool isFaded(CardId card) const;
    bool isAt(std::optional<int> spot, CardId card, Spot::Kind kind, int index = 0) const;

    const GraphScene& m_scene;
    const JobMarks& m_marks;
    const Emphasis& m_emphasis;
    const Colors& m_colors;
};

} // namespace signalbox
