#pragma once

#include "graph/CardGraph.h"

#include <QRectF>

namespace signalbox {

/// A line from cards to cards that need them.
struct EdgeRoute {
    /// Several on one side where many-to-many edges meet in a junction.
    std::vector<CardId> from;
    std::vector<CardId> to;
    /// From left to right. Where two neighbours differ in y, the line swings from one to the other.
    std::vector<QPointF> points;
    QRectF bounds;
};

struct ColumnHeading {
    Stage stage = Stage::Other;
    QRectF area;
};

/// Where everything lies, in device-independent pixels at 100%.
struct GraphLayout {
    IdVector<CardId, QRectF> frames;
    /// Whether a heading names the card's stage; if not, the card does.
    IdVector<CardId, bool> isHeaded;
    std::vector<EdgeRoute> routes;
    std::vector<ColumnHeading> headings;
    QSizeF size;
};

/// `sizes` has each card's size; for an open call, that of its title bar.
GraphLayout layOutCards(const CardGraph& graph, const IdVector<CardId, QSizeF>& sizes);

} // namespace signalbox
