#include "model/runners/FleetWords.h"

#include "model/base/Text.h"

#include <QLocale>

namespace signalbox {
namespace {

QString slowdownInWords(double slowdown)
{
    return oneDecimal(slowdown) + u"× slower"_s;
}

QString suspicionFigures(const Suspicion& suspicion)
{
    QString text = u"%1 of %2 failed; the same jobs and commits on other machines predict %3."_s.arg(
        formatCount(suspicion.failures),
        counted(suspicion.executions, suspicion.concernsAllJobs ? u"job"_s : u"such job"_s),
        predictionInWords(suspicion.expectedFailures));
    if (suspicion.passedElsewhere > 0)
        text += u" Of the failures, %1 passed on another machine."_s.arg(formatCount(suspicion.passedElsewhere));
    return text + u" %1 hours lost."_s.arg(hoursInWords(suspicion.timeLost));
}

} // namespace

QString dayInWords(Time time)
{
    return QLocale::c().toString(localDateTime(time), u"d MMMM");
}

QString momentInWords(Time time)
{
    return QLocale::c().toString(localDateTime(time), u"d MMM HH:mm");
}

QString executionFacts(const Fleet& fleet, ExecutionId id)
{
    const Execution& job = fleet.history.executions[id];
    const Weight& weight = fleet.weights[id];
    const FleetRun& run = fleet.history.runs[job.run];
    QStringList parts{u"Run %1"_s.arg(run.number), momentInWords(job.startedAt),
                      statusName(job.status())
                          + (job.seconds < 0 ? QString() : u" after "_s + formatDuration(job.duration()))};
    if (run.repository > 0)
        parts.prepend(fleet.history.repositories[run.repository]);
    if (weight.passedAgain)
        parts << (weight.passedElsewhere ? u"passed on another machine"_s : u"passed on re-run"_s);
    else if (weight.failed && weight.kind == Weight::Kind::BrokenCommit)
        parts << u"the commit failed elsewhere too"_s;
    return parts.join(u" · ");
}

QString oneDecimal(double number)
{
    return QString::number(number, 'f', 1);
}

QString predictionInWords(double failures)
{
    return failures < 0.05 ? u"almost none"_s : oneDecimal(failures);
}

QString verdictName(MachineReport::Verdict verdict)
{
    using enum MachineReport::Verdict;
    return verdict == Suspect ? u"suspect"_s : verdict == Healthy ? u"healthy"_s : u"unknown"_s;
}

QString verdictLabel(const MachineReport& machine)
{
    if (machine.isLookAlike())
        return u"broken commits, not machine"_s;
    return machine.slowdown && !machine.suspicion ? slowdownInWords(*machine.slowdown) : verdictName(machine.verdict());
}

QString expectedInWords(const MachineReport& machine)
{
    const bool isKnown = machine.verdict() != MachineReport::Verdict::Unknown || machine.isLookAlike();
    return isKnown ? oneDecimal(machine.expectedFailures) : u"–"_s;
}

QString verdictHeadline(const MachineReport& machine, const FleetHistory& history)
{
    if (const std::optional<Suspicion>& suspicion = machine.suspicion) {
        const Time lastSeen = history.executions[machine.executions.back()].startedAt;
        const bool isQuiet = history.until - lastSeen > std::chrono::days(3);
        const QString what = suspicion->concernsAllJobs
            ? u"jobs that pass elsewhere"_s
            : u"%1, which %2 elsewhere"_s.arg(listed(machine.failingHere, 2),
                                              machine.failingHere.size() == 1 ? u"passes"_s : u"pass"_s);
        return u"%1 %2 failing %3"_s.arg(machine.name, isQuiet ? u"was"_s : u"is"_s, what)
            + (suspicion->since ? u", since "_s + dayInWords(*suspicion->since) : QString())
            + (isQuiet ? u"; it last ran on "_s + dayInWords(lastSeen) : QString());
    }
    if (machine.isLookAlike())
        return u"%1 failed because of broken commits"_s.arg(machine.name);
    if (machine.slowdown)
        return u"%1 is %2 than its peers"_s.arg(machine.name, slowdownInWords(*machine.slowdown));
    return machine.verdict() == MachineReport::Verdict::Healthy
        ? u"%1 shows no sign of failing more than its peers"_s.arg(machine.name)
        : u"There is too little to compare %1 with"_s.arg(machine.name);
}

QString verdictFigures(const MachineReport& machine)
{
    const QString record =
        u"%1 of %2 failed"_s.arg(formatCount(machine.failures), counted(std::ssize(machine.executions), u"job"_s));
    QString text;
    if (machine.suspicion) {
        text = suspicionFigures(*machine.suspicion);
    } else if (machine.isLookAlike()) {
        text = u"%1, %2 of them on commits that failed on other machines too."_s.arg(
            record, formatCount(machine.failuresOnBrokenCommits));
    } else if (machine.verdict() == MachineReport::Verdict::Healthy) {
        text = u"%1; the same jobs and commits on other machines predict %2."_s.arg(
            record, predictionInWords(machine.expectedFailures));
    } else {
        text = u"%1. Other machines ran the same jobs too rarely in those days: only %2 could be compared."_s.arg(
            record, formatCount(machine.compared));
    }
    if (machine.slowdown)
        text += u" Its passing jobs typically take %1 times as long as elsewhere."_s.arg(oneDecimal(*machine.slowdown));
    return text;
}

QString causesLine(const CommonCauses& causes, const QString& machine)
{
    QStringList parts;
    for (const auto& [label, count] : causes.value(machine))
        parts << u"%1 (%2)"_s.arg(label, formatCount(count));
    return parts.isEmpty() ? QString() : u"Common causes: "_s + parts.mid(0, 3).join(u", ");
}

QString poolSummary(const Fleet& fleet, PoolId pool)
{
    const PoolReport& report = fleet.pools[pool];
    QStringList parts;
    if (report.kind == PoolReport::Kind::Hosted)
        parts << u"hosted by GitHub"_s;
    if (report.kind == PoolReport::Kind::SingleUse)
        parts << u"single-use runners"_s;
    if (report.kind == PoolReport::Kind::Unserved)
        parts << u"no runner took its jobs"_s;
    if (!report.machines.empty())
        parts << counted(std::ssize(report.machines), u"machine"_s);
    if (const int suspects = fleet.suspectsIn(pool))
        parts << counted(suspects, u"suspect"_s);
    else if (report.rise)
        parts << u"failures rising"_s;
    return parts.join(u" · ");
}

QString poolFigures(const PoolReport& pool)
{
    QStringList parts{counted(pool.executions, u"job"_s)};
    if (pool.medianQueue)
        parts << u"queue p50 %1, p95 %2"_s.arg(formatDuration(*pool.medianQueue), formatDuration(*pool.highQueue));
    if (pool.neverServed > 0)
        parts << u"%1 never got a runner"_s.arg(formatCount(pool.neverServed));
    if (pool.busyShare)
        parts << u"%1% busy"_s.arg(std::lround(*pool.busyShare * 100));
    return parts.join(u" · ");
}

QString hoursInWords(Duration duration)
{
    return oneDecimal(double(duration.count()) / 3600);
}

QString poolExplanation(const PoolReport& pool)
{
    if (pool.kind == PoolReport::Kind::Unserved)
        return u"No runner took a job with these labels. Check that one has them all, and is online."_s;
    return (pool.kind == PoolReport::Kind::Hosted ? u"GitHub hosts these runners"_s : u"These runners are used once"_s)
        + u", so there is no machine to blame. The pool is flagged when its infrastructure failures rise."_s;
}

QString riseHeadline(const PoolReport& pool)
{
    return u"Infrastructure failures are rising in "_s + pool.name;
}

QString riseFigures(const PoolReport::Rise& rise)
{
    return u"In the last 7 days %1 of %2 failed in set-up, lost their runner or never got one; before that, %3 of %4."_s
        .arg(formatCount(rise.failures), counted(rise.executions, u"job"_s), formatCount(rise.earlierFailures),
             formatCount(rise.earlierExecutions));
}

QString flakyFigures(const FlakyJob& job)
{
    const QString share = u"%1 of %2"_s.arg(formatCount(job.flakyCommits), counted(job.commits, u"commit"_s));
    return job.blamedOnMachines == 0 ? share
                                     : u"%1, %2 on suspect machines"_s.arg(share, formatCount(job.blamedOnMachines));
}

QString fleetSummary(const Fleet& fleet)
{
    return u"%1 · %2 · %3"_s.arg(counted(fleet.history.rowCount, u"job"_s),
                                 counted(std::ssize(fleet.machines), u"machine"_s),
                                 counted(std::ssize(fleet.pools), u"pool"_s));
}

} // namespace signalbox
