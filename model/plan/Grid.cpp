#include "model/plan/Grid.h"

#include "model/base/Text.h"

#include <algorithm>
#include <array>

namespace signalbox {

int Grid::filledCount() const
{
    return static_cast<int>(
        std::ranges::count_if(cells, [](const GridCell& cell) { return cell.mark != GridCell::Mark::Excluded; }));
}

QString Grid::describeAxes() const
{
    QStringList parts;
    for (const GridAxis& axis : axes)
        parts << u"%1 (%2)"_s.arg(axis.name, formatCount(axis.labels.size()));
    return parts.join(u" × "_s);
}

QString gridKindName(Grid::Kind kind)
{
    static const std::array names{u"declared"_s, u"inferred"_s, u"passed"_s, u"observed"_s};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace signalbox
