#pragma once

#include "model/base/Time.h"
#include "views/theme/Theme.h"

#include <QWidget>

#include <vector>

namespace signalbox {

/// Values per day or hour, as lines or bars. The pointer, or Left and Right, read one period out.
class PeriodChart : public QWidget {
    Q_OBJECT

public:
    enum class Shape { Lines, Bars };
    enum class Unit { Count, Seconds };
    struct Series {
        QString name;
        Tone tone = Tone::Accent;
        /// One for each period; unset leaves a gap.
        std::vector<std::optional<qint64>> values;
    };

    PeriodChart(const QString& name, Shape shape, Unit unit);

    /// Every series after the first is dashed.
    void setSeries(std::vector<Time> periods, std::vector<Series> series);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plot() const;
    qreal pitch() const { return plot().width() / double(m_periods.size()); }
    QString valueInWords(qint64 value) const;
    QString periodInWords(int period) const;
    QString readOut() const;
    void paintSeries(QPainter& painter, const Series& series, bool isDashed) const;
    void pointAt(std::optional<int> period);

    const Shape m_shape;
    const Unit m_unit;
    std::vector<Time> m_periods;
    std::vector<Series> m_series;
    qint64 m_top = 1;
    std::optional<int> m_pointed;
};

} // namespace signalbox
