#include "model/project/Target.h"

#include "model/base/Text.h"
#include "model/project/files/CommitFiles.h"
#include "model/project/files/Git.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace signalbox {
namespace {

/// "https://host/o/r", "ssh://git@host/o/r.git", "git@host:o/r.git" or "host.name/o/r".
QUrl addressFrom(QString text)
{
    static const QRegularExpression scpLike(uR"(\A[^/@]+@([^/:]+):/?)"_s);
    if (!text.contains(u"://"))
        text = text.contains(scpLike) ? text.replace(scpLike, u"ssh://\\1/"_s) : u"https://"_s + text;
    return QUrl(text);
}

std::optional<RepositoryName> repositoryAt(const QUrl& url)
{
    QString fullName = url.path().section(u'/', 1, 2);
    if (fullName.endsWith(u".git"))
        fullName.chop(4);
    QString host = url.host();
    if (host == u"www.github.com" || host == u"ssh.github.com")
        host = u"github.com"_s;
    if (host.isEmpty() || !isFullName(fullName))
        return std::nullopt;
    if (url.scheme().startsWith(u"http") && url.port(443) != 443)
        host += u':' + QString::number(url.port());
    return RepositoryName{host, fullName};
}

std::optional<Target> targetAt(const QUrl& url)
{
    Target target{.repository = repositoryAt(url)};
    if (!target.repository)
        return std::nullopt;
    static const QRegularExpression place(
        uR"(\A(?:actions/runs/(?<run>\d+)(?:/attempts/(?<attempt>\d+))?(?:/job/(?<job>\d+))?|runs/(?<check>\d+))"
        uR"(|(?:actions|blob/.+/\.github)/workflows/(?<workflow>[^/]+)))"_s);
    const QRegularExpressionMatch match = place.match(url.path().section(u'/', 3));
    target.workflow = match.captured(u"workflow");
    if (const qint64 run = match.captured(u"run").toLongLong())
        target.run = RunId(run);
    if (const int attempt = match.captured(u"attempt").toInt())
        target.attempt = attempt;
    if (const qint64 job = (match.captured(u"job") + match.captured(u"check")).toLongLong())
        target.job = JobId(job);
    return target;
}

std::optional<QDir> nearestAbove(QDir folder, const QString& child)
{
    do {
        if (folder.exists(child))
            return folder;
    } while (!folder.isRoot() && folder.cdUp());
    return std::nullopt;
}

/// A remote on any other host may be no GitHub at all.
std::optional<RepositoryName> repositoryOfCheckout(const QString& root, const HostList& knownHosts)
{
    for (const QString& url : Git(root).remoteUrls()) {
        const std::optional<RepositoryName> name = repositoryAt(addressFrom(url));
        if (name && (name->host.endsWith(u".ghe.com") || knownHosts().contains(name->host)))
            return name;
    }
    return std::nullopt;
}

Target targetOnDisk(const QFileInfo& given, const HostList& knownHosts)
{
    const QString path = QDir::cleanPath(given.absoluteFilePath());
    const QDir folder(given.isDir() ? path : QFileInfo(path).path());
    std::optional<QDir> root = nearestAbove(folder, workflowsFolder);
    const bool isBareFolder = !root && (!given.isDir() || !workflowFileNames(folder.path()).isEmpty());
    if (!root)
        root = isBareFolder ? folder : nearestAbove(folder, u".git"_s);
    if (!root) {
        throw Failure(Failure::Kind::BadInput,
                      u"There are no workflow files in %1, and no %2 in it or above it."_s.arg(path, workflowsFolder));
    }
    return {.root = root->path(),
            .workflowFolder = isBareFolder ? QString() : workflowsFolder,
            .onlyFile = given.isDir() ? QString() : root->relativeFilePath(path),
            .repository = repositoryOfCheckout(root->path(), knownHosts)};
}

} // namespace

QString RepositoryName::webUrl() const
{
    return u"https://%1/%2"_s.arg(host, fullName);
}

QString Target::title() const
{
    return repository ? repository->fullName : QDir(root).dirName();
}

QString Target::address() const
{
    if (root.isEmpty())
        return repository->webUrl();
    return onlyFile.isEmpty() ? root : QDir(root).filePath(onlyFile);
}

bool isFullName(const QString& text)
{
    static const QRegularExpression fullName(uR"(\A[\w][\w-]*/(?!\.\.?\z)[\w.-]+\z)"_s);
    return fullName.match(text).hasMatch();
}

Target resolveTarget(const QString& text, const HostList& knownHosts)
{
    if (const QFileInfo file(text); file.exists())
        return targetOnDisk(file, knownHosts);
    const QString trimmed = text.trimmed();
    if (trimmed.startsWith(u"file://"))
        return resolveTarget(QUrl(trimmed).toLocalFile(), knownHosts);

    // What looks like a file is a mistyped path, which is no business of any server.
    const bool looksLikeFile = isWorkflowFileName(trimmed) && !trimmed.contains(u"://");
    if (isFullName(trimmed) && !looksLikeFile)
        return {.repository = RepositoryName{knownHosts().first(), trimmed}};
    const bool hasScheme = trimmed.contains(u"://") || trimmed.startsWith(u"git@");
    if (hasScheme || knownHosts().contains(trimmed.section(u'/', 0, 0))) {
        const QUrl url = addressFrom(trimmed);
        if (const std::optional<Target> target = targetAt(url))
            return *target;
        throw Failure(Failure::Kind::BadInput,
                      u"%1 is not the address of a repository, workflow, run or job."_s.arg(
                          url.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery)));
    }
    if (trimmed.isEmpty())
        throw Failure(Failure::Kind::BadInput, u"Name a folder, a workflow file, OWNER/REPO or a URL."_s);
    throw Failure(Failure::Kind::BadInput,
                  u"There is no file or folder %1, and it is neither OWNER/REPO nor a URL."_s.arg(text));
}

} // namespace signalbox
