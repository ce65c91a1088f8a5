#pragma once

#include "model/project/live/LiveFiles.h"
#include "model/project/live/LiveSync.h"
#include "model/project/live/Poller.h"
#include "model/project/runs/RunActions.h"
#include "model/project/runs/RunListing.h"

namespace signalbox {

class RunWatcher;

/// A line of the workflow list.
struct WorkflowEntry {
    QString path;
    QString title;
    /// Of the file as it is now, with any override. Null without a file, and while it has not been fetched.
    PlanPtr plan;
    /// False for a workflow that only GitHub lists.
    bool hasFile = false;
    /// Unset until GitHub's list has come, and for a file that is not on the default branch.
    std::optional<ListedWorkflow> listed;
    std::optional<Run> latestRun;
    /// GitHub was asked and has no run of it. Otherwise a missing `latestRun` is merely not known.
    bool neverRan = false;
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
    bool isLoadingWorkflows() const { return m_files.isLoading(); }
    /// Why the files could not be listed.
    const std::optional<Failure>& workflowsFailure() const { return m_files.failure(); }
    /// Call this for the workflow that is shown. Without a checkout, its file is then fetched ahead of the others,
    /// which wait for as long as the quota is short.
    void needPlan(const QString& path) { m_files.need(path); }
    /// Plans again with this in place of the file; null goes back to the file.
    void setOverride(const QString& path, WorkflowPtr workflow);

    /// The run that the window shows.
    RunWatcher& watcher() { return *m_watcher; }

    ActionContext actionContext() const;
    /// Sends a confirmed action, emits `actionAnswered`, and refreshes.
    void perform(const RunAction& action);

    /// Syncs in the background, and again now and then. It starts by itself where history was synced before.
    void startSync(int days = defaultHistoryDays) { m_sync.start(days); }
    void stopSync() { m_sync.stop(); }
    bool isSyncing() const { return m_sync.isRunning(); }
    /// Of the present or latest sync; unset if there has been none.
    const std::optional<SyncProgress>& syncProgress() const { return m_sync.progress(); }
    const std::optional<Failure>& syncFailure() const { return m_sync.failure(); }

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
    void pollListing();
    void receiveListing(RunListing listing);
    void completeListing();
    void mergeWorkflows();

    const ProjectPtr m_project;
    RunListing m_listing;
    std::optional<Failure> m_listingFailure;
    /// Unset until each workflow's latest run has been asked for.
    std::optional<QSet<qint64>> m_neverRan;
    std::vector<WorkflowEntry> m_workflows;
    Connection m_connection;
    bool m_visible = true;
    std::chrono::milliseconds m_pollInterval = std::chrono::seconds(10);

    LiveFiles m_files{m_project};
    LiveSync m_sync{m_project};
    Poller m_listingPoller{*this};
    Task m_listingRest;
    std::unique_ptr<RunWatcher> m_watcher;
};

} // namespace signalbox
