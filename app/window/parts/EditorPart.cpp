#include "app/window/parts/Parts.h"

namespace signalbox {

void addEditor(Workspace&, PipelinesScreen&) { }

} // namespace signalbox
