#pragma once

#include "model/project/Access.h"
#include "model/project/RemoteValues.h"

#include <QCache>

#include <mutex>

namespace signalbox {

class Project;
class Remote;

inline const QString workflowsFolder = QStringLiteral(".github/workflows");

bool isWorkflowFileName(const QString& name);
/// Those in a folder on disk, sorted.
QStringList workflowFileNames(const QString& folder);

/// Workflow files at commits, from the cheapest place that has them: the store, the checkout's git objects, GitHub.
/// An empty `repository` is the project's own. Calls block, are thread-safe and throw a Failure.
class CommitFiles {
public:
    explicit CommitFiles(Project& project);

    /// By path. An empty ref is the default branch. A name is looked up anew; a commit is listed once.
    std::vector<FolderEntry> list(const QString& repository, const QString& ref, const Access& access);
    /// Like `list`, but content with a listing from the last few minutes, so that many files cost one request.
    std::optional<FolderEntry> find(const QString& repository, const QString& ref, const QString& path,
                                    const Access& access);
    QByteArray content(const QString& repository, const FolderEntry& file, const Access& access);

private:
    struct Listing {
        std::vector<FolderEntry> files;
        /// Unset if it came from the store.
        std::optional<Time> confirmedAt;
    };

    std::shared_ptr<Remote> remoteOf(const QString& repository);

    Project& m_project;
    std::mutex m_mutex;
    QCache<std::pair<QString, QString>, Listing> m_listings;
};

} // namespace signalbox
