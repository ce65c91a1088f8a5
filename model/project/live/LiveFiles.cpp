#include "model/project/live/LiveFiles.h"

#include "model/base/Text.h"

#include <QFileInfo>

#include <algorithm>

namespace signalbox {

LiveFiles::LiveFiles(ProjectPtr project)
    : m_project(std::move(project))
{
    // A save or a checkout is a burst of changes.
    m_settle.setSingleShot(true);
    m_settle.setInterval(80);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_settle, &QTimer::timeout, this, [this] {
        replan();
        Q_EMIT changedOnDisk();
    });
    replan();
}

void LiveFiles::need(const QString& path)
{
    if (std::exchange(m_needed, path) == path)
        return;
    m_mustFetchNeeded = true;
    if (!m_loading)
        replan();
}

void LiveFiles::replan()
{
    load(Access::Mode::Stored, {});
}

void LiveFiles::refresh()
{
    m_mustRelist = m_mustFetchNeeded = true;
    replan();
}

void LiveFiles::load(Access::Mode mode, const QSet<QString>& fetchFor)
{
    const bool relist = mode == Access::Mode::Foreground && std::exchange(m_mustRelist, false);
    m_task.start(
        [project = m_project, previous = m_files, fetchFor, mode, relist](const TaskContext& context) {
            const Access access{context.stop, mode};
            const QStringList paths = project->files().currentPaths(relist ? access : access.stored());
            return planFiles(*project, paths, previous, fetchFor, access);
        },
        [this, mode](Result<PlannedFiles> result) { receive(std::move(result), mode); });
}

void LiveFiles::receive(Result<PlannedFiles> result, Access::Mode mode)
{
    const bool online = !m_project->services().offline;
    const bool awaitsGitHub = !result && mode == Access::Mode::Stored && online && !m_project->hasCheckout();
    bool isNews = false;
    if (result) {
        const auto isSame = [](const PlannedFile& left, const PlannedFile& right) {
            return left.path == right.path && left.plan == right.plan;
        };
        isNews = m_loading || m_failure || !std::ranges::equal(m_files, *result, isSame);
        m_files = std::move(*result);
        m_failure.reset();
        watchDisk();
    } else if (!awaitsGitHub) {
        isNews = true;
        m_failure = result.failure();
    }
    m_loading &= awaitsGitHub;
    m_mustRelist |= awaitsGitHub;

    if (online && mode != Access::Mode::Background && (result || awaitsGitHub)) {
        if (std::exchange(m_mustFetchNeeded, false) || m_mustRelist)
            load(Access::Mode::Foreground, {m_needed});
        else if (const QSet<QString> rest = affordableFiles(); !rest.isEmpty())
            load(Access::Mode::Background, rest);
    }
    if (isNews)
        Q_EMIT changed();
}

QSet<QString> LiveFiles::affordableFiles() const
{
    constexpr int quotaWithoutToken = 60;
    QSet<QString> incomplete;
    for (const PlannedFile& file : m_files) {
        if (!file.isComplete())
            incomplete.insert(file.path);
    }
    const HostState host = m_project->hasRepository() ? m_project->remote().state() : HostState();
    const bool isUnlimited = host.answeredAt && !host.quota;
    if (isUnlimited || incomplete.size() * 5 <= (host.quota ? host.quota->remaining : quotaWithoutToken))
        return incomplete;
    return incomplete.intersect({m_needed});
}

void LiveFiles::watchDisk()
{
    if (!m_project->hasCheckout())
        return;
    // Editors and git replace files and folders, and the watch goes with what was replaced.
    const WorkflowFiles& disk = m_project->files();
    QString folder = disk.pathOnDisk(m_project->target().workflowFolder);
    while (!QFileInfo::exists(folder) && folder.size() > m_project->target().root.size())
        folder = QFileInfo(folder).path();
    QSet<QString> wanted{folder};
    for (const PlannedFile& file : m_files) {
        wanted.insert(disk.pathOnDisk(file.path));
        for (const auto& [key, callee] : file.callees) {
            if (callee && key.isLocal())
                wanted.insert(disk.pathOnDisk((*callee)->key.path));
        }
    }
    for (const QString& watched : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(watched))
            m_watcher.removePath(watched);
    }
    wanted.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!wanted.isEmpty())
        m_watcher.addPaths(wanted.values());
}

} // namespace signalbox
