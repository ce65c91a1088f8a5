#pragma once

#include <vector>

namespace signalbox {

/// A connected graph in columns, whose every edge joins neighbouring columns.
struct Layers {
    struct Slot {
        int column = 0;
        double height = 0;
        /// Positions in `items`.
        std::vector<int> sources;
    };

    /// In the order that they should keep from top to bottom, other things being equal.
    std::vector<Slot> items;
    double gap = 0;
};

/// The y of each slot's centre, with the top of the highest at 0. Safe to call on several threads.
std::vector<double> placeLayers(const Layers& layers);

} // namespace signalbox
