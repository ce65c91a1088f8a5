#pragma once

#include <QString>

namespace signalbox {

/// "9.1 GB".
QString formatBytes(qint64 bytes);

/// With its first letter in upper case.
QString capitalised(const QString& text);

} // namespace signalbox
