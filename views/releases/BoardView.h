#pragma once

#include "views/releases/BoardRows.h"

namespace signalbox {

class Banner;
class ReleaseTable;
class StatTile;

/// The body of the board. A refresh remakes only the parts that changed, so focus and scroll position stay.
class BoardView : public QWidget {
    Q_OBJECT

public:
    explicit BoardView(const ReleaseIntents& intents);

    void setBoard(const ReleaseBoard& board, const std::optional<Failure>& failure);

private:
    void showBanner(const ReleaseBoard& board, const std::optional<Failure>& failure);
    void showTiles(const ReleaseBoard& board);
    void showSections(const ReleaseBoard& board, bool isAnother);

    ReleaseIntents m_intents;
    ReleaseBoard m_shown;
    Banner* m_banner;
    std::array<StatTile*, 5> m_tiles{};
    ReleaseTable* m_table;
    BoardList* m_blockers;
    std::vector<BoardList*> m_sections;
    BoardList* m_commits;
};

} // namespace signalbox
