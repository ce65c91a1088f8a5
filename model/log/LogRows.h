#pragma once

#include "model/log/Outline.h"

#include <memory>
#include <set>

namespace signalbox {

/// The lines that a log is narrowed to, in order.
using LineList = std::shared_ptr<const std::vector<LineNumber>>;

/// What one row of the viewer shows: a step's heading, or a line, which may be a group's heading.
struct LogRow {
    LineNumber line = 1;
    const LogStep* step = nullptr;
    const LogGroup* group = nullptr;
    bool isOpen = false;

    bool folds() const { return step || group; }
};

/// The rows that folding or narrowing leaves of a log. Everything starts folded.
class LogRows {
public:
    /// The outline must outlive this.
    explicit LogRows(const Outline& outline);

    qint64 count() const { return m_only ? std::ssize(*m_only) : m_count; }
    LogRow at(qint64 row) const;
    /// The row that shows a line, or else the nearest one above.
    qint64 rowOf(LineNumber line) const;

    void setOpen(const LogRow& row, bool open);
    void setAllOpen(bool open);
    /// Opens the step and the group that hold a line.
    void reveal(LineNumber line);
    /// Shows only these lines, without headings; null shows all again.
    void narrowTo(LineList lines) { m_only = std::move(lines); }
    const LineList& narrowedTo() const { return m_only; }

private:
    /// A heading, or consecutive lines.
    struct Stretch {
        qint64 firstRow = 0;
        LogRow first;
    };

    void rebuild();

    const Outline& m_outline;
    std::set<const LineRange*> m_open;
    std::vector<Stretch> m_stretches;
    qint64 m_count = 0;
    LineList m_only;
};

} // namespace signalbox
