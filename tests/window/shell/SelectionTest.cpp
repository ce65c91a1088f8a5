#include "views/shell/Selection.h"
#include "tests/support/Suite.h"
#include "views/shell/Actions.h"

#include <QAction>
#include <QSignalSpy>
#include <QWidget>

namespace signalbox {

class SelectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void backRestoresWhatWasAmended()
    {
        Selection selection;
        selection.showWorkflow(u"a.yml"_s);
        selection.amend([](Place& place) { place.run = RunId(7); });
        selection.showCandidate(u"v1.0-rc1"_s);
        selection.back();
        QCOMPARE(selection.place(), (Place{.workflow = u"a.yml"_s, .run = RunId(7)}));
        selection.forward();
        QCOMPARE(selection.place().screen, Screen::Releases);
        selection.back();
        selection.showTab(Tab::Source);
        QVERIFY(!selection.canGoForward());
    }

    void theJobStaysSelectedOnlyWithinItsWorkflow()
    {
        Selection selection;
        selection.showRun(u"a.yml"_s, RunId(1));
        selection.open(u"test"_s);
        selection.showRun(u"a.yml"_s, RunId(2));
        QCOMPARE(selection.place().node, u"test"_s);
        selection.showWorkflow(u"b.yml"_s);
        QCOMPARE(selection.place(), Place{.workflow = u"b.yml"_s});
    }

    void everyReceiverHearsOfChangesInOrder()
    {
        Selection selection;
        QStringList heard;
        connect(&selection, &Selection::changed, this,
                [&] { selection.amend([](Place& place) { place.node = u"b"_s; }); });
        connect(&selection, &Selection::changed, this,
                [&](const Place& now, const Place& before) { heard << before.node + u'>' + now.node; });
        selection.select(u"a"_s);
        QCOMPARE(heard, (QStringList{u">a"_s, u"a>b"_s}));
    }

    void anActionSaysWhyNotAndGoesWithItsOwner()
    {
        QWidget window;
        Actions actions(&window);
        auto owner = std::make_unique<QObject>();
        int runs = 0;
        const QAction* action = actions.add(owner.get(),
                                            {.id = u"a.once"_s,
                                             .text = u"Once"_s,
                                             .run = [&] { ++runs; },
                                             .whyNot = [&] { return unless(runs == 0, u"Done already."_s); }});
        const QSignalSpy refusals(&actions, &Actions::refused);
        actions.trigger(u"a.once"_s);
        actions.trigger(u"a.once"_s);
        QCOMPARE(runs, 1);
        QVERIFY(!action->isEnabled());
        QCOMPARE(refusals.value(0).value(0).toString(), u"Done already."_s);
        owner.reset();
        QVERIFY(actions.all().empty());
    }
};

SIGNALBOX_TEST(SelectionTest)

} // namespace signalbox

#include "SelectionTest.moc"
