#pragma once

#include "model/project/Access.h"
#include "model/project/RemoteValues.h"
#include "model/project/Target.h"
#include "model/run/RunFilter.h"

#include <QMap>

namespace signalbox {

/// Takes one page of runs, and says whether it wants the next.
using RunPageReader = std::function<bool(std::vector<Run> page)>;
/// Bytes received so far, and in all (0 if not known). Called on the downloading thread.
using DownloadProgress = std::function<void(qint64 received, qint64 total)>;

/// One repository on GitHub. Every call blocks, may be made from any thread, and throws a Failure.
///
/// Reads are conditional and their answers are kept: asking again costs no quota while nothing has changed, and Stored
/// access gives the last answer. For runs, jobs, files and logs use Project, which also stores them as history.
class Remote {
public:
    virtual ~Remote() = default;

    virtual Repository repository(const Access& access) = 0;
    virtual std::vector<ListedWorkflow> workflows(const Access& access) = 0;

    static constexpr int largestPage = 100;
    /// Newest first. With any filter but the workflow, GitHub stops at 1,000 and may lag behind.
    virtual void runs(const RunFilter& filter, int pageSize, const RunPageReader& read, const Access& access) = 0;
    /// Without an attempt, the latest.
    virtual Run run(RunId id, std::optional<int> attempt, const Access& access) = 0;
    /// Of one attempt, or of all. Only the former is kept for asking again.
    virtual std::vector<Job> jobs(RunId run, std::optional<int> attempt, const Access& access) = 0;
    virtual Job job(JobId id, const Access& access) = 0;
    /// Writes `path` only if the whole log arrives. NotFound: there is none, or none yet. Gone: it expired.
    virtual void downloadLog(JobId job, const QString& path, const DownloadProgress& progress,
                             const Access& access) = 0;
    /// Give Job::originalId. Forbidden is usual with a fine-grained token.
    virtual std::vector<Annotation> annotations(JobId job, const Access& access) = 0;
    virtual std::vector<Artifact> artifacts(RunId run, const Access& access) = 0;
    virtual std::vector<PendingDeployment> pendingDeployments(RunId run, const Access& access) = 0;
    /// The repository's and its organisation's, as far as the token may see them; none without admin rights.
    virtual std::vector<RegisteredRunner> runners(const Access& access) = 0;

    /// The files in a folder; none if there is no such folder. An empty ref is the default branch.
    virtual std::vector<FolderEntry> folder(const QString& path, const QString& ref, const Access& access) = 0;
    /// Not kept here: WorkflowFiles keeps files by blob id.
    virtual QByteArray blob(const QString& blobId, const Access& access) = 0;
    /// All tags, in no useful order.
    virtual std::vector<Tag> tags(const Access& access) = 0;
    /// The names of the branches that begin with `prefix`.
    virtual QStringList branches(const QString& prefix, const Access& access) = 0;
    virtual QString branchHead(const QString& branch, const Access& access) = 0;
    virtual Commit commit(const QString& ref, const Access& access) = 0;
    /// Where the default branch stood at a past time, going by its commits' dates.
    virtual QString defaultBranchAt(Time time, const Access& access) = 0;
    virtual Comparison compare(const QString& base, const QString& head, const Access& access) = 0;

    /// Writes are sent once and never retried. A refusal's Failure holds GitHub's own words.
    virtual void rerunJob(JobId job, const Access& access) = 0;
    virtual void rerunFailedJobs(RunId run, const Access& access) = 0;
    virtual void rerunAllJobs(RunId run, const Access& access) = 0;
    virtual void cancel(RunId run, const Access& access) = 0;
    /// `workflow` is a file's name.
    virtual void dispatch(const QString& workflow, const QString& ref, const QMap<QString, QString>& inputs,
                          const Access& access) = 0;

    /// These two do not block. Stored data is kept apart by `server`, the API's host and port.
    virtual QString server() const = 0;
    virtual HostState state() const = 0;
};

/// Where a host's token comes from. `Memory`: it was pasted, and no keychain would keep it.
enum class TokenSource { None, Environment, GhProgram, Keychain, Memory };

/// The GitHub hosts, and the user's tokens for them. Thread-safe. It opens nothing until it is asked.
class RemoteHosts {
public:
    virtual ~RemoteHosts() = default;

    /// The default host first, then those that `gh` or `signIn` know.
    virtual QStringList known() const = 0;
    /// Does not block. Repositories on one host share its request queue and quota.
    virtual std::unique_ptr<Remote> connect(const RepositoryName& repository) = 0;

    /// These three block. `signIn` tries the token, puts it in the keychain and gives its user's login. If there is no
    /// keychain it throws a Storage failure, and the token is still used until the program ends.
    virtual TokenSource tokenSource(const QString& host, const std::stop_token& stop) = 0;
    virtual QString signIn(const QString& host, const QString& token, const std::stop_token& stop) = 0;
    virtual void signOut(const QString& host, const std::stop_token& stop) = 0;
};

} // namespace signalbox
