#pragma once

#include "graph/CardGraph.h"

namespace signalbox {

/// The callee and the runner: "_build.yml · linux.12xlarge".
QString cardSubtitle(const Plan& plan, const GraphCard& card);

/// What the user must know to read the card: what decides its matrix, why it is skipped or closed, what is presumed.
QStringList cardNotes(const Plan& plan, const GraphCard& card);

/// "linux.gpu", "3 pools", or empty. An unknown part of a label reads "…".
QString poolSummary(const Plan& plan, const std::vector<InstanceId>& instances);

} // namespace signalbox
