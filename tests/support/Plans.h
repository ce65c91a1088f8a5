#pragma once

#include "model/plan/Plan.h"

#include <QMap>

namespace signalbox::test {

/// Reads YAML as .github/workflows/ci.yml.
WorkflowPtr workflowFrom(const QByteArray& yaml);

/// Plans YAML as .github/workflows/ci.yml. `callees` go by file name, wherever they are called from.
Plan planFrom(const QByteArray& yaml, const QMap<QString, QByteArray>& callees = {}, const PlanOptions& options = {});

/// A workflow on `push` with these jobs, given without indentation. "<job>" stands for a runner and a step.
QByteArray withJobs(const QByteArray& jobs, const QByteArray& on = "push");

QStringList instanceNames(const Plan& plan);

} // namespace signalbox::test
