#include "graph/GraphLayout.h"

#include "graph/Layers.h"

#include <QSet>

#include <cmath>
#include <map>
#include <ranges>

namespace signalbox {
namespace {

constexpr double columnGap = 48;
constexpr double cardGap = 18;
constexpr double sectionGap = 30;
constexpr double groupPadding = 14;
constexpr double headingHeight = 30;

/// Lays out the cards of one call, or the top ones, around the origin. Their sizes are in `layout.frames` already.
class SiblingLayout {
public:
    SiblingLayout(const CardGraph& graph, const std::vector<CardId>& cards, GraphLayout& layout)
        : m_graph(graph)
        , m_cards(cards)
        , m_layout(layout)
    {
    }

    QSizeF place(bool withHeadings)
    {
        std::vector<std::vector<CardId>> components = connectedComponents();
        // Many jobs that depend on nothing would make one tower of the first column.
        constexpr std::ptrdiff_t mostStacked = 5;
        std::vector<CardId> loose;
        const auto isLoose = [](const std::vector<CardId>& component) { return component.size() == 1; };
        if (std::ranges::count_if(components, isLoose) > mostStacked) {
            for (const auto& component : components | std::views::filter(isLoose))
                loose.push_back(component.front());
            std::erase_if(components, isLoose);
        }

        // The main pipeline comes first, where the view begins.
        std::ranges::stable_sort(components, std::greater(), [&](const std::vector<CardId>& component) {
            return m_graph
                .cards[std::ranges::max(component, {}, [&](CardId card) { return m_graph.cards[card].depth; })]
                .depth;
        });
        measureColumns(components);
        double y = withHeadings && addHeadings(components) ? headingHeight : 0;
        for (const std::vector<CardId>& component : components)
            y += placeComponent(component, y) + (component.size() > 1 ? sectionGap : cardGap);
        placeLoose(loose, y);
        addRoutes();

        QRectF all;
        for (const CardId card : m_cards)
            all |= m_layout.frames[card];
        return {all.right(), std::max(all.bottom(), m_lowestPass)};
    }

    std::vector<EdgeRoute> takeRoutes() { return std::move(m_routes); }

private:
    std::vector<std::vector<CardId>> connectedComponents() const
    {
        QHash<CardId, std::vector<CardId>> neighbours;
        for (const CardId card : m_cards) {
            for (const CardId need : m_graph.cards[card].needs) {
                neighbours[card].push_back(need);
                neighbours[need].push_back(card);
            }
        }
        std::vector<std::vector<CardId>> components;
        QSet<CardId> seen;
        for (const CardId start : m_cards) {
            if (seen.contains(start))
                continue;
            seen.insert(start);
            std::vector<CardId> members{start};
            for (std::size_t next = 0; next < members.size(); ++next) {
                for (const CardId neighbour : neighbours[members[next]]) {
                    if (!seen.contains(neighbour))
                        members.push_back(*seen.insert(neighbour));
                }
            }
            std::ranges::sort(members);
            components.push_back(std::move(members));
        }
        return components;
    }

    void measureColumns(const std::vector<std::vector<CardId>>& components)
    {
        for (const CardId card : components | std::views::join) {
            const std::size_t depth = m_graph.cards[card].depth;
            m_columns.resize(std::max(m_columns.size(), depth + 1));
            m_columns[depth].setWidth(std::max(m_columns[depth].width(), m_layout.frames[card].width()));
        }
        for (std::size_t column = 1; column < m_columns.size(); ++column)
            m_columns[column].moveLeft(m_columns[column - 1].right() + columnGap);
    }

    /// The stage of the card and all in it, if they agree.
    std::optional<Stage> commonStage(CardId id) const
    {
        const GraphCard& card = m_graph.cards[id];
        const auto agrees = [&](CardId child) { return commonStage(child) == card.stage; };
        return std::ranges::all_of(card.children, agrees) ? std::optional(card.stage) : std::nullopt;
    }

    bool addHeadings(const std::vector<std::vector<CardId>>& components)
    {
        std::map<int, std::optional<Stage>> stages;
        for (const CardId card : components | std::views::join) {
            const std::optional<Stage> stage = commonStage(card);
            if (const auto [entry, isFirst] = stages.emplace(m_graph.cards[card].depth, stage);
                !isFirst && entry->second != stage)
                entry->second.reset();
        }
        std::erase_if(stages, [](const auto& entry) { return entry.second.value_or(Stage::Other) == Stage::Other; });
        for (const auto& [column, stage] : stages)
            m_layout.headings.push_back(
                {*stage, {m_columns[column].left(), 0, m_columns[column].width(), headingHeight}});
        for (const CardId card : components | std::views::join)
            m_layout.isHeaded[card] = stages.contains(m_graph.cards[card].depth);
        return !stages.empty();
    }

