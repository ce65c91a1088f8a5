#include "app/window/parts/Parts.h"

namespace signalbox {

void addRunners(Workspace&, PipelinesScreen&) { }

} // namespace signalbox
