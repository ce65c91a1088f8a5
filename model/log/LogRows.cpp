#include "model/log/LogRows.h"

#include <algorithm>

namespace signalbox {

LogRows::LogRows(const Outline& outline)
    : m_outline(outline)
{
    rebuild();
}

LogRow LogRows::at(qint64 row) const
{
    if (m_only)
        return {(*m_only)[row]};
    const Stretch& stretch = *std::prev(std::ranges::upper_bound(m_stretches, row, {}, &Stretch::firstRow));
    LogRow found = stretch.first;
    found.line += row - stretch.firstRow;
    return found;
}

qint64 LogRows::rowOf(LineNumber line) const
{
    if (m_only)
        return std::max<qint64>(0, std::ranges::upper_bound(*m_only, line) - m_only->begin() - 1);
    const auto next =
        std::ranges::upper_bound(m_stretches, line, {}, [](const Stretch& one) { return one.first.line; });
    if (next == m_stretches.begin())
        return 0;
    const Stretch& stretch = *std::prev(next);
    const qint64 end = next == m_stretches.end() ? m_count : next->firstRow;
    return std::min(stretch.firstRow + line - stretch.first.line, end - 1);
}

void LogRows::setOpen(const LogRow& row, bool open)
{
    const LineRange* range = row.step ? static_cast<const LineRange*>(row.step) : row.group;
    if (open)
        m_open.insert(range);
    else
        m_open.erase(range);
    rebuild();
}

void LogRows::setAllOpen(bool open)
{
    m_open.clear();
    if (open) {
        for (const LogStep& step : m_outline.steps)
            m_open.insert(&step);
        for (const LogGroup& group : m_outline.groups)
            m_open.insert(&group);
    }
    rebuild();
}

void LogRows::reveal(LineNumber line)
{
    m_open.insert(m_outline.stepAt(line));
    if (const LogGroup* group = m_outline.groupAt(line); group && group->begin.line != line)
        m_open.insert(group);
    rebuild();
}

void LogRows::rebuild()
{
    m_stretches.clear();
    m_count = 0;
    const auto add = [this](const LogRow& first, qint64 rows) {
        if (rows > 0)
            m_stretches.push_back({std::exchange(m_count, m_count + rows), first});
    };
    auto group = m_outline.groups.begin();
    for (const LogStep& step : m_outline.steps) {
        const bool stepIsOpen = m_open.contains(&step);
        add({step.begin.line, &step, nullptr, stepIsOpen}, 1);
        LineNumber next = step.begin.line;
        for (; group != m_outline.groups.end() && step.contains(group->begin.line); ++group) {
            if (!stepIsOpen)
                continue;
            const bool isOpen = m_open.contains(&*group);
            const LineNumber title = group->begin.line;
            add({next}, title - next);
            add({title, nullptr, &*group, isOpen}, 1);
            if (isOpen)
                add({title + 1}, group->end.line - title - (group->isClosed ? 2 : 1));
            next = group->end.line;
        }
        if (stepIsOpen)
            add({next}, step.end.line - next);
    }
}

} // namespace signalbox
