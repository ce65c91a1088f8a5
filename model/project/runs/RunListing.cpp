#include "model/project/runs/RunListing.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// In a busy repository a long run drops out of the newest while it still goes on, and would be shown so for good.
void refreshOvertakenRuns(Project& project, const std::vector<Run>& newest, const Access& access)
{
    constexpr int mostAsked = 10;
    const RepositoryStore store = project.store(access);
    int asked = 0;
    for (const Run& run : store.latestRunOfEachWorkflow()) {
        const bool isOvertaken = !run.isCompleted() && std::ranges::count(newest, run.id, &Run::id) == 0;
        if (isOvertaken && project.now() - run.updatedAt < std::chrono::days(7) && asked++ < mostAsked)
            attempt([&] { store.putRuns({project.remote().run(run.id, {}, access.background())}); });
    }
}

} // namespace

RunListing loadRunListing(Project& project, const Access& access)
{
    const QString updatedNote = u"listed-at"_s;
    const RepositoryStore store = project.store(access);
    RunListing listing{.repository = project.repository(access), .isFresh = !project.allowed(access).isStored()};

    // Other commands store runs without the list of workflows.
    const auto workflows = attempt([&] { return project.remote().workflows(access); });
    if (!workflows && workflows.failure().kind != Failure::Kind::Offline)
        throw Failure(workflows.failure());
    if (workflows)
        listing.workflows = *workflows;

    const std::vector<Run> newest = project.runs().list({}, Remote::largestPage, access);
    if (listing.isFresh && project.remote().state().hasToken == true)
        refreshOvertakenRuns(project, newest, access);
    listing.latestRuns = store.latestRunOfEachWorkflow();
    for (const Run& run : listing.latestRuns) {
        const bool isListed = std::ranges::count(listing.workflows, run.workflowId, &ListedWorkflow::id) > 0;
        if (!isListed && (!workflows || std::ranges::count(newest, run.workflowId, &Run::workflowId) > 0))
            listing.workflows.push_back({run.workflowId, run.name, run.path, {}});
    }
    for (const ListedWorkflow& workflow : listing.workflows) {
        if (newest.size() == Remote::largestPage && std::ranges::count(newest, workflow.id, &Run::workflowId) == 0)
            listing.quietWorkflows.push_back(workflow.id);
    }
    if (listing.isFresh)
        store.setNote(updatedNote, isoTime(project.now()));
    listing.updatedAt = parseTime(store.note(updatedNote).value_or(QString()));
    return listing;
}

} // namespace signalbox
