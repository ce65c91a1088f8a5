#pragma once

#include "model/project/Poller.h"
#include "model/project/RunActions.h"
#include "model/project/Sync.h"

class QFileSystemWatcher;

namespace signalbox {

class RunWatcher;

/// A line of the workflow list.
struct WorkflowEntry {
    QString path;
    QString title;
    /// Of the file as it is now, with any override. Null for a workflow that only GitHub lists.
    PlanPtr plan;
    /// Unset until GitHub's list has come, and for a file that is not on the default branch.
    std::optional<ListedWorkflow> listed;
    std::optional<Run> latestRun;
};

/// For the status bar, and for states that offer the next step.
struct Connection {
    enum class State {
        Local, ///< The files belong to no repository on GitHub.
        Offline, ///< By choice.
        Connecting,
        Live,
        Unreachable,
        NeedsToken, ///< The token was refused, or there is none and the repository is not public.
        RateLimited,
        Refused, ///< The token may not see the repository.
    };

    State state = State::Connecting;
    /// What happened and what to do; empty while all is well.
    QString message;
    /// When GitHub last confirmed what is shown, in this or an earlier start of the program.
    std::optional<Time> updatedAt;
    std::optional<Quota> quota;
    std::optional<bool> hasToken;

    bool operator==(const Connection&) const = default;
};

/// A project as the window sees it: values that are always at hand, and signals when they change. Main thread only;
/// nothing here blocks. It starts loading when it is made.
class LiveProject : public QObject {
    Q_OBJECT

public:
    explicit LiveProject(ProjectPtr project, QObject* parent = nullptr);
    ~LiveProject() override;

    /// Capture this in a Task to load anything else.
    const ProjectPtr& project() const { return m_project; }
    /// Unset until it is known.
    const std::optional<Repository>& repository() const { return m_listing.repository; }
    const Connection& connection() const { return m_connection; }

    /// By path. A plan stays the same object while its file and callees do not change.
    const std::vector<WorkflowEntry>& workflows() const { return m_workflows; }
    /// By path or file name; null if there is none.
    const WorkflowEntry* findWorkflow(const QString& nameOrPath) const;
    bool isLoadingWorkflows() const { return m_loadingFiles; }
    /// Why the files could not be listed.
    const std::optional<Failure>& workflowsFailure() const { return m_filesFailure; }
    /// Plans again with these bytes in place of the file's; nothing goes back to the file.
    void setOverride(const QString& path, std::optional<QByteArray> bytes);

    /// The run that the window shows.
    RunWatcher& watcher() { return *m_watcher; }

    ActionContext actionContext() const;
    /// Sends a confirmed action, emits `actionAnswered`, and refreshes.
    void perform(const RunAction& action);

    /// Syncs in the background, and again now and then. It starts by itself where history was synced before.
    void startSync(int days = defaultHistoryDays);
    void stopSync();
    bool isSyncing() const { return m_sync.isRunning(); }
    /// Of the present or latest sync; unset if there has been none.
    const std::optional<SyncProgress>& syncProgress() const { return m_syncProgress; }
    const std::optional<Failure>& syncFailure() const { return m_syncFailure; }

    /// Asks GitHub for everything that is shown: on F5, and after signing in.
    void refresh();
    void setWindowVisible(bool visible);
    /// Between polls of a run in progress, while the window is visible and the quota ample.
    void setPollInterval(std::chrono::milliseconds interval);
    std::chrono::milliseconds pollDelay(Poller::Next next) const;
    /// For pollers: reads the host's state again.
    void updateConnection();

Q_SIGNALS:
    void workflowsChanged();
    /// A file in the checkout's workflow folder was written, added or removed, by anyone.
    void filesChangedOnDisk();
    void connectionChanged();
    void actionAnswered(bool accepted, const QString& message);
    void syncChanged();
    /// A sync has stored more jobs.
    void historyChanged();
    /// For pollers.
    void refreshRequested();
    void paceChanged();

private:
    struct Listing {
        std::optional<Repository> repository;
        std::vector<ListedWorkflow> workflows;
        std::vector<Run> latestRuns;
        std::optional<Time> updatedAt;
        std::optional<int> syncedDays;
    };

    void loadFiles(Access::Mode mode);
    void watchFiles();
    void pollListing();
    void mergeWorkflows();
    void runSync();

    const ProjectPtr m_project;
    std::vector<PlanPtr> m_plans;
    Listing m_listing;
    std::vector<WorkflowEntry> m_workflows;
    Connection m_connection;
    bool m_loadingFiles = true;
    std::optional<Failure> m_filesFailure;
    std::optional<Failure> m_listingFailure;
    bool m_visible = true;
    std::chrono::milliseconds m_pollInterval = std::chrono::seconds(10);

    std::optional<int> m_syncDays;
    std::optional<SyncProgress> m_syncProgress;
    std::optional<Failure> m_syncFailure;

    QFileSystemWatcher* m_fileWatcher = nullptr;
    QTimer m_reloadTimer;
    QTimer m_syncTimer;
    Task m_files;
    Task m_sync{Task::Span::Standing};
    Poller m_listingPoller{*this};
    std::unique_ptr<RunWatcher> m_watcher;
};

} // namespace signalbox
