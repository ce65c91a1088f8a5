#include "app/window/parts/Parts.h"

namespace signalbox {

void addGraphAndGrid(Workspace&, PipelinesScreen&) { }

void exportGraph(PipelinesScreen&, const QString&) { }

} // namespace signalbox
