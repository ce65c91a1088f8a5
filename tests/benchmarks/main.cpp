#include "app/startup/Arguments.h"
#include "tests/benchmarks/Measure.h"
#include "tests/support/Suite.h"

#include <QApplication>
#include <QRegularExpression>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    using namespace signalbox;
    using namespace signalbox::benchmark;
    const QTemporaryDir home;
    test::isolate(home.path());
    // act would ask its makers' server for notices.
    qputenv("ACT_DISABLE_VERSION_CHECK", "1");
    const QApplication application(argc, argv);
    QCoreApplication::setApplicationName(u"signalbox"_s);

    QStringList checkouts;
    QString only;
    Arguments arguments("signalbox-benchmark", "Measures Signalbox beside its peers.");
    arguments.texts("CHECKOUT", checkouts, "Real repositories to time too");
    arguments.text("--only", only, "A pattern for the groups to run");
    if (const auto status = arguments.parse(argc, argv))
        return *status;

    const std::vector<std::pair<QString, std::function<void()>>> groups{
        {u"workflows"_s, [&] { measureWorkflows(checkouts); }},
        {u"shapes"_s, measureShapes},
        {u"logs"_s, measureLogs},
        {u"quota"_s, measureQuota},
        {u"graph"_s, measureGraph},
        {u"watching"_s, measureWatching},
        {u"viewer"_s, measureLogView},
        {u"editing"_s, [&] { measureEditing(checkouts); }},
        {u"board"_s, measureBoard},
        {u"fleet"_s, measureFleet},
    };
    report(u"Work"_s, u"Signalbox"_s, u"Peer"_s, u"Ratio"_s);
    report(u"---"_s, u"---"_s, u"---"_s, u"---"_s);
    for (const auto& [name, measure] : groups) {
        if (!name.contains(QRegularExpression(only)))
            continue;
        // Each group starts with nothing stored.
        QDir(scratch(u".local"_s)).removeRecursively();
        measure();
    }
    return 0;
}
