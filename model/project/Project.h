#pragma once

#include "model/project/files/WorkflowFiles.h"
#include "model/project/runs/ProjectRuns.h"
#include "model/store/RepositoryStore.h"

namespace signalbox {

/// What all projects of one program share.
struct Services {
    std::shared_ptr<Store> store;
    std::shared_ptr<RemoteHosts> hosts;
    Clock clock = systemTime;
    bool offline = false;
    /// Other repositories' called workflows are read from DIR/OWNER/REPO.
    QString remoteRoot;
    /// The data is invented, and its web addresses lead nowhere.
    bool isDemo = false;
};

/// A repository's files and runs, for window and command line alike. Thread-safe. It opens no database or connection
/// before one is needed. Whatever takes an Access may block and throw a Failure; the rest does neither.
class Project {
public:
    Project(Target target, Services services);
    Q_DISABLE_COPY_MOVE(Project)

    const Target& target() const { return m_target; }
    const Services& services() const { return m_services; }
    Time now() const { return m_services.clock(); }
    bool hasCheckout() const { return !m_target.root.isEmpty(); }
    bool hasRepository() const { return m_target.repository.has_value(); }
    /// "owner/repo", or empty.
    QString fullName() const;
    /// "https://host"; empty in the demo, whose addresses lead nowhere.
    QString site() const;
    /// Whether this is a web address on the repository's own host: only such may be opened.
    bool isOwnLink(const QString& url) const;

    WorkflowFiles& files() { return m_files; }
    ProjectRuns& runs() { return m_runs; }

    /// These three throw a BadInput failure for files that belong to no repository on GitHub.
    Remote& remote();
    /// GitHub is asked once; after that, and when it is away, the answer is the stored one.
    Repository repository(const Access& access);
    /// Data is stored by the repository's id, so the first call ever needs GitHub.
    RepositoryStore store(const Access& access);

    /// Stored access if the program is offline, else the one given.
    Access allowed(const Access& access) const { return m_services.offline ? access.stored() : access; }

    /// The repository's host, or else the default one.
    QString host() const;
    /// Another repository on that host.
    std::shared_ptr<Project> sibling(const QString& fullName) const;

private:
    const Target m_target;
    const Services m_services;
    const std::unique_ptr<Remote> m_remote;
    std::mutex m_mutex;
    std::optional<Repository> m_repository;
    bool m_repositoryIsFresh = false;
    WorkflowFiles m_files{*this};
    ProjectRuns m_runs{*this};
};
using ProjectPtr = std::shared_ptr<Project>;

} // namespace signalbox
