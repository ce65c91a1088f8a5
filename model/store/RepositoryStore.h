#pragma once

#include "model/run/History.h"
#include "model/run/RunFilter.h"
#include "model/store/Store.h"

#include <QMap>

#include <stop_token>

namespace signalbox {

struct RunDigest;

/// What is stored of one repository. A cheap handle; calls block, are thread-safe and throw a Storage failure.
class RepositoryStore {
public:
    struct Counts {
        qint64 runs = 0;
        /// Job rows that are no carried-over copies.
        qint64 executions = 0;
    };

    enum class JobsState {
        Missing, ///< None are stored, or only those from before the latest re-run.
        Outdated,
        Current, ///< They were stored after the run last changed. While it goes on, its jobs may change all the same.
    };

    RepositoryStore(std::shared_ptr<Store> store, const QString& host, qint64 repositoryId);

    /// A file name for one of its jobs' logs.
    QString logName(JobId job) const;

    /// Users' choices, such as waivers. Begin a key with the feature's name: "release/waiver/...".
    std::optional<QString> value(const QString& key) const;
    QMap<QString, QString> valuesUnder(const QString& prefix) const;
    /// Nothing removes the key.
    void setValue(const QString& key, const std::optional<QString>& value) const;
    /// Like values, for what can be found out again: these go when the history is removed.
    std::optional<QString> note(const QString& key) const;
    void setNote(const QString& key, const QString& text) const;

    /// An older view of a run never replaces a newer one.
    void putRuns(const std::vector<Run>& runs) const;
    /// Without an attempt, the latest.
    std::optional<Run> run(RunId id, std::optional<int> attempt = {}) const;
    /// Latest attempts, newest first.
    std::vector<Run> runs(const RunFilter& filter, int most) const;
    std::vector<Run> latestRunOfEachWorkflow() const;

    /// Merges rows by id, and gives all that are now stored of the run. With these, every attempt up to `latest` must
    /// be there. Unless they are `settled` they count as Outdated at once.
    std::vector<Job> putJobs(const Run& latest, const std::vector<Job>& jobs, bool settled) const;
    /// Of all attempts, with `copyOf` set; nothing if they were never fetched.
    std::optional<std::vector<Job>> jobs(RunId run) const;
    std::optional<Job> job(JobId id) const;
    JobsState jobsState(const Run& latest) const;

    Counts counts(Time from) const;
    WorkflowHistory history(WorkflowId workflow) const;
    /// Hands over the executions of each run created since `from`, oldest run first. Fast enough for millions.
    void readDigests(Time from, const std::function<void(const RunDigest&)>& read, const std::stop_token& stop) const;

private:
    void putRun(const Run& run) const;
    std::optional<QString> lookUp(const QString& table, const QString& key) const;

    std::shared_ptr<Store> m_store;
    qint64 m_key = 0;
};

} // namespace signalbox
