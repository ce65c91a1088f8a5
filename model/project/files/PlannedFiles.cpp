#include "model/project/files/PlannedFiles.h"

#include "model/base/Parallel.h"

#include <algorithm>

namespace signalbox {
namespace {

/// Not having asked again is no news: the earlier refusal says more.
bool isSameAnswer(const Result<WorkflowPtr>& before, const Result<WorkflowPtr>& now)
{
    if (before && now)
        return *before == *now;
    return !before && !now
        && (now.failure().kind == Failure::Kind::Offline || now.failure().message == before.failure().message);
}

PlannedFile planOne(const WorkflowPtr& workflow, const PlannedFile* before, const CalleeReader& readCallee)
{
    const auto isUnchanged = [&](const auto& callee) { return isSameAnswer(callee.second, readCallee(callee.first)); };
    if (before && before->plan && before->plan->workflow == workflow
        && std::ranges::all_of(before->callees, isUnchanged))
        return *before;

    PlannedFile planned{.path = workflow->key.path};
    std::mutex mutex;
    planned.plan = std::make_shared<Plan>(makePlan(workflow, [&](const FileKey& key) {
        Result<WorkflowPtr> callee = readCallee(key);
        const std::lock_guard lock(mutex);
        if (std::ranges::none_of(planned.callees, [&](const auto& known) { return known.first == key; }))
            planned.callees.emplace_back(key, callee);
        return callee;
    }));
    return planned;
}

} // namespace

bool PlannedFile::isComplete() const
{
    return plan && std::ranges::none_of(callees, [](const auto& callee) {
               return !callee.second && callee.second.failure().kind == Failure::Kind::Offline;
           });
}

PlannedFiles planFiles(Project& project, const QStringList& paths, const PlannedFiles& previous,
                       const QSet<QString>& fetchFor, const Access& access)
{
    QHash<QString, const PlannedFile*> before;
    for (const PlannedFile& file : previous)
        before.insert(file.path, &file);
    const CalleeReader fetchCallee = project.files().calleeReader(access);
    const CalleeReader storedCallee = project.files().calleeReader(access.stored());

    const auto plan = [&](const QString& path) {
        const bool mayFetch = fetchFor.contains(path);
        const Result<WorkflowPtr> workflow =
            attempt([&] { return project.files().readCurrent(path, mayFetch ? access : access.stored()); });
        if (!workflow && workflow.failure().kind != Failure::Kind::Offline)
            throw Failure(workflow.failure());
        return workflow ? planOne(*workflow, before.value(path), mayFetch ? fetchCallee : storedCallee)
                        : PlannedFile{.path = path};
    };
    return mapInParallel(paths, plan, [&](const QString& path) { return project.files().sizeOnDisk(path); });
}

} // namespace signalbox
