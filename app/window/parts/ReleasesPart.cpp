#include "app/window/parts/Parts.h"

namespace signalbox {

void addReleases(Workspace&) { }

} // namespace signalbox
