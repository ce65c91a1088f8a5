#pragma once

#include "model/base/Task.h"
#include "model/log/Log.h"
#include "views/log/ShownLine.h"

#include <QCache>
#include <QObject>

#include <map>

namespace signalbox {

/// The decoded lines of a log. A huge one is decoded on a worker, and until then its beginning stands in for it.
class ShownLines : public QObject {
    Q_OBJECT

public:
    /// What a ShownLine is made with.
    struct Style {
        LineFormat format;
        std::optional<LogSearch> search;
        int columns = 0;
    };

    void setLog(LogPtr log);
    void setStyle(Style style);
    /// Valid until the next call.
    const ShownLine& at(LineNumber number);

Q_SIGNALS:
    void completed(signalbox::LineNumber number);

private:
    struct HugeLine {
        /// While it is decoded in a new style it keeps the old one, so that the view keeps its place.
        std::optional<ShownLine> line;
        bool isStale = true;
        Task decoding;
    };

    const ShownLine& hugeAt(LineNumber number, std::string_view raw);
    void forgetFarthestFrom(LineNumber number);

    LogPtr m_log;
    Style m_style;
    /// Costs are in characters.
    QCache<LineNumber, ShownLine> m_usual{24'000'000};
    std::map<LineNumber, HugeLine> m_huge;
};

} // namespace signalbox
