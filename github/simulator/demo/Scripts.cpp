#include "github/simulator/demo/Scripts.h"

#include "github/simulator/demo/StepOutput.h"

#include <QRegularExpression>

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

bool runsCommand(const SimJob& job, QStringView part)
{
    return std::ranges::any_of(job.steps, [&](const SimStep& step) { return step.command.contains(part); });
}

bool usesGpu(const SimJob& job)
{
    return job.name.contains(u"cu12") || job.name.contains(u"rocm") || job.name.contains(u"gpu");
}

Duration usualTime(const SimJob& job)
{
    if (runsCommand(job, u"build-wheel") || runsCommand(job, u"cmake") || runsCommand(job, u"docker build"))
        return job.name.contains(u"cu128") ? 33min : usesGpu(job) ? 27min : 12min;
    if (runsCommand(job, u"pytest"))
        return usesGpu(job) ? 21min : 11min;
    if (runsCommand(job, u"lumen.smoke") || runsCommand(job, u"ctest"))
        return job.name.contains(u"smoke") && usesGpu(job) ? 14min : 220s;
    if (runsCommand(job, u"-artifact") || runsCommand(job, u"ruff"))
        return 50s;
    return 14s;
}

/// "wheels / build (cpu, 3.12)" keeps "wheels-cpu-3.12".
SimArtifact artifactOf(const SimJob& job)
{
    static const QRegularExpression separators(u"(?:[ /(),-]|\\bbuild\\b)+"_s);
    const QString name = job.name.split(separators, Qt::SkipEmptyParts).join(u'-');
    const qint64 megabytes = usesGpu(job) ? 610 : name == u"sdist" ? 9 : 84;
    return {name, megabytes * 1'000'000 + qChecksum(name.toUtf8()) * megabytes};
}

} // namespace

PlannedRun demoScript(const std::deque<SimRepository>& world, const QString& path, const Event& event)
{
    PlannedRun script = planRun(world.front(), path, event, world);
    for (SimJob& job : script.run.jobs) {
        job.runner.clear();
        job.takes = usualTime(job);
        job.approvalTakes = 8min;
        for (SimStep& step : job.steps)
            step.weight = demoStepWeight(step);
        if (runsCommand(job, u"upload-artifact"))
            job.artifacts = {artifactOf(job)};
    }
    return script;
}

} // namespace signalbox
