#pragma once

#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

#include <map>

namespace signalbox {

class RunWatcher;

/// Raises a desktop notification when a watched run first fails and when it ends. The run on screen is watched, and so
/// is any that the user has asked to keep watching.
class RunNotifier : public QObject {
    Q_OBJECT

public:
    RunNotifier(const Context& context, const Shown& shown, QObject* parent);

private:
    void listenTo(RunWatcher& watcher);
    void toggle(RunId run);

    const Context m_context;
    std::map<RunId, RunWatcher*> m_kept;
};

} // namespace signalbox
