#pragma once

#include "model/release/ReleaseWords.h"
#include "views/releases/ReleaseIntents.h"

class QBoxLayout;

namespace signalbox {

/// A heading over rows, of which the first few show until the user asks for the rest.
class BoardList : public QWidget {
    Q_OBJECT

public:
    using RowMaker = std::function<QWidget*(std::size_t position)>;

    explicit BoardList(std::size_t firstRows, int spacing);

    /// Without rows it hides itself.
    void setRows(const QString& heading, std::size_t count, RowMaker makeRow);

private:
    void fill();

    std::size_t m_shownRows;
    QString m_heading;
    std::size_t m_count = 0;
    RowMaker m_makeRow;
    QBoxLayout* m_layout;
};

/// Blockers with one cause, that cause, and the way to their logs.
QWidget* blockerCard(const std::vector<Blocker>& group, const ReleaseCandidate& candidate,
                     const ReleaseIntents& intents);
/// A line of one of the board's sections.
QWidget* findingRow(const Finding& finding, const BoardSection& section, const ReleaseIntents& intents);
QWidget* commitRow(const Commit& commit, const ReleaseIntents& intents);

} // namespace signalbox
