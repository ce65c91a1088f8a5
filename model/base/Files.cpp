#include "model/base/Files.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <QFile>
#include <QSaveFile>

namespace signalbox {

QByteArray readFile(const QString& path, qint64 most)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Failure(Failure::Kind::BadInput, u"Cannot read %1: %2."_s.arg(path, file.errorString()));
    return file.read(std::min(most, file.size()));
}

void saveFile(const QString& path, const QByteArray& content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        throw Failure(Failure::Kind::Storage, u"Cannot save %1: %2."_s.arg(path, file.errorString()));
}

} // namespace signalbox
