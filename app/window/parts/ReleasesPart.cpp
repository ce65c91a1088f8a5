#include "app/window/parts/Parts.h"
#include "views/releases/ReleasesScreen.h"

namespace signalbox {

void addReleases(Workspace& workspace)
{
    auto* screen = new ReleasesScreen(workspace.context());
    workspace.addScreen(Screen::Releases, screen, screen->sidebarList(), QStringLiteral("Candidates"));
}

} // namespace signalbox
