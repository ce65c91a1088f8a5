#include "tests/support/Suite.h"

#include <QDir>
#include <QFile>

namespace signalbox::test {

std::map<QString, SuiteFactory>& suites()
{
    static std::map<QString, SuiteFactory> all;
    return all;
}

void isolate(const QString& home)
{
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "GH_TOKEN",
                             "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_HOST",
                             "GH_CONFIG_DIR", "SIGNALBOX_TOKEN", "DBUS_SESSION_BUS_ADDRESS", "DISPLAY"})
        qunsetenv(name);
    qputenv("HOME", home.toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", home.toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("SIGNALBOX_API_URL", "http://127.0.0.1:9");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20270102");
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
