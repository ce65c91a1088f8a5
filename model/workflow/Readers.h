#pragma once

#include "model/workflow/ProblemList.h"

/// The passes of `readWorkflow`, in their order. Each fills its part of the workflow and reports its errors.
namespace signalbox::reading {

void readTriggers(Workflow& workflow, const ProblemList& problems);
void readJobs(Workflow& workflow, const ProblemList& problems);
void resolveNeeds(Workflow& workflow, const ProblemList& problems);
void parseExpressions(Workflow& workflow, const ProblemList& problems);

/// Reports keys that are a known one misspelt. Others pass, because GitHub keeps adding keys.
void checkSpelling(const YamlNode& mapping, const QStringList& known, const ProblemList& problems);

} // namespace signalbox::reading
