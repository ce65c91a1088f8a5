#pragma once

#include "github/transport/Http.h"
#include "model/base/Failure.h"

namespace signalbox {

/// A 4xx in words that say what to do. `deed` follows "to": "read run 12 of acme/widgets".
Failure failureFrom(const HttpReply& reply, const QString& deed, bool hasToken);

} // namespace signalbox
