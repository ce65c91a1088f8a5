#pragma once

#include "views/widgets/Card.h"

namespace signalbox {

struct Context;
class LiveFleet;
class Shown;

/// For the inspector: "Probably the runner", while the selected job is a failure on a suspect machine.
class RunnerNotice : public Banner {
    Q_OBJECT

public:
    RunnerNotice(const Context& context, const Shown& shown, const LiveFleet& source);
};

} // namespace signalbox
