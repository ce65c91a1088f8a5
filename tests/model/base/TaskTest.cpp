#include "model/base/Task.h"
#include "tests/support/Suite.h"

namespace signalbox {

class TaskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyTheNewestDelivers()
    {
        Task task;
        QList<int> delivered;
        for (const int number : {1, 2, 3})
            task.start([number](const TaskContext&) { return number; }, [&](Result<int> got) { delivered << *got; });
        QVERIFY(!Task::allSettled());
        QTRY_VERIFY(Task::allSettled());
        QCOMPARE(delivered, QList{3});
    }

    void aFailureIsDelivered()
    {
        Task task;
        QString message;
        task.start([](const TaskContext&) { throw Failure(Failure::Kind::NotFound, u"No such run."_s); },
                   [&](const auto& result) { message = result.failure().message; });
        QTRY_COMPARE(message, u"No such run."_s);
    }

    void destructionWakesASleeper()
    {
        const auto stage = std::make_shared<std::atomic_int>(0);
        auto task = std::make_unique<Task>();
        task->start(
            [stage](const TaskContext& context) {
                *stage = 1;
                *stage = attempt([&] { sleepFor(std::chrono::hours(1), context.stop); }) ? -1 : 2;
            },
            [](const auto&) { QFAIL("A destroyed task delivered"); });
        QTRY_COMPARE(stage->load(), 1);
        task.reset();
        QTRY_COMPARE(stage->load(), 2);
    }
};

SIGNALBOX_TEST(TaskTest)

} // namespace signalbox

#include "TaskTest.moc"
