#pragma once

#include "model/project/live/LiveProject.h"
#include "views/widgets/Dialog.h"

namespace signalbox {

/// Asks for a branch and a workflow's inputs, says what will be started, and starts it when told to.
class DispatchDialog : public Dialog {
    Q_OBJECT

public:
    DispatchDialog(LiveProject& live, const WorkflowPtr& workflow, QWidget* parent);
};

} // namespace signalbox
