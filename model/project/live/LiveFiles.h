#pragma once

#include "model/base/Task.h"
#include "model/project/files/PlannedFiles.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace signalbox {

/// LiveProject's plans of the current files: first from what is at hand, then with the files that are needed now
/// fetched, then with the rest if the quota can spare them. It plans again when files change on disk.
class LiveFiles : public QObject {
    Q_OBJECT

public:
    explicit LiveFiles(ProjectPtr project);

    const PlannedFiles& files() const { return m_files; }
    bool isLoading() const { return m_loading; }
    const std::optional<Failure>& failure() const { return m_failure; }

    void need(const QString& path);
    void replan();
    /// Also asks GitHub whether the files have changed there.
    void refresh();

Q_SIGNALS:
    void changed();
    void changedOnDisk();

private:
    void load(Access::Mode mode, const QSet<QString>& fetchFor);
    void receive(Result<PlannedFiles> result, Access::Mode mode);
    QSet<QString> affordableFiles() const;
    void watchDisk();

    const ProjectPtr m_project;
    PlannedFiles m_files;
    QString m_needed;
    bool m_loading = true;
    bool m_mustRelist = true;
    bool m_mustFetchNeeded = false;
    std::optional<Failure> m_failure;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    Task m_task;
};

} // namespace signalbox
