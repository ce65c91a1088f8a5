#include "app/startup/Memory.h"
#include "app/startup/Version.h"
#include "app/window/Launch.h"
#include "model/base/Text.h"

#include <QApplication>
#include <QIcon>

int main(int argc, char** argv)
{
    using namespace signalbox;
    growHeapInLargeSteps();
    // Arguments come first, so that --help and --version need no display.
    Launch launch;
    Arguments arguments("signalbox", "A desktop window on GitHub Actions.");
    launch.declare(arguments);
    if (const auto status = arguments.parse(argc, argv))
        return *status;
    if (launch.isBatch() && !qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");

    const QApplication application(argc, argv);
    QApplication::setApplicationName(u"signalbox"_s);
    QApplication::setApplicationDisplayName(u"Signalbox"_s);
    QApplication::setApplicationVersion(programVersion());
    QApplication::setWindowIcon(QIcon(u":/icons/signalbox.svg"_s));
    return launch.execute();
}
