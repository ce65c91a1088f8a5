#include "app/window/parts/Parts.h"

namespace signalbox {

void addLog(Workspace&, PipelinesScreen&) { }

void openLogFile(QWidget*, const QString&) { }

} // namespace signalbox
