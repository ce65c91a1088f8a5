#pragma once

#include <QDateTime>
#include <QString>

#include <chrono>
#include <functional>
#include <optional>

namespace signalbox {

/// GitHub reports whole seconds, in UTC.
using Time = std::chrono::sys_seconds;
using Duration = std::chrono::seconds;

/// Whatever needs the time is given a clock, so that tests can set it.
using Clock = std::function<Time()>;
Time systemTime();

/// Reads ISO 8601, with or without fractions and an offset.
std::optional<Time> parseTime(QStringView text);
/// "2027-01-02T12:00:00Z".
QString isoTime(Time time);
QDateTime localDateTime(Time time);

/// "14s", "1m 02s", "2h 05m", "3d 4h".
QString formatDuration(Duration duration);
/// One unit, for estimates: "40 s", "24 min", "3 h", "8 days", "6 weeks".
QString formatRoughly(Duration duration);
/// "41 min ago".
QString formatAgo(Time then, Time now);

} // namespace signalbox
