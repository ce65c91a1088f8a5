#pragma once

#include "github/simulator/Endpoints.h"

namespace signalbox {

/// The API's JSON for things as they stand at the call's time.
QJsonObject repositoryPayload(const SimCall& call);
QJsonObject workflowPayload(const SimCall& call, const QString& path);
QJsonObject runPayload(const SimCall& call, const SimRun& run, int attempt);
QJsonObject jobPayload(const SimCall& call, const SimRun& run, const SimRow& row);
QJsonObject commitPayload(const SimCall& call, const SimCommit& commit);

/// The API's `status` of an attempt.
QString attemptStatus(const SimAttempt& attempt, Time now);
/// The runner that a job has or will have.
QString runnerNameOf(const SimRow& row);

} // namespace signalbox
