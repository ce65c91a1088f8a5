#include "tests/support/Suite.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

namespace {

// No test may see the user's files, tokens, keychain or display, or reach GitHub.
void isolate(const QTemporaryDir& home)
{
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "GH_TOKEN",
                             "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_HOST",
                             "GH_CONFIG_DIR", "SIGNALBOX_TOKEN", "DBUS_SESSION_BUS_ADDRESS", "DISPLAY"})
        qunsetenv(name);
    qputenv("HOME", home.path().toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("SIGNALBOX_API_URL", "http://127.0.0.1:9");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20270102");
}

} // namespace

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    isolate(home);
    const Application application(argc, argv);
    QCoreApplication::setApplicationName(QStringLiteral("signalbox"));

    QStringList arguments = QCoreApplication::arguments();
    const auto& suites = signalbox::test::suites();
    const auto suite = suites.find(arguments.value(1));
    if (suite == suites.end()) {
        qWarning("Usage: %s SUITE [Qt Test options]. Suites:", argv[0]);
        for (const auto& [name, factory] : suites)
            qWarning("  %s", qPrintable(name));
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(suite->second().get(), arguments);
}
