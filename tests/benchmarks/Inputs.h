#pragma once

#include <QString>

#include <functional>
#include <vector>

/// Generated inputs. Each function writes below the scratch folder and returns the path.
namespace signalbox::benchmark {

/// A checkout whose workflows call a shared one, with matrices and scripts: about 9 kB a file.
QString writeRepository(int workflows);

/// The jobs that a job needs, by number; all are lower than its own.
using NeedsOf = std::function<std::vector<int>(int job)>;

/// One root, and chains of three after it.
std::vector<int> laneNeeds(int job);

/// A checkout with one workflow, whose job ids have nothing in common, so that nothing folds.
QString writeShape(const QString& name, int jobs, const NeedsOf& needsOf);
/// The same graph for dot, with bare nodes.
QString writeDot(const QString& name, int jobs, const NeedsOf& needsOf);

/// A build's log with timestamps and colours, which ends in a failed test.
QString writeLog(qsizetype megabytes);

} // namespace signalbox::benchmark
