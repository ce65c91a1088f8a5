#pragma once

#include "model/log/LineIndex.h"
#include "model/log/Outline.h"

#include <memory>

namespace signalbox {

/// A log that is ready to be shown. Immutable, and shared between threads.
struct Log {
    /// Throws a BadInput failure if the file cannot be read.
    Log(const QString& path, std::span<const KnownStep> steps, const std::stop_token& stop,
        LogFile::Origin origin = LogFile::Origin::InPlace)
        : file(path, origin)
        , lines(file.bytes(), stop)
        , outline(readOutline(file, steps, stop))
    {
    }

    LogFile file;
    LineIndex lines;
    Outline outline;
};
using LogPtr = std::shared_ptr<const Log>;

} // namespace signalbox
