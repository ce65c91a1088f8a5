#include "graph/GraphLayout.h"
#include "graph/Camera.h"
#include "graph/GraphText.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"
#include <rapidcheck.h>

namespace signalbox {

class GraphLayoutTest : public QObject {
    Q_OBJECT

    static GraphLayout layOut(const CardGraph& graph)
    {
        IdVector<CardId, QSizeF> sizes;
        for (const CardId card : graph.cards.ids())
            sizes.emplace_back(150 + raw(card) % 3 * 40, 40 + raw(card) % 4 * 30);
        return layOutCards(graph, sizes);
    }

    /// What is wrong with a layout; empty if nothing.
    static std::string faultIn(const CardGraph& graph, const GraphLayout& layout)
    {
        for (const CardId id : graph.cards.ids()) {
            const GraphCard& card = graph.cards[id];
            const QRectF& frame = layout.frames[id];
            if (!(card.parent ? layout.frames[*card.parent] : QRectF({}, layout.size))
                     .adjusted(-1, -1, 1, 1)
                     .contains(frame))
                return "a card lies outside its frame";
            if (std::ranges::any_of(card.needs,
                                    [&](CardId need) { return layout.frames[need].right() >= frame.left(); }))
                return "an edge runs backwards";
            for (const CardId other : card.parent ? graph.cards[*card.parent].children : graph.roots) {
                if (other != id && layout.frames[other].intersects(frame))
                    return "cards overlap";
            }
            for (const EdgeRoute& route : layout.routes) {
                if (card.children.empty() && std::ranges::any_of(route.points, [&](QPointF point) {
                        return frame.adjusted(1, 1, -1, -1).contains(point);
                    }))
                    return "an edge crosses a card";
            }
        }
        return {};
    }

    static QMap<QString, QByteArray> twoJobs()
    {
        return {{u"c.yml"_s, test::withJobs("build: {<job>}\ntest: {<job>, needs: build}", "workflow_call")}};
    }

private Q_SLOTS:
    void hidesEdgesThatOthersImply()
    {
        const CardGraph graph =
            makeCardGraph(test::planFrom(test::withJobs(
                              "a: {<job>}\nb: {<job>, needs: a}\nc: {<job>, needs: [a, b]}\nd: {<job>, needs: a}")),
                          {});
        QCOMPARE(graph.cards[CardId(2)].needs, std::vector{CardId(1)});
        QCOMPARE(graph.cards[CardId(2)].depth, 2);
        const std::vector<bool> related = graph.relativesOf(CardId(1));
        QCOMPARE(related, (std::vector{true, true, true, false}));
    }

    void callsOpenAndClose()
    {
        const Plan plan = test::planFrom(test::withJobs("call: {uses: ./.github/workflows/c.yml}"), twoJobs());
        QCOMPARE(makeCardGraph(plan, {}).cards.size(), 3U);
        const CardGraph closed = makeCardGraph(plan, {{{u"call"_s, false}}});
        QCOMPARE(closed.cards.size(), 1U);
        QCOMPARE(closed.cards.front().instances.size(), 2U);
    }

    void aColumnIsHeadedWhereItsCardsAgree()
    {
        const GraphLayout layout =
            layOut(makeCardGraph(test::planFrom(test::withJobs(
                                     "build: {<job>}\ntest: {<job>, needs: build}\nupload: {<job>, needs: build}")),
                                 {}));
        QCOMPARE(layout.headings.size(), 1U);
        QVERIFY(layout.headings.front().stage == Stage::Build);
        QVERIFY(layout.isHeaded[CardId(0)] && !layout.isHeaded[CardId(1)]);
    }

    void randomGraphsAreTidy()
    {
        QVERIFY(rc::check([] {
            QByteArray jobs;
            const int count = *rc::gen::inRange(1, 30);
            for (int job = 0; job < count; ++job) {
                QByteArrayList needs;
                for (int left = job == 0 ? 0 : *rc::gen::inRange(0, 4); left > 0; --left)
                    needs << 'j' + QByteArray::number(*rc::gen::inRange(0, job));
                jobs += 'j' + QByteArray::number(job) + ": {needs: [" + needs.join(',') + "], "
                    + (*rc::gen::inRange(0, 5) == 1 ? "uses: ./.github/workflows/c.yml}\n" : "<job>}\n");
            }
            const CardGraph graph = makeCardGraph(test::planFrom(test::withJobs(jobs), twoJobs()), {.fallback = true});
            RC_ASSERT(faultIn(graph, layOut(graph)) == std::string());
        }));
    }

    void whatIsTooLargeForDotIsTidyToo()
    {
        constexpr int width = 120;
        QByteArrayList firsts;
        QByteArray jobs;
        for (int job = 0; job < width; ++job)
            firsts << 'a' + QByteArray::number(job);
        for (const QByteArray& first : firsts)
            jobs += first + ": {<job>}\nb" + first + ": {<job>, needs: [" + firsts.join(',') + "]}\n";
        const CardGraph graph = makeCardGraph(test::planFrom(test::withJobs(jobs)), {.fallback = true});
        const GraphLayout layout = layOut(graph);
        QCOMPARE(faultIn(graph, layout), std::string());
        QCOMPARE(std::ssize(layout.routes), 2 * width);
    }

    void namesStayTextInDotAndMermaid()
    {
        const auto plan =
            std::make_shared<const Plan>(test::planFrom(test::withJobs("a: {<job>, name: '\"]; <b> %1 \\N'}")));
        QVERIFY(asDot({plan}).contains(u"[label=\"\\\"]; <b> %1 \\\\N\\nlinux\"]"));
        QVERIFY(asMermaid({plan}).contains(u"[\"#34;#93;#59; #60;b#62; #37;1 #92;N<br>linux\"]"));
    }

    void zoomingKeepsThePointUnderThePointer()
    {
        Camera camera;
        camera.setSizes({4000, 3000}, {800, 600});
        camera.pan({-700, -500});
        const QPointF before = camera.toScene({200, 100});
        camera.zoom(2, {200, 100});
        QCOMPARE(camera.toScene({200, 100}), before);
        camera.fit();
        QVERIFY(camera.showsAll());
        camera.pan({1e6, 1e6});
        QVERIFY(camera.visible().intersects({0, 0, 4000, 3000}));
    }
};

SIGNALBOX_TEST(GraphLayoutTest)

} // namespace signalbox

#include "GraphLayoutTest.moc"
