#pragma once

#include "model/run/Run.h"

#include <functional>

namespace signalbox {

/// A repository on one GitHub host.
struct RepositoryName {
    /// As in its web address, in lower case: "github.com".
    QString host;
    /// "owner/repo".
    QString fullName;

    QString webUrl() const;
    bool operator==(const RepositoryName&) const = default;
};

/// What the user asked to open. It has a root, a repository or both.
struct Target {
    /// The absolute folder that paths and `./` calls start from; empty if no files are on disk.
    QString root;
    /// Where the workflow files lie, from the root: ".github/workflows", or empty in a bare folder of them.
    QString workflowFolder;
    /// Set if one file was named, which is then listed alone: its path from the root.
    QString onlyFile;
    std::optional<RepositoryName> repository;

    /// What a URL points at. `workflow` is a file's name.
    QString workflow;
    std::optional<RunId> run;
    std::optional<int> attempt;
    std::optional<JobId> job;

    /// "owner/repo", or else the folder's name.
    QString title() const;
    /// Text that opens the same repository or files again, for a list of recent ones.
    QString address() const;
};

/// The hosts that are known to be GitHub. The first is meant where none is named.
using HostList = std::function<QStringList()>;

/// Reads a folder, a file, OWNER/REPO or a URL. What exists on disk wins. Throws a BadInput failure.
Target resolveTarget(const QString& text, const HostList& knownHosts);

/// Whether the text has the form "owner/repo".
bool isFullName(const QString& text);

} // namespace signalbox
