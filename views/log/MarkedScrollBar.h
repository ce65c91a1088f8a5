#pragma once

#include "views/theme/Theme.h"

#include <QScrollBar>

namespace signalbox {

/// A vertical scroll bar with ticks: errors across its width, matches on its right half.
class MarkedScrollBar : public QScrollBar {
public:
    /// From 0 at the top to 1 at the bottom.
    using Marks = std::vector<double>;

    void setMarks(Marks errors, Marks matches);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Marks m_errors;
    Marks m_matches;
};

} // namespace signalbox
