#include "tests/support/Suite.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

#ifdef __SANITIZE_THREAD__
// Qt, GLib and libc are not built with ThreadSanitizer, which sees their memory calls but not their locks.
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so.6\n"
           "called_from_lib:libQt6Gui.so.6\n"
           "called_from_lib:libQt6Sql.so.6\n"
           "called_from_lib:libQt6Test.so.6\n"
           "called_from_lib:libglib-2.0.so.0\n"
           "race:tzset\n"
           // Qt's event queue carries each job to the keychain's thread.
           "race:KeychainJobs.cpp\n"
           // Qt Sql takes its lock unseen, and gives it back in a tail call, which is seen.
           "mutex:Database::Connection\n";
}

// ThreadSanitizer takes the `clone` by which QProcess starts a program for a fork, and stops checking the parent.
extern "C" int __clone(int (*start)(void*), void* stack, int flags, void* argument, ...);
extern "C" int unwatchedClone(int (*start)(void*), void* stack, int flags, void* argument, int* handle) asm("clone");
int unwatchedClone(int (*start)(void*), void* stack, int flags, void* argument, int* handle)
{
    return __clone(start, stack, flags, argument, handle, nullptr, nullptr);
}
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
