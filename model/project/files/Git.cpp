#include "model/project/files/Git.h"

#include "model/base/Text.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

#include <QMap>

namespace signalbox {

QString gitObjectId(const QByteArray& type, const QByteArray& content, QCryptographicHash::Algorithm algorithm)
{
    const QByteArray object = type + ' ' + QByteArray::number(content.size()) + '\0' + content;
    return QString::fromLatin1(QCryptographicHash::hash(object, algorithm).toHex());
}

bool isObjectId(const QString& text)
{
    static const QRegularExpression id(uR"(\A(?:[0-9a-f]{40}|[0-9a-f]{64})\z)"_s);
    return id.match(text).hasMatch();
}

Git::Git(const QString& root)
    : m_root(root)
{
}

std::optional<QByteArray> Git::output(const QStringList& arguments) const
{
    if (m_root.isEmpty() || !QFileInfo::exists(m_root + u"/.git"_s))
        return std::nullopt;
    // A partial clone would fetch a missing object, by whatever command its configuration names.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"GIT_NO_LAZY_FETCH"_s, u"1"_s);
    environment.insert(u"GIT_ALLOW_PROTOCOL"_s, u"none"_s);
    environment.remove(u"GIT_DIR"_s);
    QProcess git;
    git.setProcessEnvironment(environment);
    git.setStandardErrorFile(QProcess::nullDevice());
    git.start(u"git"_s, QStringList{u"-C"_s, m_root} + arguments, QIODevice::ReadOnly);
    if (!git.waitForFinished(10'000) || git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
        return std::nullopt;
    return git.readAllStandardOutput();
}

QStringList Git::remoteUrls() const
{
    static const QRegularExpression remote(uR"(^(\S+)\t(\S+) \(fetch\))"_s, QRegularExpression::MultilineOption);
    const QString listing = QString::fromUtf8(output({u"remote"_s, u"-v"_s}).value_or(QByteArray()));
    QMultiMap<int, QString> byRank;
    for (const QRegularExpressionMatch& match : remote.globalMatch(listing)) {
        const QString name = match.captured(1);
        byRank.insert(name == u"upstream" ? 0 : name == u"origin" ? 1 : 2, match.captured(2));
    }
    return byRank.values();
}

std::optional<std::vector<FolderEntry>> Git::folder(const QString& path, const QString& commit) const
{
    const auto listing =
        isObjectId(commit) ? output({u"ls-tree"_s, u"-z"_s, commit, u"--"_s, path + u'/'}) : std::nullopt;
    if (!listing)
        return std::nullopt;
    static const QRegularExpression file(uR"(\A100\d+ blob (\w+)\t(.+))"_s);
    std::vector<FolderEntry> entries;
    for (const QByteArray& line : listing->split('\0')) {
        if (const auto match = file.match(QString::fromUtf8(line)); match.hasMatch())
            entries.push_back({match.captured(2), match.captured(1)});
    }
    return entries;
}

std::optional<QByteArray> Git::blob(const QString& id) const
{
    return isObjectId(id) ? output({u"cat-file"_s, u"blob"_s, id}) : std::nullopt;
}

} // namespace signalbox
