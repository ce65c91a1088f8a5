#pragma once

#include "model/plan/Plan.h"
#include "model/project/files/CommitFiles.h"

#include <QCache>

#include <mutex>

namespace signalbox {

class Project;

/// A project's workflow files, parsed once per content. Calls block, are thread-safe and throw a Failure.
class WorkflowFiles {
public:
    explicit WorkflowFiles(Project& project);

    /// The files on disk, or without any those on the default branch; by path. Parsed in parallel. A file that is
    /// broken or cannot be read is there too, with its problems.
    std::vector<WorkflowPtr> current(const Access& access);
    /// Their paths alone, and one of them alone.
    QStringList currentPaths(const Access& access);
    WorkflowPtr readCurrent(const QString& path, const Access& access);
    /// One of them, by its file's name or path, without reading the others. BadInput if there is none.
    WorkflowPtr find(const QString& nameOrPath, const Access& access);
    /// Every workflow at a commit, by path. An empty ref is the default branch on GitHub.
    std::vector<WorkflowPtr> allAt(const QString& ref, const Access& access);
    /// NotFound if the commit has no such file.
    WorkflowPtr at(const QString& ref, const QString& path, const Access& access);

    /// Reads what the `current` files call. Other repositories come from the remote root, else from GitHub.
    /// A reader remembers its answers and must not outlive the project.
    CalleeReader calleeReader(const Access& access);
    /// Reads what the files at a commit call, at the commits in `used` where they are named there.
    CalleeReader calleeReaderAt(const QString& ref, const Access& access, std::vector<ReferencedWorkflow> used = {});

    /// Plans `current` files in parallel, in the order given.
    std::vector<PlanPtr> plans(const std::vector<WorkflowPtr>& workflows, const PlanOptions& options,
                               const Access& access);

    /// What is wrong with `current` files, by file and place.
    std::vector<Problem> problems(const std::vector<WorkflowPtr>& workflows, const Access& access);

    /// Makes `current` and its callees see this at a path from the root; null restores the file. No I/O.
    void setOverride(const QString& path, WorkflowPtr workflow);
    /// Where a local file lies on disk; empty without a checkout. No I/O.
    QString pathOnDisk(const QString& path) const;
    /// 0 without a checkout.
    qint64 sizeOnDisk(const QString& path) const;

private:
    class ParsedOnce;
    WorkflowPtr readFromDisk(const FileKey& key, const QString& file);
    WorkflowPtr readFromCommit(const FileKey& key, const QString& ref, const Access& access);
    WorkflowPtr readElsewhere(const FileKey& key, const QString& ref, const Access& access);
    WorkflowPtr parse(const FileKey& key, const QString& version, const std::function<QByteArray()>& bytes);

    Project& m_project;
    CommitFiles m_commits;
    std::mutex m_mutex;
    QHash<QString, WorkflowPtr> m_overrides;
    QCache<QString, std::shared_ptr<ParsedOnce>> m_parsed;
};

} // namespace signalbox
