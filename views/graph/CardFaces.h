#pragma once

#include "views/graph/GraphScene.h"

namespace signalbox {

/// Words and measures every card. `sizes` gets what the layout needs to know.
IdVector<CardId, CardFace> makeCardFaces(const Plan& plan, const CardGraph& graph, IdVector<CardId, QSizeF>& sizes);

/// Lets a card's cells fill the width that the layout gave it.
void stretchFace(CardFace& face, qreal width);

} // namespace signalbox
