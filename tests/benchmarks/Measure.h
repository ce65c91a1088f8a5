#pragma once

#include "model/base/Text.h"

#include <QProcess>

#include <functional>

namespace signalbox::benchmark {

struct Invocation {
    /// Signalbox's own programs are found beside this one, others on the PATH.
    QString program;
    QStringList arguments;
    QString folder;

    bool isInstalled() const;
    /// Starts it with its output going to a scratch file: grep, for one, does less when that is /dev/null.
    void start(QProcess& process) const;
    /// Its exit status.
    int run() const;
};

/// A path in the scratch folder.
QString scratch(const QString& name);

double millisecondsOf(const std::function<void()>& work);
/// `share` is from 0 to 1.
double percentile(std::vector<double> samples, double share);
QString asMilliseconds(double milliseconds);

/// Prints one row of the table.
void report(const QString& work, const QString& ours, const QString& peer = {}, const QString& ratio = {});

/// Makes a change and lets the window paint it, many times over, and reports the times.
void reportFrames(const QString& work, const std::function<void(int frame)>& change);
double residentMegabytes();

/// Times them in turn, several times over, and reports the medians: a row for each peer, or one if there is none.
void race(const QString& work, const Invocation& ours, const std::vector<Invocation>& peers = {});

// The groups of measurements.
void measureWorkflows(const QStringList& checkouts);
void measureShapes();
void measureLogs();
void measureQuota();
void measureGraph();
void measureWatching();
void measureLogView();
void measureEditing(const QStringList& checkouts);
void measureFleet();
void measureBoard();

} // namespace signalbox::benchmark
