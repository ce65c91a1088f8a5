#include "views/graph/GraphTab.h"
#include "model/base/Files.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"
#include "tests/window/PaintedItemClicks.h"
#include "views/graph/Minimap.h"
#include "views/grid/GridTab.h"
#include "views/log/LogView.h"
#include <QAccessible>
#include <QComboBox>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace signalbox {

class GraphTabTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString workflowWith(const QByteArray& jobs)
    {
        QString path = m_folder.filePath(u".github/workflows/ci.yml"_s);
        test::writeFile(path, test::withJobs(jobs));
        return path;
    }

    static QByteArray lanes()
    {
        QByteArray jobs;
        for (const QString& os : {u"linux"_s, u"mac"_s}) {
            for (const QString& cc : {u"gcc"_s, u"clang"_s})
                jobs += u"%1-%2-build: {<job>, env: {OS: %1, CC: %2}}\n%1-%2-test: {<job>, needs: %1-%2-build}\n"_s
                            .arg(os, cc)
                            .toUtf8();
        }
        return jobs;
    }

private Q_SLOTS:
    void clickingAFailedCellOpensItsLog()
    {
        WindowFixture window;
        QVERIFY(test::clickItem(*window.find<GraphView>(), u"linux-smoke (cu126, 3.12)"_s));
        QVERIFY(window.find<LogView>()->visibleText().join(u'\n').contains(u"no CUDA-capable device"));
        QCOMPARE(window.shown().selected(window.place()).row->job.runnerName, u"gpu-a10-07"_s);
    }

    void arrowKeysWalkCellsAndCards()
    {
        WindowFixture window(workflowWith("a: {<job>, strategy: {matrix: {n: [1, 2]}}}\nb: {<job>, needs: a}"));
        QVERIFY(test::clickItem(*window.find<GraphView>(), u"a (1)"_s));
        window.press(Qt::Key_Right);
        QCOMPARE(window.place().instance, u"a[2]"_s);
        window.press(Qt::Key_Right);
        QCOMPARE(window.place().node, u"b"_s);
        window.press(Qt::Key_Escape);
        QCOMPARE(window.place().node, QString());
    }

    void aFamilyUnfoldsIntoLanes()
    {
        WindowFixture window(workflowWith(lanes()));
        GraphView& view = *window.find<GraphView>();
        QCOMPARE(view.scene()->graph().cards.size(), 2U);
        QVERIFY(test::clickItem(view, u"mac-gcc-test"_s));
        window.press(Qt::Key_Space);
        QCOMPARE(view.scene()->graph().cards.size(), 8U);
        QCOMPARE(view.scene()->graph().cards[*view.selectedCard()].key, u"mac-gcc-test"_s);
        QVERIFY(window.click(u"Fold all"_s));
        QCOMPARE(view.scene()->graph().cards.size(), 2U);
    }

    void aChangedFileKeepsZoomAndSelection()
    {
        WindowFixture window(workflowWith("a: {<job>}"));
        GraphView& view = *window.find<GraphView>();
        QVERIFY(test::clickItem(view, u"a\n"_s));
        window.press(Qt::Key_Plus);
        const qreal scale = view.camera().scale();
        QVERIFY(scale > 1);
        workflowWith("first: {<job>}\na: {<job>, needs: first}");
        QTRY_COMPARE_WITH_TIMEOUT(view.scene()->graph().cards.size(), 2U, WindowFixture::patience);
        QCOMPARE(view.camera().scale(), scale);
        QCOMPARE(view.selectedCard(), CardId(1));
    }

    void theOverviewNeverCoversTheSelection()
    {
        QByteArray jobs =
            "root: {<job>}\nnext: {<job>, needs: root}\nthen: {<job>, needs: next}\nlast: {<job>, needs: then}\n";
        for (int job = 0; job < 30; ++job)
            jobs += "leaf" + QByteArray::number(job) + ": {<job>, needs: last}\n";
        WindowFixture window(workflowWith(jobs));
        window.window().resize(1280, 720);
        window.press(Qt::Key_BracketRight);
        window.goTo(u"leaf0"_s);
        const GraphView& view = *window.find<GraphView>();
        for (int step = 0; step < 20; ++step) {
            window.press(Qt::Key_Down);
            QVERIFY(!window.find<Minimap>()->geometry().intersects(view.itemRect(view.currentItem())));
        }
    }

    void cellsHaveAccessibleNames()
    {
        WindowFixture window(workflowWith("a: {<job>, strategy: {matrix: {n: [1, 2], exclude: [{n: 2}]}}}"));
        const QAccessibleInterface* graph = QAccessible::queryAccessibleInterface(window.find<GraphView>());
        QCOMPARE(graph->child(1)->text(QAccessible::Name), u"a (1)\nlinux\nn 1"_s);
        QCOMPARE(graph->child(2)->text(QAccessible::Name), u"n 2\nexcluded"_s);
    }

    void exportsNamesAsText()
    {
        WindowFixture window(workflowWith("a: {<job>, name: \"<script>&\\e\"}"));
        const auto save = window.find<GraphTab>()->exporter();
        save(m_folder.filePath(u"graph.svg"_s));
        QXmlStreamReader svg(readFile(m_folder.filePath(u"graph.svg"_s)));
        QVERIFY(svg.readNextStartElement());
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains(u"<script>&"));
        QVERIFY(!svg.hasError());

        save(m_folder.filePath(u"graph.png"_s));
        QVERIFY(QImage(m_folder.filePath(u"graph.png"_s)).width() > 400);
        QVERIFY_THROWS_EXCEPTION(Failure, save(m_folder.filePath(u"graph.gif"_s)));
    }

    void theGridFollowsTheSelectionAndSwapsItsAxes()
    {
        WindowFixture window(workflowWith("big: {<job>, strategy: {matrix: {n: [1, 2, 3, 4, 5, 6, 7]}}}\nsmall: "
                                          "{<job>, strategy: {matrix: {os: [l, w], py: [1, 2, 3]}}}"));
        QVERIFY(test::clickItem(*window.find<GraphView>(), u"small (w, 2)"_s));
        window.press(Qt::Key_2, Qt::AltModifier);
        GridTab& tab = *window.find<GridTab>();
        QCOMPARE(tab.choice()->key, u"small"_s);
        QCOMPARE(tab.arrangement().columnAxes, std::vector{1});

        window.named(u"Columns"_s)->setFocus();
        window.press(Qt::Key_Up);
        QCOMPARE(tab.arrangement().columnAxes, std::vector{0});
        QVERIFY(test::clickItem(tab.view(), u"small (l, 1)"_s));
        window.press(Qt::Key_Down);
        QCOMPARE(window.place().instance, u"small[l, 2]"_s);
    }

    void aComputedGridSaysWhatDecidesIt()
    {
        WindowFixture window(workflowWith("p: {<job>, outputs: {m: '${{ vars.M }}'}}\nj: {<job>, needs: p, strategy: "
                                          "{matrix: '${{ fromJSON(needs.p.outputs.m) }}'}}"));
        window.press(Qt::Key_2, Qt::AltModifier);
        QVERIFY(window.shows(u"Decided at run time by p"_s));
    }
};

SIGNALBOX_TEST(GraphTabTest)

} // namespace signalbox

#include "GraphTabTest.moc"
