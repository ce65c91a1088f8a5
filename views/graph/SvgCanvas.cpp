#include "views/graph/SvgCanvas.h"

#include "model/base/Text.h"

#include <QHash>
#include <QPaintEngine>
#include <QPainterPath>

#include <array>
#include <charconv>
#include <cmath>

namespace signalbox {

class SvgCanvas::Engine : public QPaintEngine {
public:
    Engine()
        : QPaintEngine(AllFeatures)
    {
    }

    const QByteArray& document() const { return m_out; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState&) override { }
    void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override { }

    bool begin(QPaintDevice* device) override
    {
        m_out = u"<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1\" height=\"%2\" viewBox=\"0 0 %1 %2\" "
                "stroke-linecap=\"round\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n"_s.arg(device->width())
                    .arg(device->height())
                    .toUtf8();
        return true;
    }

    bool end() override
    {
        m_out += "</svg>\n";
        return true;
    }

    void drawPath(const QPainterPath& path) override { writePath(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        writePath(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override
    {
        const QFont font = item.font();
        const QPointF at = painter()->transform().map(baseline);
        const QString text = printable(item.text());
        m_out += "<text";
        writeAttribute("x", at.x());
        writeAttribute("y", at.y());
        writeAttribute("font-size", font.pixelSize());
        writeAttribute("font-weight", font.weight());
        writeColor("fill", painter()->pen().color());
        m_out += " font-family=\"" + font.family().toHtmlEscaped().toUtf8() + ", sans-serif\">"
            + (font.capitalization() == QFont::AllUppercase ? text.toUpper() : text).toHtmlEscaped().toUtf8()
            + "</text>\n";
    }

private:
    void writeNumber(qreal number)
    {
        std::array<char, 32> digits{};
        m_out.append(digits.data(),
                     std::to_chars(digits.data(), digits.data() + digits.size(), std::round(number * 100) / 100).ptr
                         - digits.data());
    }

    void writeAttribute(QByteArrayView name, qreal number)
    {
        m_out.append(' ').append(name).append("=\"");
        writeNumber(number);
        m_out += '"';
    }

    void writeColor(QByteArrayView role, const QColor& color)
    {
        QByteArray& name = m_colorNames[color.rgb()];
        if (name.isEmpty())
            name = color.name().toLatin1();
        m_out.append(' ').append(role).append("=\"").append(name).append('"');
        if (const qreal opacity = color.alphaF() * painter()->opacity(); opacity < 1)
            writeAttribute(role.toByteArray().append("-opacity"), opacity);
    }

    void writePath(const QPainterPath& path, const QBrush& brush)
    {
        const QTransform& transform = painter()->transform();
        m_out += "<path d=\"";
        for (int index = 0; index < path.elementCount(); ++index) {
            const QPainterPath::Element element = path.elementAt(index);
            const QPointF point = transform.map(QPointF(element));
            m_out += element.isMoveTo() ? 'M' : element.isLineTo() ? 'L' : element.isCurveTo() ? 'C' : ' ';
            writeNumber(point.x());
            m_out += ' ';
            writeNumber(point.y());
        }
        m_out += '"';
        if (brush.style() == Qt::NoBrush)
            m_out += " fill=\"none\"";
        else
            writeColor("fill", brush.color());

        const QPen& pen = painter()->pen();
        if (pen.style() != Qt::NoPen) {
            const qreal width = pen.isCosmetic() ? 1 : pen.widthF() * transform.m11();
            writeColor("stroke", pen.color());
            writeAttribute("stroke-width", width);
            if (const QList<qreal> dashes = pen.dashPattern(); !dashes.isEmpty())
                writeAttribute("stroke-dasharray", (dashes[0] + dashes[1]) * width / 2);
        }
        m_out += "/>\n";
    }

    QByteArray m_out;
    QHash<QRgb, QByteArray> m_colorNames;
};

SvgCanvas::SvgCanvas(QSize size)
    : m_size(size)
    , m_engine(std::make_unique<Engine>())
{
}

SvgCanvas::~SvgCanvas() = default;

const QByteArray& SvgCanvas::document() const
{
    return m_engine->document();
}

QPaintEngine* SvgCanvas::paintEngine() const
{
    return m_engine.get();
}

int SvgCanvas::metric(PaintDeviceMetric metric) const
{
    constexpr int dotsPerInch = 96;
    switch (metric) {
    case PdmWidth:
        return m_size.width();
    case PdmHeight:
        return m_size.height();
    case PdmDevicePixelRatio:
        return 1;
    case PdmDevicePixelRatioScaled:
        return static_cast<int>(devicePixelRatioFScale());
    default:
        return dotsPerInch;
    }
}

} // namespace signalbox
