#include "app/startup/OpenProject.h"
#include "github/simulator/Simulator.h"
#include "tests/window/WindowFixture.h"

namespace signalbox {

class MissingLogWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void failuresAreGroupedAndAMissingLogShowsItsAnnotations()
    {
        SimRepository repository;
        repository.name = u"acme/failing"_s;
        repository.commit(
            u"Add CI"_s,
            {{u".github/workflows/ci.yml"_s,
              "on: push\njobs:\n  t: {runs-on: x, strategy: {matrix: {n: [1, 2, 3]}}, steps: [{run: make}]}\n"}});
        const QString failure = u"failure"_s;
        const SimAnnotation lost{u"The self-hosted runner lost communication with the server."_s};
        repository.addRun(
            {.jobs = {{.name = u"t (1)"_s, .conclusion = failure, .failure = "/a/x.c:1:2: error: no member 'q'"},
                      {.name = u"t (2)"_s, .conclusion = failure, .log = QByteArray(), .annotations = {lost}},
                      {.name = u"t (3)"_s, .conclusion = failure, .failure = "/b/x.c:7:9: error: no member 'q'"}}});
        const Simulator simulator(repository);
        qputenv("SIGNALBOX_API_URL", simulator.apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());

        WindowFixture fixture(repository.name, makeServices({}));
        fixture.press(Qt::Key_F8);
        QVERIFY(fixture.shows(u"3 failed jobs, 2 causes"_s));
        fixture.press(Qt::Key_F8);
        QCOMPARE(fixture.shown().run()->findRow(*fixture.place().job)->job.name, u"t (3)"_s);
        fixture.press(Qt::Key_F8);
        QVERIFY(fixture.shows(u"This job has no log"_s));
        QVERIFY(fixture.shows(u"Cause: Runner lost (infrastructure)"_s));
        QVERIFY(fixture.shows(lost.message));
    }
};

SIGNALBOX_TEST(MissingLogWindowTest)

} // namespace signalbox

#include "MissingLogWindowTest.moc"
