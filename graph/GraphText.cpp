#include "graph/GraphText.h"

#include "graph/CardGraph.h"
#include "graph/CardText.h"
#include "model/base/Text.h"

namespace signalbox {
namespace {

/// A text format for graphs. Its patterns take generated ids and an escaped label, never the file's text as it is.
struct Dialect {
    QString (*escape)(const QString&);
    QString lineBreak;
    QString node;
    QString openGroup;
    QString closeGroup;
    QString (*edge)(const CardGraph&, CardId from, CardId to, const QString& prefix);
};

QString idOf(CardId card, const QString& prefix)
{
    return prefix + QString::number(raw(card));
}

QString dotEscaped(const QString& text)
{
    return text.simplified().replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s).replace(u'&', u"&amp;"_s);
}

/// Dot joins only nodes, so an edge of a group runs to a node inside and is clipped at the frame.
QString dotEdge(const CardGraph& graph, CardId from, CardId to, const QString& prefix)
{
    QStringList clips;
    const auto endpoint = [&](CardId card, const QString& attribute, int direction) {
        if (!graph.cards[card].children.empty())
            clips << attribute + u"=cluster_"_s + idOf(card, prefix);
        while (!graph.cards[card].children.empty())
            card = std::ranges::max(graph.cards[card].children, {},
                                    [&](CardId child) { return direction * graph.cards[child].depth; });
        return idOf(card, prefix);
    };
    const QString tail = endpoint(from, u"ltail"_s, 1);
    const QString head = endpoint(to, u"lhead"_s, -1);
    return u"%1 -> %2%3;"_s.arg(tail, head, clips.isEmpty() ? QString() : u" [%1]"_s.arg(clips.join(u", "_s)));
}

QString mermaidEscaped(const QString& text)
{
    QString escaped;
    for (const QChar character : text.simplified()) {
        const bool isPlain =
            character.unicode() >= 0x80 || character.isLetterOrNumber() || QStringView(u" -_.,/()").contains(character);
        escaped += isPlain ? QString(character) : u"#%1;"_s.arg(static_cast<int>(character.unicode()));
    }
    return escaped;
}

QString mermaidEdge(const CardGraph&, CardId from, CardId to, const QString& prefix)
{
    return idOf(from, prefix) + u" --> "_s + idOf(to, prefix);
}

void writeCards(const Plan& plan, const CardGraph& graph, const std::vector<CardId>& cards, const Dialect& dialect,
                const QString& prefix, const QString& indent, QStringList& lines)
{
    for (const CardId id : cards) {
        const GraphCard& card = graph.cards[id];
        QStringList label{card.title, cardSubtitle(plan, card),
                          card.grid ? plan.grids[*card.grid].describeAxes() : QString()};
        label.removeAll(QString());
        std::ranges::transform(label, label.begin(), dialect.escape);
        lines << indent
                + (card.children.empty() ? dialect.node : dialect.openGroup)
                      .arg(idOf(id, prefix), label.join(dialect.lineBreak));
        if (!card.children.empty()) {
            writeCards(plan, graph, card.children, dialect, prefix, indent + u"  "_s, lines);
            lines << indent + dialect.closeGroup;
        }
    }
    for (const CardId id : cards) {
        for (const CardId need : graph.cards[id].needs)
            lines << indent + dialect.edge(graph, need, id, prefix);
    }
}

QString writePlans(const std::vector<PlanPtr>& plans, const Dialect& dialect)
{
    QStringList lines;
    const bool several = plans.size() > 1;
    for (std::size_t number = 0; number < plans.size(); ++number) {
        const Plan& plan = *plans[number];
        const QString id = u"w%1"_s.arg(number);
        const CardGraph graph = makeCardGraph(plan, {.fallback = true});
        if (several)
            lines << u"  "_s + dialect.openGroup.arg(id, dialect.escape(plan.workflow->title()));
        writeCards(plan, graph, graph.roots, dialect, id + u'_', several ? u"    "_s : u"  "_s, lines);
        if (several)
            lines << u"  "_s + dialect.closeGroup;
    }
    return lines.join(u'\n');
}

} // namespace

QString asDot(const std::vector<PlanPtr>& plans)
{
    const Dialect dot{dotEscaped, u"\\n"_s, u"%1 [label=\"%2\"];"_s, u"subgraph cluster_%1 { label=\"%2\";"_s,
                      u"}"_s,     dotEdge};
    return u"digraph workflows {\n  rankdir=LR; compound=true; node [shape=box, style=rounded];\n"_s
        + writePlans(plans, dot) + u"\n}"_s;
}

QString asMermaid(const std::vector<PlanPtr>& plans)
{
    const Dialect mermaid{mermaidEscaped, u"<br>"_s, u"%1[\"%2\"]"_s, u"subgraph %1[\"%2\"]"_s, u"end"_s, mermaidEdge};
    return u"flowchart LR\n"_s + writePlans(plans, mermaid);
}

} // namespace signalbox
