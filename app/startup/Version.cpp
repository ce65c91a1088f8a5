#include "app/startup/Version.h"

namespace signalbox {

QString programVersion()
{
    return QStringLiteral(SIGNALBOX_VERSION);
}

} // namespace signalbox
