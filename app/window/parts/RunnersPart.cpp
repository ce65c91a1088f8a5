#include "app/window/parts/Parts.h"
#include "model/base/Text.h"
#include "views/inspector/Inspector.h"
#include "views/pipelines/PipelinesScreen.h"
#include "views/runners/RunnerNotice.h"
#include "views/runners/RunnersScreen.h"
#include "views/shell/Workspace.h"

namespace signalbox {

void addRunners(Workspace& workspace, PipelinesScreen& pipelines)
{
    auto* screen = new RunnersScreen(workspace.context());
    workspace.addScreen(Screen::Runners, screen, screen->poolList(), u"Pools"_s);
    const LiveFleet& source = screen->source();
    QObject::connect(&source, &LiveFleet::changed, screen, [&workspace, &source] {
        workspace.setBadge(Screen::Runners, source.fleet() ? int(source.fleet()->suspects.size()) : 0);
    });
    pipelines.inspector().addNotice(new RunnerNotice(workspace.context(), pipelines.shown(), source));
}

} // namespace signalbox
