#include "graph/Layers.h"

#include <graphviz/cgraph.h>
#include <graphviz/gvc.h>

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <string>

namespace signalbox {
namespace {

// Dot's time grows with the square of the graph and it cannot be interrupted; these keep it near 50 ms. Neighbours
// more than 65,535 points apart make it overlap them.
constexpr std::size_t mostSlotsForDot = 200;
constexpr std::size_t mostEdgesForDot = 320;
constexpr double tallestForDot = 20'000;

constexpr double pointsPerInch = 72;

void setAttribute(void* object, std::string name, std::string value)
{
    std::string unset;
    agsafeset(object, name.data(), value.data(), unset.data());
}

/// Not std::to_string, which writes a comma in some locales.
std::string inches(double points)
{
    return std::to_string(static_cast<long>(points / pointsPerInch * 1000)) + "e-3";
}

std::vector<double> placeWithDot(const Layers& layers)
{
    // Graphviz keeps global state, even with a context per thread.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static GVC_t* const context = gvContext();

    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agopen(std::string("cards").data(), Agdirected, nullptr),
                                                              agclose);
    setAttribute(graph.get(), "rankdir", "LR");
    setAttribute(graph.get(), "splines", "none");
    setAttribute(graph.get(), "nodesep", inches(layers.gap));
    std::vector<Agnode_t*> nodes;
    for (const Layers::Slot& slot : layers.items) {
        Agnode_t* node = nodes.emplace_back(agnode(graph.get(), std::to_string(nodes.size()).data(), 1));
        setAttribute(node, "label", "");
        setAttribute(node, "shape", "box");
        setAttribute(node, "fixedsize", "true");
        setAttribute(node, "height", inches(slot.height));
    }
    for (std::size_t target = 0; target < nodes.size(); ++target) {
        for (const int source : layers.items[target].sources)
            agedge(graph.get(), nodes[source], nodes[target], nullptr, 1);
    }
    std::vector<double> centres;
    if (gvLayout(context, graph.get(), "dot") == 0) {
        // Its y axis points up.
        std::ranges::transform(nodes, std::back_inserter(centres), [](Agnode_t* node) { return -ND_coord(node).y; });
        gvFreeLayout(context, graph.get());
    }
    return centres;
}

/// Moves the slots of one column as little as possible from where they want to be, so that none overlap.
void spread(const Layers& layers, std::vector<int> column, std::vector<double>& centres)
{
    struct Block {
        std::size_t first;
        double count;
        /// Of where each member would have the block's top.
        double sum;
        double height;

        double top() const { return sum / count; }
    };
    std::ranges::stable_sort(column, {}, [&](int slot) { return centres[slot]; });
    std::vector<Block> blocks;
    for (std::size_t position = 0; position < column.size(); ++position) {
        const double height = layers.items[column[position]].height;
        Block block{position, 1, centres[column[position]] - height / 2, height + layers.gap};
        for (; !blocks.empty() && blocks.back().top() + blocks.back().height > block.top(); blocks.pop_back()) {
            const Block& above = blocks.back();
            block = {above.first, above.count + block.count, above.sum + block.sum - block.count * above.height,
                     above.height + block.height};
        }
        blocks.push_back(block);
    }
    for (const Block& block : blocks) {
        double y = block.top();
        for (std::size_t position = block.first; position < block.first + static_cast<std::size_t>(block.count);
             ++position) {
            centres[column[position]] = y + layers.items[column[position]].height / 2;
            y += layers.items[column[position]].height + layers.gap;
        }
    }
}

/// Column by column, each slot faces the middle of its sources.
std::vector<double> placeByRule(const Layers& layers)
{
    std::map<int, std::vector<int>> columns;
    for (int slot = 0; slot < std::ssize(layers.items); ++slot)
        columns[layers.items[slot].column].push_back(slot);
    std::vector<double> centres(layers.items.size());
    for (const auto& [number, column] : columns) {
        for (const int slot : column) {
            const std::vector<int>& sources = layers.items[slot].sources;
            for (const int source : sources)
                centres[slot] += centres[source] / static_cast<double>(sources.size());
        }
        spread(layers, column, centres);
    }
    return centres;
}

bool suitsDot(const Layers& layers)
{
    std::size_t edges = 0;
    for (const Layers::Slot& slot : layers.items) {
        edges += slot.sources.size();
        if (slot.height > tallestForDot)
            return false;
    }
    // A single lane has nothing to order.
    const bool isLane =
        std::ranges::max(layers.items, {}, &Layers::Slot::column).column + 1 == std::ssize(layers.items);
    return !isLane && layers.items.size() <= mostSlotsForDot && edges <= mostEdgesForDot;
}

} // namespace

std::vector<double> placeLayers(const Layers& layers)
{
    std::vector<double> centres = suitsDot(layers) ? placeWithDot(layers) : std::vector<double>();
    if (centres.empty())
        centres = placeByRule(layers);
    double top = std::numeric_limits<double>::infinity();
    for (std::size_t slot = 0; slot < centres.size(); ++slot)
        top = std::min(top, centres[slot] - layers.items[slot].height / 2);
    for (double& centre : centres)
        centre -= top;
    return centres;
}

} // namespace signalbox
