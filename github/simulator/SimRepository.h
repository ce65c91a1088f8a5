#pragma once

#include "github/simulator/SimRun.h"

#include <QMap>

#include <deque>

namespace signalbox {

/// Contents by path from the repository's root.
using SimFiles = QMap<QString, QByteArray>;

struct SimCommit {
    QString sha;
    QString parent;
    QString message;
    QString author = u"octocat"_s;
    Time time;
    SimFiles files;
};

struct SimTag {
    enum class Kind { Lightweight, Annotated };

    QString commit;
    Kind kind = Kind::Lightweight;
    /// Of the tag object, if it is annotated.
    Time time;
};

/// A registered self-hosted runner. It is busy while a job runs on it.
struct SimRunner {
    QString name;
    QStringList labels;
    bool online = true;
};

/// A repository as plain values, for a Simulator to serve:
///
///     SimRepository repository;
///     repository.commit(u"Add CI"_s, {{u".github/workflows/ci.yml"_s, yaml}});
///     const RunId id = repository.addRun({.jobs = {{.name = u"test"_s, .conclusion = u"failure"_s}}}).id;
struct SimRepository {
    QString name = u"acme/widgets"_s;
    qint64 id = 4242;
    /// Requests for these are redirected.
    QStringList formerNames;
    QString defaultBranch = u"main"_s;
    bool isPrivate = false;
    /// What the token's user may do: re-run, cancel and dispatch; list runners.
    bool mayPush = true;
    bool isAdmin = false;

    QMap<QString, SimCommit> commits;
    QMap<QString, QString> branches;
    QMap<QString, SimTag> tags;
    /// By path, for those that are not "active".
    QMap<QString, QString> workflowStates;
    /// Adding one moves none.
    std::deque<SimRun> runs;
    std::vector<SimRunner> runners;
    /// What steps compute, for planning runs: a context path as the files spell it, and its text.
    QMap<QByteArray, QByteArray> outputs;
    /// What a step prints in a log, before any failure. Unset: nothing.
    std::function<QByteArray(const SimRun&, const SimRow&, const SimStep&)> stepOutput;

    /// Commits on a branch (empty: the default one), which if new starts from the default one. A null QByteArray
    /// deletes its file. The time is by default two days ago. Returns the sha.
    QString commit(const QString& message, const SimFiles& changes = {}, const QString& branch = {},
                   std::optional<Time> time = {});
    /// Creates or moves a tag, by default to the head of the default branch.
    void tag(const QString& tagName, const QString& ref = {}, SimTag::Kind kind = SimTag::Kind::Lightweight);
    SimRun& addRun(SimRun run);

    /// By sha, tag or branch, bare or qualified; empty is the default branch. Null if there is none.
    const SimCommit* findCommit(const QString& ref) const;
    SimRun* findRun(RunId run);
};

/// The same for a path in every repository and on every start.
WorkflowId simWorkflowId(const QString& path);

} // namespace signalbox
