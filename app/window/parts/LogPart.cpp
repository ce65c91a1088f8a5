#include "app/window/parts/Parts.h"
#include "views/log/LogFileWindow.h"
#include "views/log/LogPane.h"

namespace signalbox {

void addLog(Workspace& workspace, PipelinesScreen& pipelines)
{
    pipelines.setLogPane(new LogPane(workspace.context(), pipelines.shown()));
}

void openLogFile(QWidget* window, const QString& path)
{
    (new LogFileWindow(window, path))->show();
}

} // namespace signalbox
