#pragma once

#include "model/project/RemoteValues.h"

#include <QMap>

/// The API's JSON as values. Any field may be missing, null or of another type, and is then taken as empty. What is
/// not JSON at all, or lacks the list that was asked for, throws an Unreachable failure, as a cut reply would.
namespace signalbox::payload {

Repository repository(const QByteArray& body);
std::vector<ListedWorkflow> workflows(const QByteArray& body);
Run run(const QByteArray& body);
std::vector<Run> runs(const QByteArray& body);
/// `attempt` is for rows that do not name theirs.
std::vector<Job> jobs(const QByteArray& body, RunId run, int attempt);
Job job(const QByteArray& body);
std::vector<Annotation> annotations(const QByteArray& body);
std::vector<Artifact> artifacts(const QByteArray& body);
std::vector<PendingDeployment> pendingDeployments(const QByteArray& body);
std::vector<RegisteredRunner> runners(const QByteArray& body);
std::vector<FolderEntry> folder(const QByteArray& body);
std::vector<Tag> tags(const QByteArray& body);
/// Whole names: "refs/heads/main".
std::vector<QString> refNames(const QByteArray& body);
QString refTarget(const QByteArray& body);
Commit commit(const QByteArray& body);
std::vector<Commit> commits(const QByteArray& body);
Comparison comparison(const QByteArray& body);
QString login(const QByteArray& body);
/// Empty if the body has none. Never throws.
QString errorMessage(const QByteArray& body);

QByteArray dispatchRequest(const QString& ref, const QMap<QString, QString>& inputs);

} // namespace signalbox::payload
