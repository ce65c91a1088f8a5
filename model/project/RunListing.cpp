#include "model/project/RunListing.h"

#include "model/base/Text.h"

#include <algorithm>

namespace signalbox {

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
