#include "tests/support/Suite.h"

#include <QDir>
#include <QFile>

namespace signalbox::test {

std::map<QString, SuiteFactory>& suites()
{
    static std::map<QString, SuiteFactory> all;
    return all;
}

QString sourcePath(const QString& relative)
{
    return QDir::cleanPath(QStringLiteral(SIGNALBOX_SOURCE_DIR "/") + relative);
}

QString realData(const QString& relative)
{
    const QString path = sourcePath(u"../shared/data/"_s + relative);
    return QFile::exists(path) ? path : QString();
}

void writeFile(const QString& path, const QByteArray& content)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(path));
}

} // namespace signalbox::test
