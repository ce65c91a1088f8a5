#pragma once

#include "model/run/Run.h"

#include <string_view>

namespace signalbox {

/// What statistics need of a job row that is no copy. The texts are UTF-8, and lie in the digest's bytes.
struct DigestedJob {
    /// What its steps say of where a job that did not pass came to its end. Stored as numbers: add at the end only.
    enum class Ending : quint8 {
        Ordinary,
        InSetUp, ///< Before any step of its own.
        Abandoned, ///< It failed though no step did, or it ended in the middle of one: the runner went away.
        OtherCheck, ///< It is no job.
    };

    JobId id{};
    int attempt = 1;
    Status status = Status::None;
    Ending ending = Ending::Ordinary;
    Time startedAt;
    /// Set once it has ended, if it ran.
    std::optional<Duration> duration;
    /// Set once it has stopped waiting, with or without a runner.
    std::optional<Duration> queueTime;
    std::string_view name;
    std::string_view runner;
    /// As `poolName` gives it.
    std::string_view pool;
};

/// A run's executions in a form that is read without allocating: a million take a fraction of a second.
struct RunDigest {
    RunId id{};
    WorkflowId workflow{};
    int number = 0;
    Time createdAt;
    std::string_view workflowPath;
    std::string_view sha;
    std::string_view branch;
    std::vector<DigestedJob> jobs;

    /// `jobs` are the rows of all attempts, with `copyOf` set.
    static QByteArray encode(const Run& run, const std::vector<Job>& jobs);
    /// `bytes` must outlive the texts. Bytes that are cut short give fewer jobs.
    void decode(QByteArrayView bytes);
};

inline QString fromUtf8(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace signalbox
