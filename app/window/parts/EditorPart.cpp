#include "app/window/parts/Parts.h"
#include "views/edit/EditSession.h"
#include "views/edit/MatrixEditor.h"
#include "views/grid/GridTab.h"

namespace signalbox {

void addEditor(Workspace& workspace, PipelinesScreen& pipelines)
{
    auto* session = new EditSession(workspace.context(), &workspace);
    new MatrixEditor(workspace.context(), pipelines, *qobject_cast<GridTab*>(pipelines.tab(Tab::Grid)), *session);
    workspace.setCloseGuard([session](const std::function<void()>& proceed) { session->askToClose(proceed); });
}

} // namespace signalbox
