#include "model/project/files/CommitFiles.h"

#include "model/base/Text.h"
#include "model/project/Project.h"
#include "model/project/files/Git.h"

#include <QDir>

#include <algorithm>

namespace signalbox {
namespace {

bool isContentOf(const QString& blobId, const QByteArray& content)
{
    return blobId
        == gitObjectId("blob", content, blobId.size() == 40 ? QCryptographicHash::Sha1 : QCryptographicHash::Sha256);
}

std::optional<FolderEntry> entryAt(const std::vector<FolderEntry>& files, const QString& path)
{
    const auto found = std::ranges::find(files, path, &FolderEntry::path);
    return found == files.end() ? std::nullopt : std::optional(*found);
}

} // namespace

bool isWorkflowFileName(const QString& name)
{
    return name.endsWith(u".yml") || name.endsWith(u".yaml");
}

QStringList workflowFileNames(const QString& folder)
{
    QStringList names = QDir(folder).entryList(QDir::Files | QDir::Hidden, QDir::NoSort);
    names.removeIf(std::not_fn(isWorkflowFileName));
    names.sort();
    return names;
}

CommitFiles::CommitFiles(Project& project)
    : m_project(project)
{
}

std::shared_ptr<Remote> CommitFiles::remoteOf(const QString& repository)
{
    if (repository.isEmpty())
        return {std::shared_ptr<void>(), &m_project.remote()};
    return m_project.services().hosts->connect({m_project.host(), repository});
}

std::vector<FolderEntry> CommitFiles::list(const QString& repository, const QString& ref, const Access& access)
{
    std::optional<std::vector<FolderEntry>> files;
    if (repository.isEmpty())
        files = Git(m_project.target().root).folder(workflowsFolder, ref);
    if (!files)
        files = remoteOf(repository)->folder(workflowsFolder, ref, access);
    std::erase_if(*files, [](const FolderEntry& file) { return !isWorkflowFileName(file.path); });
    std::ranges::sort(*files, {}, &FolderEntry::path);

    const std::lock_guard lock(m_mutex);
    const auto confirmedAt = m_project.allowed(access).isStored() ? std::nullopt : std::optional(m_project.now());
    m_listings.insert({repository, ref}, new Listing{*files, confirmedAt});
    return *files;
}

std::optional<FolderEntry> CommitFiles::find(const QString& repository, const QString& ref, const QString& path,
                                             const Access& access)
{
    {
        const std::lock_guard lock(m_mutex);
        if (const Listing* known = m_listings.object({repository, ref})) {
            const bool isRecent =
                known->confirmedAt && m_project.now() - *known->confirmedAt < std::chrono::minutes(10);
            if (isRecent || isObjectId(ref) || m_project.allowed(access).isStored())
                return entryAt(known->files, path);
        }
    }
    return entryAt(list(repository, ref, access), path);
}

QByteArray CommitFiles::content(const QString& repository, const FolderEntry& file, const Access& access)
{
    Store& store = *m_project.services().store;
    if (const std::optional<QByteArray> stored = store.blob(file.blobId))
        return *stored;
    std::optional<QByteArray> content;
    if (repository.isEmpty())
        content = Git(m_project.target().root).blob(file.blobId);
    if (!content)
        content = remoteOf(repository)->blob(file.blobId, access);
    // Blobs are shared by all hosts and repositories, so none may pass for another.
    if (!isContentOf(file.blobId, *content))
        throw Failure(Failure::Kind::Refused, u"What came for %1 is not the file that was listed."_s.arg(file.path));
    store.putBlob(file.blobId, *content);
    return *content;
}

} // namespace signalbox
