#include "github/simulator/SimLog.h"

#include "github/simulator/Payloads.h"

namespace signalbox {

namespace {

QByteArray setUpText(const SimRow& row)
{
    QString text = u"Current runner version: '2.331.0'\n"_s;
    if (row.job.runner.isEmpty()) {
        text += u"##[group]Runner Image\nImage: %1\nVersion: 20261214.%2\n##[endgroup]\n"_s.arg(
            row.job.labels.value(0), QString::number(raw(row.id) / jobIdsPerRun % 2 + 1));
    } else {
        text += u"Runner name: '%1'\nRunner group name: 'Default'\nMachine name: '%1'\n"_s.arg(row.job.runner);
    }
    text += u"##[group]GITHUB_TOKEN Permissions\nContents: read\nMetadata: read\n##[endgroup]\n"
            "Secret source: Actions\nPrepare workflow directory\nPrepare all required actions\n"
            "Complete job name: %1\n"_s.arg(row.job.name);
    return text.toUtf8();
}

QByteArray openingText(const SimStep& step)
{
    const QByteArrayList script = (step.command.isEmpty() ? step.name : step.command).trimmed().toUtf8().split('\n');
    QByteArray text = "##[group]Run " + script.first() + '\n';
    const bool isAction = script.size() == 1 && script.first().contains('@') && !script.first().contains(' ');
    if (!isAction) {
        for (const QByteArray& line : script)
            text += "\x1b[36;1m" + line + "\x1b[0m\n";
        text += "shell: /usr/bin/bash -e {0}\n";
    }
    return text + "##[endgroup]\n";
}

QByteArray endingText(const SimRow& row, Status status)
{
    if (status == Status::Passed)
        return {};
    if (status == Status::Cancelled)
        return "##[error]The operation was canceled.\n";
    const QByteArray& failure = row.job.failure;
    return failure + (failure.isEmpty() || failure.endsWith('\n') ? "" : "\n")
        + "##[error]Process completed with exit code 1.\n";
}

/// Spreads the lines evenly over the step's time.
void appendStamped(QByteArray& log, const QByteArray& text, const Step& step)
{
    constexpr qint64 ticksPerSecond = 10'000'000;
    const QByteArrayList lines = text.chopped(1).split('\n');
    const qint64 span = std::max((*step.completedAt - *step.startedAt).count() * ticksPerSecond, ticksPerSecond / 100);
    qint64 stampedSecond = -1;
    QByteArray stamp;
    for (qsizetype number = 0; number < lines.size(); ++number) {
        const qint64 ticks = span * number / lines.size();
        if (ticks / ticksPerSecond != stampedSecond) {
            stampedSecond = ticks / ticksPerSecond;
            stamp = isoTime(*step.startedAt + Duration(stampedSecond)).toLatin1().replace('Z', '.');
        }
        log.append(stamp).append(QByteArray::number(ticks % ticksPerSecond).rightJustified(7, '0')).append("Z ");
        log.append(lines[number]).append('\n');
    }
}

} // namespace

QByteArray writeSimLog(const SimRepository& repository, const SimRun& run, const SimRow& row)
{
    if (row.job.log)
        return *row.job.log;
    const std::vector<Step> played = row.playedSteps();
    QByteArray log = "\xEF\xBB\xBF";
    appendStamped(log, setUpText(row), played.front());
    for (qsizetype position = 0; position < row.job.steps.size(); ++position) {
        const SimStep& step = row.job.steps[position];
        const Step& course = played.at(position + 1);
        if (course.status == Status::Skipped)
            continue;
        const QByteArray output = repository.stepOutput ? repository.stepOutput(run, row, step) : QByteArray();
        appendStamped(log, openingText(step) + output + endingText(row, course.status), course);
    }
    appendStamped(log, "Cleaning up orphan processes\n", played.back());
    return log;
}

} // namespace signalbox
