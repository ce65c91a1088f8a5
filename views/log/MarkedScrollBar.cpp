#include "views/log/MarkedScrollBar.h"

#include <QPainter>

namespace signalbox {

void MarkedScrollBar::setMarks(Marks errors, Marks matches)
{
    m_errors = std::move(errors);
    m_matches = std::move(matches);
    update();
}

void MarkedScrollBar::paintEvent(QPaintEvent* event)
{
    QScrollBar::paintEvent(event);
    QPainter painter(this);
    const auto paintMarks = [&](const Marks& marks, int left, const QColor& color) {
        for (const double mark : marks)
            painter.fillRect(left, qRound(mark * (height() - 2)), width() - left, 2, color);
    };
    paintMarks(m_matches, width() / 2, theme::colors().warning);
    paintMarks(m_errors, 0, theme::colors().bad);
}

} // namespace signalbox
