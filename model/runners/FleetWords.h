#pragma once

#include "model/runners/Fleet.h"

#include <QHash>

namespace signalbox {

/// By machine: the labels of its failures' causes, each with how many it explains, the commonest first.
using CommonCauses = QHash<QString, std::vector<std::pair<QString, int>>>;

/// "suspect", "healthy" or "unknown".
QString verdictName(MachineReport::Verdict verdict);
/// For a table: also "broken commits, not machine" and "1.8× slower".
QString verdictLabel(const MachineReport& machine);
/// "12.5", or a dash where too little is known.
QString expectedInWords(const MachineReport& machine);
/// "gpu-07 is failing jobs that pass elsewhere, since 27 December".
QString verdictHeadline(const MachineReport& machine, const FleetHistory& history);
/// The figures behind it, in sentences.
QString verdictFigures(const MachineReport& machine);
/// "Common causes: GPU not reachable (15), runner lost contact (3)"; empty if none is known.
QString causesLine(const CommonCauses& causes, const QString& machine);

/// "12 machines · 1 suspect", "single-use runners".
QString poolSummary(const Fleet& fleet, PoolId pool);
/// "2,914 jobs · queue p50 2m 10s, p95 19m 00s · 71% busy".
QString poolFigures(const PoolReport& pool);
/// Why a pool without machines has no verdicts.
QString poolExplanation(const PoolReport& pool);
QString riseHeadline(const PoolReport& pool);
QString riseFigures(const PoolReport::Rise& rise);
/// "12 of 200 commits, 9 of them on suspect machines".
QString flakyFigures(const FlakyJob& job);
/// "7,373 jobs · 47 machines · 6 pools".
QString fleetSummary(const Fleet& fleet);

/// "Run 1284 · 27 Dec 14:02 · failed after 2m 31s · passed on another machine".
QString executionFacts(const Fleet& fleet, ExecutionId job);

/// "27 Dec 14:02".
QString momentInWords(Time time);
/// "27 December".
QString dayInWords(Time time);
QString oneDecimal(double number);
/// "2.1", or "almost none" for what would round to nothing.
QString predictionInWords(double failures);
/// "5.2".
QString hoursInWords(Duration duration);

} // namespace signalbox
