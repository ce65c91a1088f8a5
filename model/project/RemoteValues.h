#pragma once

#include "model/base/Failure.h"
#include "model/run/Run.h"

namespace signalbox {

struct Repository {
    qint64 id = 0;
    /// Its present name, which differs from the one asked for after a rename.
    QString fullName;
    QString defaultBranch;
    bool isArchived = false;
    /// Unset where GitHub does not say.
    std::optional<bool> mayPush;

    bool operator==(const Repository&) const = default;
};

/// A workflow as GitHub lists it.
struct ListedWorkflow {
    WorkflowId id{};
    QString name;
    QString path;
    /// "active", "deleted", "disabled_manually"...
    QString state;

    bool isDisabled() const { return state.startsWith(u"disabled"); }
    bool operator==(const ListedWorkflow&) const = default;
};

struct Annotation {
    /// "failure", "warning" or "notice".
    QString level;
    QString title;
    QString message;
    QString path;
    int line = 0;
};

struct Artifact {
    qint64 id = 0;
    QString name;
    qint64 bytes = 0;
    bool expired = false;
};

/// An environment that a run waits for.
struct PendingDeployment {
    QString environment;
    /// Logins and team names.
    QStringList reviewers;
    bool userMayApprove = false;
    /// When its wait timer ends, if it has one.
    std::optional<Time> waitsUntil;
};

/// A self-hosted runner that is registered now.
struct RegisteredRunner {
    QString name;
    bool online = false;
    bool busy = false;
};

/// A file in a folder at some commit.
struct FolderEntry {
    /// From the repository's root.
    QString path;
    QString blobId;
};

struct Tag {
    QString name;
    /// Always a commit, also for an annotated tag.
    QString sha;

    bool operator==(const Tag&) const = default;
};

struct Commit {
    QString sha;
    QString message;
    QString author;
    std::optional<Time> committedAt;
    QString url;
};

struct Comparison {
    int totalCommits = 0;
    /// Oldest first; GitHub lists at most 250.
    std::vector<Commit> commits;
};

struct Quota {
    int limit = 0;
    int remaining = 0;
    Time resetsAt;

    bool operator==(const Quota&) const = default;
};

/// What the latest exchanges with a host have shown.
struct HostState {
    /// Unset before the first reply, and on a host without limits.
    std::optional<Quota> quota;
    /// Unset until a token has been looked for.
    std::optional<bool> hasToken;
    /// When GitHub last answered.
    std::optional<Time> answeredAt;
    /// Unreachable, Unauthorized or RateLimited, while that lasts.
    std::optional<Failure> trouble;
    /// Set while a limit holds Background requests back.
    std::optional<Time> backgroundResumesAt;
};

} // namespace signalbox
