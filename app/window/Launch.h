#pragma once

#include "app/startup/OpenOptions.h"

namespace signalbox {

/// What the `signalbox` program was asked for.
struct Launch {
    QString target;
    OpenOptions open;
    QString workflow;
    std::optional<qint64> run;
    std::optional<qint64> job;
    QString view;
    QString theme;
    QString size;
    QString screenshot;
    QString exportTo;

    void declare(Arguments& arguments);
    /// Saves a picture and ends, in place of staying open.
    bool isBatch() const { return !screenshot.isEmpty() || !exportTo.isEmpty(); }
    /// Opens the window and runs the event loop. Gives the exit status.
    int execute() const;
};

} // namespace signalbox
