#include "app/window/parts/Parts.h"
#include "views/pipelines/CompareTab.h"
#include "views/pipelines/PoolsTab.h"
#include "views/pipelines/ProblemsTab.h"
#include "views/pipelines/RunNotifier.h"
#include "views/pipelines/WorkflowList.h"
#include "views/source/SourceTab.h"
#include "views/timeline/TimelineTab.h"

namespace signalbox {

PipelinesScreen& addPipelines(Workspace& workspace)
{
    const Context& context = workspace.context();
    auto* screen = new PipelinesScreen(context);
    const Shown& shown = screen->shown();
    screen->addTab(Tab::Timeline, new TimelineTab(context, shown));
    screen->addTab(Tab::Source, new SourceTab(context, shown));
    screen->addTab(Tab::Pools, new PoolsTab(context, shown));
    screen->addTab(Tab::Problems, new ProblemsTab(context, shown));
    screen->addTab(Tab::Compare, new CompareTab(context, shown, screen->loader()));
    new RunNotifier(context, shown, screen);
    workspace.addScreen(Screen::Pipelines, screen, new WorkflowList(context, shown, screen->loader()), {});
    return *screen;
}

} // namespace signalbox
