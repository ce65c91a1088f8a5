#include "model/edit/MatrixParts.h"

#include "model/workflow/Matrix.h"

#include <algorithm>

namespace signalbox {

Value::Members axesOf(const Value& matrix)
{
    Value::Members axes = matrix.members();
    std::erase_if(axes, [](const auto& member) { return member.first == includeKey || member.first == excludeKey; });
    return axes;
}

Value::Items entriesIn(const Value& matrix, const QString& list)
{
    const auto found = std::ranges::find(matrix.members(), list, &std::pair<QString, Value>::first);
    return found == matrix.members().end() ? Value::Items() : found->second.items();
}

bool mentions(const Value& entry, const QString& axis, const Value& value)
{
    const Value* named = entry.find(axis);
    return named && entryMatches(Value::Members{{axis, *named}}, Value::Members{{axis, value}});
}

std::optional<std::vector<bool>> ownJobEntries(const Value& matrix)
{
    const MatrixExpansion expansion = expandMatrix(matrix);
    if (expansion.state != MatrixExpansion::State::Known)
        return std::nullopt;
    std::vector<bool> isOwnJob(entriesIn(matrix, includeKey).size());
    for (const Combination& job : expansion.combinations) {
        if (job.includeEntry)
            isOwnJob[*job.includeEntry] = true;
    }
    return isOwnJob;
}

} // namespace signalbox
