#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/base/Files.h"
#include "tests/benchmarks/Inputs.h"
#include "tests/benchmarks/Measure.h"
#include "tests/support/Suite.h"

namespace signalbox::benchmark {
namespace {

/// The quota that one command spends on a 301-job run of its own, which has ended or plays for about 40 seconds.
std::optional<int> quotaSpent(const std::function<Invocation(const QString& run)>& command, bool isLive)
{
    static constexpr int speed = 10;
    const QString path = u".github/workflows/ci.yml"_s;
    SimRepository repository;
    repository.commit(u"Add CI"_s, {{path, readFile(writeShape(u"wide"_s, 301, laneNeeds) + u'/' + path)}});
    SimRun run = planRun(repository, path, {.name = u"push"_s}).run;
    for (std::size_t job = 0; job < run.jobs.size(); ++job)
        run.jobs[job].takes = Duration(40 + job * 7 % 80);
    const Time began = systemTime();
    if (isLive)
        run.createdAt = began;
    const Invocation invocation = command(QString::number(raw(repository.addRun(run).id)));
    if (!invocation.isInstalled())
        return std::nullopt;

    const Simulator simulator(repository, [began] { return began + (systemTime() - began) * speed; });
    qputenv("SIGNALBOX_API_URL", simulator.apiUrl().toUtf8());
    qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    // gh can be pointed at a Unix socket, but not at a port.
    qputenv("GH_TOKEN", Simulator::token.toUtf8());
    const QString socket = scratch(u"api.socket"_s);
    test::writeFile(scratch(u".config/gh/config.yml"_s), "http_unix_socket: " + socket.toUtf8() + '\n');
    QProcess relay;
    Invocation{u"socat"_s,
               {u"UNIX-LISTEN:%1,fork,unlink-early"_s.arg(socket), u"TCP:"_s + simulator.apiUrl().section(u'/', 2)}}
        .start(relay);
    relay.waitForFinished(300);

    const int status = invocation.run();
    relay.terminate();
    relay.waitForFinished();
    return status == 0 ? std::optional(simulator.quota().used) : std::nullopt;
}

} // namespace

void measureQuota()
{
    qputenv("GH_HOST", "github.localhost");
    qputenv("GH_NO_UPDATE_NOTIFIER", "1");
    qputenv("DO_NOT_TRACK", "1");
    const QString repository = SimRepository().name;
    for (const bool watches : {false, true}) {
        const QStringList interval = watches ? QStringList{u"--interval"_s, u"1"_s} : QStringList();
        const auto ours = quotaSpent(
            [&](const QString& run) {
                return Invocation{u"signalbox-cli"_s,
                                  QStringList{u"run"_s, repository, run}
                                      + (watches ? QStringList{u"--watch"_s} : QStringList()) + interval};
            },
            watches);
        const auto theirs = quotaSpent(
            [&](const QString& run) {
                return Invocation{u"gh"_s,
                                  QStringList{u"run"_s, watches ? u"watch"_s : u"view"_s, run, u"-R"_s, repository}
                                      + interval};
            },
            watches);
        const auto text = [](std::optional<int> spent) { return spent ? counted(*spent, u"request"_s) : u"failed"_s; };
        report(watches ? u"Quota to watch a 301-job run"_s : u"Quota to open a 301-job run"_s, text(ours),
               u"gh "_s + text(theirs), ours && theirs ? u"%1×"_s.arg(1.0 * *theirs / *ours, 0, 'f', 1) : QString());
    }
}

} // namespace signalbox::benchmark
