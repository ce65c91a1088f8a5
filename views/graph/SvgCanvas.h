#pragma once

#include <QByteArray>
#include <QPaintDevice>
#include <QSize>

#include <memory>

namespace signalbox {

/// Turns flat-coloured shapes and text into SVG. QSvgGenerator restates the painter's whole state at every change,
/// which makes a large graph several times the size, and most of the time that exporting it takes.
class SvgCanvas : public QPaintDevice {
public:
    explicit SvgCanvas(QSize size);
    ~SvgCanvas() override;

    /// Complete once the painter has ended.
    const QByteArray& document() const;

    QPaintEngine* paintEngine() const override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;
    QSize m_size;
    std::unique_ptr<Engine> m_engine;
};

} // namespace signalbox
