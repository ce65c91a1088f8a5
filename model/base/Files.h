#pragma once

#include <QByteArray>
#include <QString>

#include <limits>

namespace signalbox {

/// Reads a file, or its first `most` bytes. Throws a BadInput failure that names it.
QByteArray readFile(const QString& path, qint64 most = std::numeric_limits<qint64>::max());

/// Replaces a file atomically, keeping its permissions and following a symlink. Throws a Storage failure.
void saveFile(const QString& path, const QByteArray& content);

} // namespace signalbox
