#pragma once

#include "model/workflow/Workflow.h"

namespace signalbox {

enum class Stage { Prepare, Build, Test, Upload, Other };

/// "prepare", "build", "test", "upload" or "other".
QString stageName(Stage stage);

/// From the job's id, name, callee and steps.
Stage stageOf(const JobDefinition& job);
Stage stageOf(const StepDefinition& step);
/// From a name alone, for a job that has no file.
Stage stageOfName(const QString& name);

} // namespace signalbox
