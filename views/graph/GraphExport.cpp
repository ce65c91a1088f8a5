#include "views/graph/GraphExport.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "views/graph/ScenePainter.h"
#include "views/graph/SvgCanvas.h"

#include <QBuffer>
#include <QPainter>

#include <cmath>

namespace signalbox {

void exportGraph(const GraphScene& scene, const JobMarks& marks, const Colors& colors, const QString& path)
{
    constexpr qreal margin = 24;
    const QRectF page = scene.bounds().adjusted(-margin, -margin, margin, margin);
    const auto paintOn = [&](QPaintDevice& device, qreal scale) {
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.translate(margin, margin);
        painter.fillRect(page, colors.canvas);
        ScenePainter(scene, marks, {}, colors).paint(painter, page, page, std::min(scale, 1.0));
    };

    QBuffer buffer;
    if (path.endsWith(u".svg", Qt::CaseInsensitive)) {
        SvgCanvas svg(page.size().toSize());
        paintOn(svg, 1);
        buffer.setData(svg.document());
    } else if (path.endsWith(u".png", Qt::CaseInsensitive)) {
        // Twice the size for sharpness, but within what Qt can paint and a viewer can open.
        constexpr qreal longestSide = 32'000;
        constexpr qreal mostPixels = 64e6;
        const qreal scale = std::min({2.0, longestSide / std::max(page.width(), page.height()),
                                      std::sqrt(mostPixels / (page.width() * page.height()))});
        QImage image((page.size() * scale).toSize(), QImage::Format_RGB32);
        paintOn(image, scale);
        image.save(&buffer, "PNG");
    } else {
        throw Failure(Failure::Kind::BadInput, u"Cannot export to %1: the name must end in .svg or .png."_s.arg(path));
    }
    saveFile(path, buffer.data());
}

} // namespace signalbox
