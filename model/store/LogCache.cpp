#include "model/store/LogCache.h"

#include "model/base/Text.h"
#include "model/store/Database.h"

#include <QDateTime>
#include <QDir>

namespace signalbox {

LogCache::LogCache(QString folder)
    : m_folder(std::move(folder))
{
}

QString LogCache::pathFor(const QString& name) const
{
    makePrivateFolder(m_folder);
    return QDir(m_folder).absoluteFilePath(name + u".log"_s);
}

bool LogCache::use(const QString& path) const
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return false;
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return true;
}

void LogCache::trimAround(const QString& path) const
{
    const QDateTime longAgo = QDateTime::currentDateTimeUtc().addDays(-1);
    qint64 kept = QFileInfo(path).size();
    for (const QFileInfo& file : QDir(m_folder).entryInfoList(QDir::Files, QDir::Time)) {
        if (file.absoluteFilePath() == path)
            continue;
        // Other files are downloads in progress, or what a kill has left of one.
        const bool isLog = file.suffix() == "log"_L1;
        kept += isLog ? file.size() : 0;
        if (isLog ? kept > m_cap : file.lastModified() < longAgo)
            QFile::remove(file.absoluteFilePath());
    }
}

qint64 LogCache::bytes() const
{
    qint64 total = 0;
    for (const QFileInfo& file : QDir(m_folder).entryInfoList(QDir::Files, QDir::NoSort))
        total += file.size();
    return total;
}

void LogCache::clear() const
{
    QDir(m_folder).removeRecursively();
}

} // namespace signalbox
