#include "tests/window/WindowFixture.h"
#include "tests/window/faults/TaggedRepository.h"

namespace signalbox {

class FaultsWindowTest : public QObject {
    Q_OBJECT

    static std::vector<std::pair<const char*, SimFaults>> faults()
    {
        const QStringList fields{u"name"_s,        u"steps"_s,      u"labels"_s,       u"runner_name"_s,
                                 u"created_at"_s,  u"started_at"_s, u"completed_at"_s, u"head_branch"_s,
                                 u"head_commit"_s, u"actor"_s,      u"html_url"_s};
        return {{"none", {}},
                {"latency", {.latency = std::chrono::milliseconds(40)}},
                {"server errors", {.serverErrors = 3}},
                {"cut replies", {.cutReplies = 2, .droppedConnections = 1}},
                {"secondary limit", {.secondaryLimits = 1}},
                {"revoked token", {.tokenRevoked = true}},
                {"null fields", {.nullFields = fields}},
                {"missing fields", {.missingFields = fields}},
                {"unknown statuses", {.unknownStatuses = true}}};
    }

    static void visitEverything(WindowFixture& window)
    {
        for (const Qt::Key screen : {Qt::Key_2, Qt::Key_3, Qt::Key_1})
            window.press(screen, Qt::ControlModifier);
        for (int tab = Qt::Key_7; tab >= Qt::Key_1; --tab)
            window.press(static_cast<Qt::Key>(tab), Qt::AltModifier);
    }

private Q_SLOTS:
    void everyScreenCopes_data()
    {
        QTest::addColumn<int>("row");
        for (int row = 0; row < std::ssize(faults()); ++row)
            QTest::newRow(faults()[row].first) << row;
    }

    void everyScreenCopes()
    {
        QFETCH(int, row);
        const SimFaults fault = faults()[row].second;
        test::Served served(test::taggedRepository());
        served.simulator.setFaults(fault);
        WindowFixture window(SimRepository().name, served.services());
        visitEverything(window);
        if (fault.tokenRevoked) {
            QVERIFY(window.shows(u"Sign in"_s));
            return;
        }
        QTRY_VERIFY_WITH_TIMEOUT(window.shown().run(), WindowFixture::patience);
        QCOMPARE(window.shown().run()->rows.size(), 3U);
    }

    void aSpentQuotaIsSaidOnEveryScreen()
    {
        test::Served served(test::taggedRepository());
        served.simulator.setQuota({.used = 5000, .resetsAt = systemTime() + std::chrono::hours(1)});
        WindowFixture window(SimRepository().name, served.services());
        for (const Qt::Key screen : {Qt::Key_1, Qt::Key_2, Qt::Key_3}) {
            QTest::keyClick(&window.window(), screen, Qt::ControlModifier);
            QTRY_VERIFY_WITH_TIMEOUT(window.shows(u"limit"_s) || window.shows(u"quota"_s), WindowFixture::patience);
        }
    }
};

SIGNALBOX_TEST(FaultsWindowTest)

} // namespace signalbox

#include "FaultsWindowTest.moc"
