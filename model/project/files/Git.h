#pragma once

#include "model/project/RemoteValues.h"

#include <QCryptographicHash>

namespace signalbox {

/// What the `git` program knows of a checkout. It only reads and never fetches. Calls block; where there is no
/// checkout, no git or no such object they give nothing.
class Git {
public:
    explicit Git(const QString& root);

    /// The addresses of its remotes: upstream, origin, then the others.
    QStringList remoteUrls() const;
    std::optional<std::vector<FolderEntry>> folder(const QString& path, const QString& commit) const;
    std::optional<QByteArray> blob(const QString& id) const;

private:
    std::optional<QByteArray> output(const QStringList& arguments) const;

    QString m_root;
};

/// The id that git gives to an object of this type and content.
QString gitObjectId(const QByteArray& type, const QByteArray& content,
                    QCryptographicHash::Algorithm algorithm = QCryptographicHash::Sha1);

/// Whether the text is a whole commit or blob id, whose content never changes.
bool isObjectId(const QString& text);

} // namespace signalbox
