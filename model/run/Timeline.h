#pragma once

#include "model/run/BoundRun.h"

namespace signalbox {

/// A job's time in a run: it waited from `queued` to `started`, and ran from then to `ended`.
struct TimelineBar {
    RowId row{};
    Time queued;
    Time started;
    Time ended;
    bool isCritical = false;
    /// How much later than it really ran a carried-over job is placed. The times above include it.
    Duration shift{};
};

struct TimelineGroup {
    QString name;
    std::vector<TimelineBar> bars;
};

/// The jobs of an attempt that waited or ran, by stage or by runner. What has not ended reaches to `now`. Jobs carried
/// over from earlier attempts lead up to this one, without the hours or days in which none of them ran.
struct Timeline {
    enum class Grouping { ByStage, ByRunner };

    std::vector<TimelineGroup> groups;
    /// Where this attempt starts.
    Time origin;
    /// At least a second apart.
    Time begin;
    Time end;

    Timeline() = default;
    Timeline(const BoundRun& run, Grouping grouping, Time now);
};

/// Maps seconds since a timeline's beginning to pixels, at some zoom and scroll position.
struct TimeScale {
    double seconds = 1;
    double width = 1;
    /// 1 shows it all.
    double zoom = 1;
    /// The second at the left edge.
    double left = 0;

    double x(double second) const { return (second - left) * pixelsPerSecond(); }
    double secondAt(double x) const { return left + x / pixelsPerSecond(); }
    double pixelsPerSecond() const { return width * zoom / seconds; }

    /// Keeps the second at `anchor` where it is. At most, ten seconds fill the width.
    void zoomBy(double factor, double anchor);
    void scrollTo(double second);
    /// A round number of seconds that takes at least this many pixels.
    Duration tickStep(double leastPixels) const;
};

} // namespace signalbox