    /// Returns its height.
    double placeComponent(const std::vector<CardId>& cards, double top)
    {
        Layers layers{.gap = cardGap};
        QHash<CardId, std::vector<int>> slotsOf;
        for (const CardId card : cards) {
            slotsOf[card] = {static_cast<int>(layers.items.size())};
            layers.items.push_back({m_graph.cards[card].depth, m_layout.frames[card].height()});
        }
        // An edge that skips columns gets a thin slot in each, which all edges of one source share. There can be as
        // many as cards squared; past a limit, the rest run straight.
        constexpr std::size_t mostSlots = 100'000;
        for (const CardId card : cards) {
            for (const CardId need : m_graph.cards[card].needs) {
                std::vector<int>& chain = slotsOf[need];
                const int span = m_graph.cards[card].depth - m_graph.cards[need].depth;
                while (std::ssize(chain) < span && layers.items.size() < mostSlots) {
                    layers.items.push_back({layers.items[chain.back()].column + 1, 2, {chain.back()}});
                    chain.push_back(static_cast<int>(layers.items.size()) - 1);
                }
                if (std::ssize(chain) >= span)
                    layers.items[slotsOf[card].front()].sources.push_back(chain[span - 1]);
            }
        }

        const std::vector<double> centres = placeLayers(layers);
        double height = 0;
        for (std::size_t slot = 0; slot < centres.size(); ++slot)
            height = std::max(height, centres[slot] + layers.items[slot].height / 2);
        for (const CardId card : cards) {
            QRectF& frame = m_layout.frames[card];
            const QRectF& column = m_columns[m_graph.cards[card].depth];
            // Cards of a column share its width, unless one outsized card would bloat the rest.
            if (m_graph.cards[card].children.empty() && column.width() < frame.width() * 1.6)
                frame.setWidth(column.width());
            frame.moveTo(column.left(), std::round(top + centres[slotsOf[card].front()] - frame.height() / 2));
            for (const int slot : slotsOf[card] | std::views::drop(1))
                m_passes[card].push_back(top + centres[slot]);
        }
        m_lowestPass = top + height;
        return height;
    }

    /// In columns of equal width, filled evenly. The few cards that are much wider span several.
    void placeLoose(const std::vector<CardId>& cards, double top)
    {
        if (cards.empty())
            return;
        constexpr double aspect = 1.3;
        constexpr double mostColumnsInView = 4;
        std::vector<double> widths;
        widths.reserve(cards.size());
        for (const CardId card : cards)
            widths.push_back(m_layout.frames[card].width());
        std::ranges::sort(widths);
        const double usual = *std::prev(std::ranges::upper_bound(widths, widths[widths.size() / 2] * 1.35));
        const double pitch = usual + cardGap;
        const auto spanOf = [&](double width) {
            return static_cast<std::ptrdiff_t>(std::ceil((width + cardGap) / pitch));
        };
        double height = 0;
        for (const CardId card : cards)
            height +=
                (m_layout.frames[card].height() + cardGap) * static_cast<double>(spanOf(m_layout.frames[card].width()));
        const double room = std::max(m_columns.empty() ? 0 : m_columns.back().right(),
                                     std::min(std::sqrt(aspect * pitch * height),
                                              std::max(mostColumnsInView * pitch, std::sqrt(pitch * height) / 2)));

        std::vector<double> bottoms(std::max<std::ptrdiff_t>(spanOf(widths.back()), std::lround(room / pitch)), top);
        for (const CardId card : cards) {
            QRectF& frame = m_layout.frames[card];
            const std::ptrdiff_t span = spanOf(frame.width());
            const auto bottomFrom = [&](std::ptrdiff_t first) {
                return *std::max_element(bottoms.begin() + first, bottoms.begin() + first + span);
            };
            const std::ptrdiff_t column =
                std::ranges::min(std::views::iota(std::ptrdiff_t(0), std::ssize(bottoms) - span + 1), {}, bottomFrom);
            if (m_graph.cards[card].children.empty())
                frame.setWidth(static_cast<double>(span) * pitch - cardGap);
            frame.moveTo(static_cast<double>(column) * pitch, bottomFrom(column));
            std::fill_n(bottoms.begin() + column, span, frame.bottom() + cardGap);
        }
    }

