#include "app/startup/OpenProject.h"

#include "github/GitHubHosts.h"
#include "github/simulator/demo/Demo.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace signalbox {
namespace {

/// Its parts live and die together.
struct Demo {
    QTemporaryDir folder;
    std::unique_ptr<Simulator> simulator = startDemo();
    Store store{folder.filePath(u"data"_s), folder.filePath(u"cache"_s)};
};

Services demoServices()
{
    const auto demo = std::make_shared<Demo>();
    if (!demo->folder.isValid())
        throw Failure(Failure::Kind::Storage, u"Cannot make a folder for the demo: "_s + demo->folder.errorString());
    const std::shared_ptr<Store> store(demo, &demo->store);
    const HostOptions simulated{demo->simulator->apiUrl(), Simulator::token, false};
    return {.store = store, .hosts = makeGitHubHosts(simulated, store), .isDemo = true};
}

} // namespace

Services makeServices(const OpenOptions& options)
{
    if (options.demo)
        return demoServices();
    if (!options.remoteRoot.isEmpty() && !QFileInfo(options.remoteRoot).isDir())
        throw Failure(Failure::Kind::BadInput, u"--remote-root: there is no folder %1."_s.arg(options.remoteRoot));
    HostOptions hosts = HostOptions::fromEnvironment();
    hosts.offline = options.offline;
    const std::shared_ptr<Store> store = Store::forUser();
    return {.store = store,
            .hosts = makeGitHubHosts(hosts, store),
            .offline = options.offline,
            .remoteRoot = options.remoteRoot};
}

ProjectPtr openProject(const QString& target, const Services& services)
{
    const HostList knownHosts = [&] { return services.hosts->known(); };
    if (!services.isDemo)
        return std::make_shared<Project>(resolveTarget(target, knownHosts), services);
    return std::make_shared<Project>(
        Target{.repository = RepositoryName{knownHosts().first(), demoRepository}, .workflow = demoWorkflow}, services);
}

ProjectPtr openProject(const QString& target, const OpenOptions& options)
{
    return openProject(target, makeServices(options));
}

ProjectPtr openRepository(const QString& target, const Services& services)
{
    if (!services.isDemo && isFullName(target))
        return std::make_shared<Project>(Target{.repository = RepositoryName{services.hosts->known().first(), target}},
                                         services);
    if (!services.isDemo && target.isEmpty())
        throw Failure(Failure::Kind::BadInput, u"Name a repository as OWNER/REPO, or give --demo."_s);
    ProjectPtr project = openProject(target, services);
    project->remote();
    return project;
}

} // namespace signalbox
