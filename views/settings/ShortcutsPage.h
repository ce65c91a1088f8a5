#pragma once

#include "views/shell/Actions.h"
#include "views/widgets/Page.h"

namespace signalbox {

/// Every command that has a key.
class ShortcutsPage : public Page {
    Q_OBJECT

public:
    explicit ShortcutsPage(const Actions& actions);
};

} // namespace signalbox
