#include "tests/benchmarks/Measure.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QStandardPaths>

#include <cstdio>

namespace signalbox::benchmark {
namespace {

QString executable(const QString& program)
{
    return QStandardPaths::findExecutable(
        program,
        program.startsWith(u"signalbox") ? QStringList{QCoreApplication::applicationDirPath()} : QStringList());
}

} // namespace

bool Invocation::isInstalled() const
{
    return !executable(program).isEmpty();
}

void Invocation::start(QProcess& process) const
{
    process.setWorkingDirectory(folder);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(scratch(program + u".out"_s));
    process.setStandardErrorFile(scratch(program + u".err"_s));
    process.start(executable(program), arguments);
}

int Invocation::run() const
{
    QProcess process;
    start(process);
    process.waitForFinished(-1);
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

QString scratch(const QString& name)
{
    return QDir::home().filePath(name);
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double percentile(std::vector<double> samples, double share)
{
    std::ranges::sort(samples);
    return samples.at(static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1)));
}

QString asMilliseconds(double milliseconds)
{
    return (milliseconds < 10 ? QString::number(milliseconds, 'f', 1) : formatCount(qRound64(milliseconds))) + u" ms"_s;
}

void report(const QString& work, const QString& ours, const QString& peer, const QString& ratio)
{
    std::puts(qUtf8Printable(u"| %1 | %2 | %3 | %4 |"_s.arg(work, ours, peer, ratio)));
    std::fflush(stdout);
}

void reportFrames(const QString& work, const std::function<void(int frame)>& change)
{
    constexpr int frames = 120;
    std::vector<double> times;
    times.reserve(frames);
    for (int frame = 0; frame < frames; ++frame) {
        times.push_back(millisecondsOf([&] {
            change(frame);
            QCoreApplication::processEvents();
        }));
    }
    report(work,
           u"%1, 95th percentile %2"_s.arg(asMilliseconds(percentile(times, 0.5)),
                                           asMilliseconds(percentile(times, 0.95))));
}

double residentMegabytes()
{
    QFile status(u"/proc/self/statm"_s);
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() * 4096 / 1e6 : 0;
}

void race(const QString& work, const Invocation& ours, const std::vector<Invocation>& peers)
{
    constexpr int rounds = 9;
    std::vector<Invocation> field{ours};
    std::ranges::copy_if(peers, std::back_inserter(field), &Invocation::isInstalled);
    std::vector<std::vector<double>> times(field.size());
    std::vector<int> statuses(field.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t runner = 0; runner < field.size(); ++runner)
            times[runner].push_back(millisecondsOf([&] { statuses[runner] = field[runner].run(); }));
    }
    // Status 1 is an answer: a linter found something.
    const auto timeOf = [&](std::size_t runner) {
        return statuses[runner] == 0 || statuses[runner] == 1 ? asMilliseconds(percentile(times[runner], 0.5))
                                                              : u"failed"_s;
    };
    if (field.size() == 1)
        report(work, timeOf(0));
    for (std::size_t peer = 1; peer < field.size(); ++peer)
        report(work, timeOf(0), field[peer].program + u' ' + timeOf(peer),
               u"%1×"_s.arg(percentile(times[peer], 0.5) / percentile(times[0], 0.5), 0, 'f', 1));
}

} // namespace signalbox::benchmark
