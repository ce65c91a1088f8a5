#include "model/base/Task.h"
#include "model/base/Text.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/WrittenMatrix.h"
#include "model/project/live/LiveProject.h"
#include "tests/benchmarks/Inputs.h"
#include "tests/benchmarks/Measure.h"
#include "tests/window/WindowFixture.h"
#include "views/log/LogView.h"

#include <QFileInfo>
#include <QScrollBar>

namespace signalbox::benchmark {
namespace {

/// Resident memory that no file backs, so without the log's mapping.
double anonymousMegabytes()
{
    QFile status(u"/proc/self/status"_s);
    const QString text = status.open(QIODevice::ReadOnly) ? QString::fromUtf8(status.readAll()) : QString();
    return text.section(u"RssAnon:"_s, 1).simplified().section(u' ', 0, 0).toDouble() / 1024;
}

/// One job with a matrix, and many with long scripts.
QString writeLargeWorkflow(qsizetype kilobytes)
{
    QByteArray text = "on: push\njobs:\n  test:\n    runs-on: x\n    strategy:\n      matrix:\n"
                      "        python: ['3.11', '3.12', '3.13']\n        os: [linux, mac, windows]\n"
                      "    steps: [{run: make}]\n";
    for (int job = 0; text.size() < kilobytes * 1000; ++job) {
        text += "  job" + QByteArray::number(job) + ":\n    runs-on: x\n    steps:\n"
            + QByteArray("      - name: Build it\n        run: |\n          ./configure --prefix=${{ runner.temp }}\n"
                         "          make install\n")
                  .repeated(10 + job % 7);
    }
    const QString folder = scratch(u"edited-%1"_s.arg(kilobytes));
    test::writeFile(folder + u"/.github/workflows/ci.yml"_s, text);
    return folder;
}

struct RemovableValue {
    WorkflowPtr file;
    QString job;
    QString chipName;
};

std::optional<RemovableValue> valueInLargestFile(const LiveProject& live)
{
    std::optional<RemovableValue> found;
    for (const WorkflowEntry& entry : live.workflows()) {
        const WorkflowPtr& file = entry.plan->workflow;
        for (const JobDefinition& job : file->jobs) {
            const Value::Members axes = axesOf(writtenMatrix(*file, {job.id}));
            const bool isLarger = !found || file->bytes().size() > found->file->bytes().size();
            if (isLarger && !file->isGenerated && !axes.empty() && axes[0].second.items().size() > 1)
                found = {file, job.id, u"%1: %2"_s.arg(axes[0].first, axes[0].second.items()[0].toLabel())};
        }
    }
    return found;
}

} // namespace

void measureLogView()
{
    const QString path = writeLog(200);
    LogView view;
    view.resize(1600, 1000);
    view.show();
    QCoreApplication::processEvents();
    const double memoryBefore = anonymousMegabytes();
    const double firstScreen = millisecondsOf([&] {
        const auto log = std::make_shared<const Log>(path, std::span<const KnownStep>(), std::stop_token());
        view.setLog(log);
        view.showLine(log->lines.lineCount());
        view.viewport()->repaint();
    });
    report(u"200 MB log: first screen"_s, asMilliseconds(firstScreen));
    view.setAllOpen(true);
    QScrollBar* bar = view.verticalScrollBar();
    reportFrames(u"200 MB log: scroll to lines not yet seen"_s,
                 [&](int frame) { bar->setValue(frame * 7919 % bar->maximum()); });
    report(u"200 MB log: memory beyond the mapping"_s,
           u"%1 MB"_s.arg(std::max(0.0, anonymousMegabytes() - memoryBefore), 0, 'f', 0));
}

void measureEditing(const QStringList& checkouts)
{
    for (const QString& checkout : QStringList{writeLargeWorkflow(70), writeLargeWorkflow(440)} + checkouts) {
        WindowFixture fixture(checkout);
        const std::optional<RemovableValue> target = valueInLargestFile(fixture.context().live);
        if (!target)
            continue;
        fixture.context().selection.go(
            [&](Place& place) { place = {.workflow = target->file->key.path, .fileOnly = true, .node = target->job}; });
        WindowFixture::settle();
        fixture.press(Qt::Key_M, Qt::ControlModifier);
        std::vector<double> times(9);
        for (double& time : times) {
            QWidget* chip = fixture.named(target->chipName);
            if (!chip)
                qFatal("The editor does not show the matrix");
            time = millisecondsOf([&] {
                QTest::keyClick(chip, Qt::Key_Delete);
                while (!Task::allSettled())
                    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                fixture.window().repaint();
            });
            if (!fixture.shows(u"edited, not saved"_s))
                qFatal("The edit was not made");
            fixture.context().actions.trigger(u"undo.undo"_s);
            WindowFixture::settle();
        }
        report(u"Matrix edit to updated grid, diff and effects, %1 of %2"_s.arg(
                   formatBytes(target->file->bytes().size()), QFileInfo(checkout).fileName()),
               asMilliseconds(percentile(times, 0.5)));
    }
}

} // namespace signalbox::benchmark
