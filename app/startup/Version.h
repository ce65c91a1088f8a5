#pragma once

#include <QString>

namespace signalbox {

/// "0.1.0".
QString programVersion();

} // namespace signalbox
