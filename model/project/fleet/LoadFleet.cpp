#include "model/project/fleet/LoadFleet.h"

#include "model/base/Text.h"
#include "model/project/runs/JobLogs.h"

#include <QMap>

namespace signalbox {
namespace {

const QString sharingKey = u"runners/sharing"_s;

} // namespace

FleetPtr loadFleet(const std::vector<ProjectPtr>& projects, int days, const std::stop_token& stop)
{
    const Time now = projects.front()->now();
    const Time from = now - std::chrono::days(days);
    FleetHistoryBuilder builder(from, now);
    QSet<qint64> seen;
    for (const ProjectPtr& project : projects) {
        builder.beginRepository(project->fullName());
        const Access stored{stop, Access::Mode::Stored};
        const Result<Repository> repository = attempt([&] { return project->repository(stored); });
        if (!repository && repository.failure().kind != Failure::Kind::Offline)
            throw Failure(repository.failure());
        // Two names may lead to one repository.
        if (repository && !seen.contains(repository->id)) {
            seen.insert(repository->id);
            project->store(stored).readDigests(
                from, [&](const RunDigest& run) { builder.add(run); }, stop);
        }
    }
    return std::make_shared<Fleet>(judgeFleet(builder.finish(), stop));
}

CommonCauses findCommonCauses(const std::vector<ProjectPtr>& projects, const Fleet& fleet, const Access& access)
{
    constexpr std::size_t mostLogsOfAMachine = 20;
    CommonCauses causes;
    Access allowed = access;
    for (const MachineId suspect : fleet.suspects) {
        const std::vector<ExecutionId>& evidence = fleet.machines[suspect].suspicion->evidence;
        QMap<QString, int> counts;
        for (const ExecutionId id : std::span(evidence).first(std::min(evidence.size(), mostLogsOfAMachine))) {
            const Execution& execution = fleet.history.executions[id];
            Project& project = *projects.at(fleet.history.runs[execution.run].repository);
            const auto cause =
                attempt([&] { return causeOfJob(project, project.runs().job(execution.id, allowed), allowed); });
            throwIfStopped(access.stop);
            if (cause && *cause && !(*cause)->label.isEmpty())
                ++counts[(*cause)->label];
            const HostState host = project.remote().state();
            if (host.trouble || host.hasToken == false)
                allowed = access.stored();
        }
        auto& ranked = causes[fleet.machines[suspect].name];
        ranked.assign(counts.keyValueBegin(), counts.keyValueEnd());
        std::ranges::stable_sort(ranked, std::greater(), &std::pair<QString, int>::second);
    }
    return causes;
}

SuspectList storedSuspects(Project& project, const Access& access)
{
    const QString listNote = u"runners/suspects"_s;
    const Result<RepositoryStore> store = attempt([&] { return project.store(access.stored()); });
    if (!store)
        return {};
    const QStringList sharing = sharingRepositories(project, access);
    const Coverage coverage = storedCoverage(*store).value_or(Coverage());
    const auto quarterHour = project.now().time_since_epoch() / std::chrono::minutes(15);
    const QString stamp =
        u"%1 %2 %3\n"_s.arg(QString::number(quarterHour), isoTime(coverage.until), sharing.join(u' '));
    if (const QString noted = store->note(listNote).value_or(QString()); noted.startsWith(stamp))
        return SuspectList::fromText(noted.mid(stamp.size()));

    const ProjectPtr borrowed(std::shared_ptr<void>(), &project);
    SuspectList list(*loadFleet(withSiblings(borrowed, sharing), defaultHistoryDays, access.stop));
    store->setNote(listNote, stamp + list.toText());
    return list;
}

QStringList sharingRepositories(Project& project, const Access& access)
{
    const auto stored = attempt([&] { return project.store(access.stored()).value(sharingKey); });
    return stored ? stored->value_or(QString()).split(u' ', Qt::SkipEmptyParts) : QStringList();
}

void setSharingRepositories(const RepositoryStore& store, const QStringList& fullNames)
{
    store.setValue(sharingKey, fullNames.join(u' '));
}

std::vector<ProjectPtr> withSiblings(const ProjectPtr& project, const QStringList& fullNames)
{
    std::vector<ProjectPtr> projects{project};
    for (const QString& fullName : fullNames)
        projects.push_back(project->sibling(fullName));
    return projects;
}

} // namespace signalbox
