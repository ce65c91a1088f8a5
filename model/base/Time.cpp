#include "model/base/Time.h"

#include "model/base/Text.h"

#include <QTimeZone>

namespace signalbox {

using namespace std::chrono_literals;

Time systemTime()
{
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

std::optional<Time> parseTime(QStringView text)
{
    const QDateTime parsed = QDateTime::fromString(text, Qt::ISODate);
    return parsed.isValid() ? std::optional(Time(Duration(parsed.toSecsSinceEpoch()))) : std::nullopt;
}

QString isoTime(Time time)
{
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count(), QTimeZone::utc())
        .toUTC()
        .toString(Qt::ISODate);
}

QDateTime localDateTime(Time time)
{
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count());
}

QString formatDuration(Duration duration)
{
    duration = std::max(duration, 0s);
    if (duration < 1min)
        return u"%1s"_s.arg(duration.count());
    if (duration < 1h)
        return u"%1m %2s"_s.arg(duration / 1min).arg(duration % 1min / 1s, 2, 10, QChar(u'0'));
    if (duration < 24h)
        return u"%1h %2m"_s.arg(duration / 1h).arg(duration % 1h / 1min, 2, 10, QChar(u'0'));
    return u"%1d %2h"_s.arg(duration / 24h).arg(duration % 24h / 1h);
}

QString formatRoughly(Duration duration)
{
    using namespace std::chrono;
    duration = std::max(duration, 0s);
    if (duration < 1min)
        return u"%1 s"_s.arg(duration.count());
    if (duration < 90min)
        return u"%1 min"_s.arg(round<minutes>(duration).count());
    if (duration < 36h)
        return u"%1 h"_s.arg(round<hours>(duration).count());
    if (duration < days(21))
        return counted(round<days>(duration).count(), u"day"_s);
    if (duration < days(120))
        return counted(round<weeks>(duration).count(), u"week"_s);
    return duration < years(2) ? counted(round<months>(duration).count(), u"month"_s)
                               : counted(round<years>(duration).count(), u"year"_s);
}

QString formatAgo(Time then, Time now)
{
    return now - then < 2s ? u"just now"_s : formatRoughly(now - then) + u" ago"_s;
}

} // namespace signalbox
