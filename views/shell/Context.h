#pragma once

#include "model/base/Failure.h"
#include "views/shell/Actions.h"
#include "views/shell/Desktop.h"
#include "views/shell/Finder.h"
#include "views/shell/Selection.h"
#include "views/widgets/Button.h"

class QUndoStack;

namespace signalbox {

class LiveProject;

/// What every screen is given; copy it. All of it outlives the screens, which are made anew for each repository.
struct Context {
    LiveProject& live;
    Selection& selection;
    Actions& actions;
    QUndoStack& undo;
    Desktop& desktop;
    Finder& finder;

    NextStep openAnother() const;
    /// What to offer after a failure: signing in where that may help, and trying again.
    std::vector<NextStep> stepsAfter(const Failure& failure, std::function<void()> retry) const;
};

} // namespace signalbox
