#pragma once

#include "model/project/live/Poller.h"

namespace signalbox {

/// One run, bound to its file and kept fresh until it ends, with what the inspector shows beside it.
class RunWatcher : public QObject {
    Q_OBJECT

public:
    explicit RunWatcher(LiveProject& live, QObject* parent = nullptr);

    /// Without an attempt it follows the latest. Does nothing if that is what it watches.
    void watch(RunId run, std::optional<int> attempt = {});
    void clear();

    std::optional<RunId> runId() const { return m_id; }
    /// Null until it has loaded. It is the same object for as long as nothing changes.
    const BoundRunPtr& run() const { return m_snapshot.bound; }
    int latestAttempt() const { return m_snapshot.source ? m_snapshot.source->latestAttempt : 1; }
    bool isLoading() const { return m_poller.isLoading(); }
    /// Why the latest refresh failed. The run, if any, is then the stored one.
    const std::optional<Failure>& failure() const { return m_failure; }
    /// Why the run's workflow file could not be had, so that its jobs are shown without it.
    const std::optional<Failure>& fileFailure() const { return m_snapshot.plan.failure; }

    /// Never null.
    const WorkflowHistoryPtr& history() const { return m_details.history; }
    const std::vector<Artifact>& artifacts() const { return m_details.artifacts; }
    const std::vector<PendingDeployment>& pendingDeployments() const { return m_details.deployments; }

Q_SIGNALS:
    /// The run, its failure or `isLoading` has changed.
    void changed();
    /// History, artifacts or pending deployments have.
    void detailsChanged();
    /// For notifications: seen to happen while watching, once per attempt.
    void firstFailed(const signalbox::Run& run, const signalbox::Job& job);
    void ended(const signalbox::Run& run);

private:
    struct Snapshot {
        std::shared_ptr<const RunWithJobs> source;
        RunPlan plan;
        BoundRunPtr bound;
        Time seenAt;
        bool isFresh = false;
    };
    struct Details {
        WorkflowHistoryPtr history = std::make_shared<WorkflowHistory>();
        std::vector<Artifact> artifacts;
        std::vector<PendingDeployment> deployments;
        bool historyWasFetched = false;
    };

    Poller::Next receive(Result<Snapshot> result);
    void announce(const BoundRun& before, const BoundRun& after);
    void loadDetails();
    void noticeRerun();

    LiveProject& m_live;
    Poller m_poller;
    Poller m_detailsPoller;
    std::optional<RunId> m_id;
    std::optional<int> m_attempt;
    Snapshot m_snapshot;
    Details m_details;
    std::optional<Failure> m_failure;
};

} // namespace signalbox
