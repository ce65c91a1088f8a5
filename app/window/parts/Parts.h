#pragma once

#include "model/base/Text.h"
#include "views/pipelines/PipelinesScreen.h"
#include "views/shell/Workspace.h"

namespace signalbox {

// The features that make up a workspace, a file each. They are added in this order.

PipelinesScreen& addPipelines(Workspace& workspace);
void addGraphAndGrid(Workspace& workspace, PipelinesScreen& pipelines);
void addLog(Workspace& workspace, PipelinesScreen& pipelines);
void addEditor(Workspace& workspace, PipelinesScreen& pipelines);
void addReleases(Workspace& workspace);
void addRunners(Workspace& workspace, PipelinesScreen& pipelines);

/// Saves the whole graph as SVG or PNG, by the file's suffix. Throws a Failure.
void exportGraph(PipelinesScreen& pipelines, const QString& path);
/// Shows a log from disk. It needs no open repository.
void openLogFile(QWidget* window, const QString& path);

} // namespace signalbox