    /// From the source's right side to the gap before a column.
    std::vector<QPointF> lead(CardId source, int column) const
    {
        const QRectF& frame = m_layout.frames[source];
        const int depth = m_graph.cards[source].depth;
        std::vector<QPointF> points{{frame.right(), frame.center().y()},
                                    {m_columns[depth].right(), frame.center().y()}};
        const std::vector<double> passes = m_passes.value(source);
        for (int passed = depth + 1; passed < column && passed - depth <= std::ssize(passes); ++passed) {
            const double y = passes[passed - depth - 1];
            points.insert(points.end(), {{m_columns[passed].left(), y}, {m_columns[passed].right(), y}});
        }
        return points;
    }

    void addRoutes()
    {
        constexpr std::size_t fewestAtJunction = 3;
        std::map<std::vector<CardId>, std::vector<CardId>> targetsOf;
        for (const CardId card : m_cards) {
            if (!m_graph.cards[card].needs.empty())
                targetsOf[m_graph.cards[card].needs].push_back(card);
        }
        const auto inlet = [&](CardId card) {
            return QPointF(m_layout.frames[card].left(), m_layout.frames[card].center().y());
        };
        for (const auto& [sources, targets] : targetsOf) {
            const int column = m_graph.cards[targets.front()].depth;
            const auto join = [&](CardId source, std::vector<CardId> to, QPointF end) {
                m_routes.push_back({{source}, std::move(to), lead(source, column)});
                m_routes.back().points.push_back(end);
            };
            if (std::min(sources.size(), targets.size()) < fewestAtJunction) {
                for (const CardId target : targets) {
                    for (const CardId source : sources)
                        join(source, {target}, inlet(target));
                }
                continue;
            }
            QPointF junction(-columnGap / 2, 0);
            for (const CardId target : targets)
                junction += inlet(target) / static_cast<double>(targets.size());
            for (const CardId source : sources)
                join(source, targets, junction);
            for (const CardId target : targets)
                m_routes.push_back({sources, {target}, {junction, inlet(target)}});
        }
    }

    const CardGraph& m_graph;
    const std::vector<CardId>& m_cards;
    GraphLayout& m_layout;
    std::vector<QRectF> m_columns;
    /// Per source, the y at which its edges pass each following column.
    QHash<CardId, std::vector<double>> m_passes;
    double m_lowestPass = 0;
    std::vector<EdgeRoute> m_routes;
};

void keepRoutes(std::vector<EdgeRoute> routes, QPointF offset, GraphLayout& layout)
{
    for (EdgeRoute& route : routes) {
        for (QPointF& point : route.points) {
            point += offset;
            route.bounds |= QRectF(point - QPointF(2, 2), QSizeF(4, 4));
        }
        layout.routes.push_back(std::move(route));
    }
}

} // namespace

GraphLayout layOutCards(const CardGraph& graph, const IdVector<CardId, QSizeF>& sizes)
{
    GraphLayout layout;
    layout.isHeaded.resize(graph.cards.size());
    for (const QSizeF& size : sizes)
        layout.frames.emplace_back(QPointF(), size);

    // From the inside out, each open call becomes one large card.
    IdVector<CardId, std::vector<EdgeRoute>> innerRoutes(graph.cards.size());
    for (const CardId id : graph.cards.ids() | std::views::reverse) {
        if (graph.cards[id].children.empty())
            continue;
        SiblingLayout inner(graph, graph.cards[id].children, layout);
        const QSizeF content = inner.place(false);
        innerRoutes[id] = inner.takeRoutes();
        layout.frames[id].setSize({std::max(sizes[id].width(), content.width() + 2 * groupPadding),
                                   sizes[id].height() + content.height() + groupPadding});
    }
    SiblingLayout top(graph, graph.roots, layout);
    layout.size = top.place(true);
    keepRoutes(top.takeRoutes(), {}, layout);

    for (const CardId id : graph.cards.ids()) {
        const QPointF origin = layout.frames[id].topLeft() + QPointF(groupPadding, sizes[id].height());
        for (const CardId child : graph.cards[id].children) {
            layout.frames[child].translate(origin);
            layout.isHeaded[child] = layout.isHeaded[id];
        }
        keepRoutes(std::move(innerRoutes[id]), origin, layout);
    }
    return layout;
}

} // namespace signalbox
