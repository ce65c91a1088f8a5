#include "model/items/GroupedModel.h"
#include "model/items/Ranking.h"
#include "tests/support/Suite.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

namespace signalbox {

class ListModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void entriesGrowAndShrinkWithoutAReset()
    {
        EntryModel model;
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &EntryModel::modelReset);
        const Entry build{.key = u"b"_s, .title = u"build"_s, .subtitle = u"main"_s, .status = Status::Failed};
        model.setEntries({build});
        model.setEntries({Entry::heading(u"All"_s), {.key = u"a"_s}, build});
        QCOMPARE(model.find(u"b"_s).data(Qt::AccessibleTextRole).toString(), u"build, failed, main"_s);
        QVERIFY(!model.flags(model.index(0)).testFlag(Qt::ItemIsSelectable));
        model.setEntries({build});
        QCOMPARE(model.find(u"b"_s).row(), 0);
        model.setEntries({});
        QCOMPARE(resets.size(), 0);
    }

    void groupsResetOnlyForNewKeys()
    {
        GroupedModel model({u"Job"_s, u"Time"_s});
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &GroupedModel::modelReset);
        const auto groups = [](const QString& time) {
            return std::vector<TableGroup>{{{.key = u"empty"_s}}, {{.key = u"g"_s}, {{u"x"_s, {u"x"_s, time}}}}};
        };
        model.setGroups(groups(u"1s"_s));
        model.setGroups(groups(u"2s"_s));
        QCOMPARE(resets.size(), 1);
        QCOMPARE(model.find(u"x"_s).siblingAtColumn(1).data().toString(), u"2s"_s);
    }

    void theClosestNameRanksFirst()
    {
        const std::vector<Entry> entries{{.title = u"latest"_s},   {.title = u"unit test"_s},
                                         {.title = u"tests"_s},    {.title = u"Test"_s},
                                         {.title = u"the east"_s}, {.title = u"lint"_s, .detail = u"job"_s}};
        QCOMPARE(rankEntries(entries, u"test"_s, 9), (std::vector<std::size_t>{3, 2, 1, 0, 4}));
        QCOMPARE(rankEntries(entries, u"job lin"_s, 9), std::vector<std::size_t>{5});
        QCOMPARE(rankEntries(entries, {}, 2), (std::vector<std::size_t>{0, 1}));
    }
};

SIGNALBOX_TEST(ListModelsTest)

} // namespace signalbox

#include "ListModelsTest.moc"
