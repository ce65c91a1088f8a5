#include "tests/benchmarks/Inputs.h"
#include "tests/benchmarks/Measure.h"

#include <QFileInfo>
#include <QRandomGenerator>

#include <numeric>

namespace signalbox::benchmark {
namespace {

Invocation commandLine(const QStringList& arguments)
{
    return {u"signalbox-cli"_s, arguments + QStringList{u"--offline"_s}};
}

Invocation exportOf(const QString& checkout)
{
    return {u"signalbox"_s, {checkout, u"--offline"_s, u"--export"_s, scratch(u"graph.svg"_s)}};
}

} // namespace

void measureWorkflows(const QStringList& checkouts)
{
    std::vector<std::pair<QString, QString>> inputs;
    for (const int count : {10, 150, 1000})
        inputs.emplace_back(counted(count, u"generated file"_s), writeRepository(count));
    for (const QString& checkout : checkouts) {
        // A copy, because the peers need a .git and may write beside it.
        const QString name = QFileInfo(checkout).canonicalFilePath().section(u'/', -1);
        Invocation{u"git"_s, {u"init"_s, u"-q"_s, scratch(name)}}.run();
        Invocation{u"cp"_s, {u"-r"_s, checkout + u"/.github"_s, scratch(name)}}.run();
        inputs.emplace_back(name, scratch(name));
    }
    for (const auto& [name, folder] : inputs) {
        race(u"`graph`, "_s + name, commandLine({u"graph"_s, folder}), {{u"act"_s, {u"--list"_s}, folder}});
        race(u"`check`, "_s + name, commandLine({u"check"_s, folder}),
             {{u"actionlint"_s, {u"-shellcheck="_s, u"-pyflakes="_s}, folder}});
        race(u"Start, first graph, its SVG and exit, "_s + name, exportOf(folder));
    }
}

void measureShapes()
{
    constexpr int laneJobs = 3001;
    race(u"3,001 jobs in lanes, YAML to SVG"_s, exportOf(writeShape(u"lanes"_s, laneJobs, laneNeeds)),
         {{u"dot"_s, {u"-Tsvg"_s, writeDot(u"lanes"_s, laneJobs, laneNeeds)}}});

    const auto allToAll = [](int job) {
        constexpr int width = 100;
        std::vector<int> needs(job < width ? 0 : width);
        std::iota(needs.begin(), needs.end(), (job / width - 1) * width);
        return needs;
    };
    const auto fan = [](int job) { return std::vector<int>(job == 0 ? 0 : 1); };
    const auto random = [](int job) {
        QRandomGenerator dice(static_cast<quint32>(job));
        return job == 0 ? std::vector<int>() : std::vector{dice.bounded(job), dice.bounded(job)};
    };
    race(u"Three stages of 100, all to all, to SVG"_s, exportOf(writeShape(u"all"_s, 300, allToAll)));
    race(u"One job with 1,000 dependants, to SVG"_s, exportOf(writeShape(u"fan"_s, 1001, fan)));
    for (const int jobs : {300, 3000})
        race(u"A random graph of %1 jobs, to SVG"_s.arg(formatCount(jobs)),
             exportOf(writeShape(u"random"_s, jobs, random)));
}

void measureLogs()
{
    for (const int megabytes : {2, 200}) {
        const QString log = writeLog(megabytes);
        const QString needle = u"test_needle"_s;
        race(u"Cause in a %1 MB log"_s.arg(megabytes), commandLine({u"log"_s, log, u"--cause"_s}),
             {{u"lnav"_s, {u"-n"_s, log}}});
        race(u"Search in a %1 MB log"_s.arg(megabytes), commandLine({u"log"_s, log, u"--find"_s, needle}),
             {{u"grep"_s, {u"-nF"_s, needle, log}}, {u"rg"_s, {u"-nF"_s, needle, log}}});
    }
}

} // namespace signalbox::benchmark
