#pragma once

#include "model/log/Ansi.h"
#include "model/log/Search.h"
#include "views/theme/Theme.h"

#include <QTextLayout>

namespace signalbox {

/// One line of a log as it appears, cut into pieces of a screen's width so that even a huge one is cheap to draw.
struct ShownLine {
    StyledText styled;
    LineKind kind = LineKind::Plain;
    std::vector<TextSpan> matches;
    /// Where each wrapped row begins. The first is 0.
    std::vector<qsizetype> rowStarts{0};

    /// `columns` is 0 for no wrapping. `search` may be null.
    ShownLine(std::string_view raw, LineFormat format, const LogSearch* search, int columns);

    TextSpan row(qsizetype number) const;
    qsizetype rowAt(qsizetype character) const;
    /// Lays out a part of the text, in colours that read on the log's background.
    std::unique_ptr<QTextLayout> layOut(TextSpan part, TextSpan selection) const;
};

/// The width of a character of the log's font.
qreal logCharacterWidth();

} // namespace signalbox
