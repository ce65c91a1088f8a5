#include "app/window/parts/Parts.h"
#include "model/base/Text.h"
#include "views/graph/GraphTab.h"
#include "views/grid/GridTab.h"

namespace signalbox {

void addGraphAndGrid(Workspace& workspace, PipelinesScreen& pipelines)
{
    pipelines.addTab(Tab::Graph, new GraphTab(workspace.context(), pipelines.shown()));
    pipelines.header().addButton(
        new Button(workspace.context().actions.find(u"export.graph"_s), Button::Kind::Secondary, u"Export…"_s));
    pipelines.addTab(Tab::Grid, new GridTab(workspace.context(), pipelines.shown()));
}

void exportGraph(PipelinesScreen& pipelines, const QString& path)
{
    qobject_cast<GraphTab*>(pipelines.tab(Tab::Graph))->exporter()(path);
}

} // namespace signalbox
