#include "tests/support/Suite.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    signalbox::test::isolate(home.path());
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
