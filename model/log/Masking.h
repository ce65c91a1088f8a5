#pragma once

#include <QString>

#include <string>

namespace signalbox {

/// A cause's text with numbers, paths and ids masked.
QString signatureOf(const QString& text);

/// Masks what differs between any two runs: times, rates, ids and temporary paths. Versions and counts stay.
void maskVolatileParts(std::string& text);

} // namespace signalbox
