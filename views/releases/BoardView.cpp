#include "views/releases/BoardView.h"

#include "model/base/Text.h"
#include "views/releases/ReleaseTable.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <algorithm>

namespace signalbox {

BoardView::BoardView(const ReleaseIntents& intents)
    : m_intents(intents)
    , m_banner(new Banner)
    , m_table(new ReleaseTable)
    , m_blockers(new BoardList(12, theme::gap))
    , m_commits(new BoardList(8, 4))
{
    QHBoxLayout* tiles = rowOf({}, 12);
    for (StatTile*& tile : m_tiles)
        tiles->addWidget(tile = new StatTile, 1);
    constexpr int margin = theme::pageMargin;
    QVBoxLayout* column = columnOf({m_banner, widgetOf(tiles), m_table, m_blockers}, 22, {margin, 20, margin, margin});
    for (std::size_t section = 0; section < boardSections(m_shown).size(); ++section)
        column->addWidget(m_sections.emplace_back(new BoardList(8, 4)));
    column->addWidget(m_commits);
    column->addStretch();
    setLayout(column);

    connect(m_table, &ReleaseTable::opened, this,
            [this](const QString& path, const WorkflowOutcome& outcome) { m_intents.openWorkflow(path, outcome.run); });
    connect(m_table, &ReleaseTable::menuRequested, this, [this](const BoardWorkflow& workflow, const QPoint& position) {
        m_intents.showWorkflowMenu(workflow, position);
    });
}

void BoardView::setBoard(const ReleaseBoard& board, const std::optional<Failure>& failure)
{
    const bool isAnother = board.columns != m_shown.columns;
    showBanner(board, failure);
    showTiles(board);
    m_table->setBoard(board);
    showSections(board, isAnother);
    m_shown = board;
    // Rows that were made anew would otherwise come last.
    QWidget* before = m_table;
    for (BoardList* list : findChildren<BoardList*>(Qt::FindDirectChildrenOnly)) {
        for (Button* button : list->findChildren<Button*>())
            setTabOrder(std::exchange(before, button), button);
    }
}

void BoardView::showBanner(const ReleaseBoard& board, const std::optional<Failure>& failure)
{

    const std::optional<Failure> trouble = failure ? failure : board.fetchFailure;
    const bool startsNothing = !board.facts->startsRelease() && board.verdict == ReleaseVerdict::Unknown;
    m_banner->setVisible(trouble || startsNothing);
    if (trouble) {
        m_banner->set(Tone::Warning, failureTitle(*trouble), trouble->message, u"What is shown may be out of date."_s);
        m_banner->setSteps(m_intents.context.stepsAfter(*trouble, [this] { m_intents.release.refresh(); }));
    } else if (startsNothing) {
        m_banner->set(
            Tone::Accent, u"Pushing %1 starts no workflow that builds or uploads"_s.arg(board.candidate.name),
            board.offers.empty()
                ? u"Nothing else has run on its commit, either."_s
                : u"Choose below which of the other runs on its commit make the release. The choice holds for every candidate."_s);
        m_banner->setSteps({{u"Follow a branch…"_s, [this] { m_intents.askForBranch(); }}});
    }
}

void BoardView::showTiles(const ReleaseBoard& board)
{
    const auto fresh = std::ranges::count_if(
        board.blockers, [&](const Blocker& blocker) { return blocker.counts() && blocker.since == board.candidate; });
    const QString since = board.previous ? u" since "_s + board.previous->nameBeside(board.candidate) : QString();
    const auto set = [&](std::size_t tile, qint64 count, const QString& caption, Tone tone) {
        m_tiles.at(tile)->set(formatCount(count), caption, count == 0 ? Tone::Muted : tone);
    };
    m_tiles[0]->set(u"%1 of %2"_s.arg(formatCount(board.jobs.passed), formatCount(board.jobs.total)), u"jobs passed"_s);
    set(1, fresh, (fresh == 1 ? u"new failure"_s : u"new failures"_s) + since, Tone::Bad);
    set(2, countingOf(board.blockers) - fresh, u"still failing"_s, Tone::Bad);
    set(3, std::ssize(board.fixed), u"fixed"_s + since, Tone::Good);
    set(4, countingOf(board.missing), u"expected, never ran"_s, Tone::Warning);
}

void BoardView::showSections(const ReleaseBoard& board, bool isAnother)
{
    if (isAnother || board.blockers != m_shown.blockers) {
        const std::vector<std::vector<Blocker>> groups = board.blockersByCause();
        m_blockers->setRows(u"Blockers, grouped by cause"_s, groups.size(),
                            [this, groups, candidate = board.candidate](std::size_t at) {
                                return blockerCard(groups[at], candidate, m_intents);
                            });
    }
    const std::vector<BoardSection> sections = boardSections(board);
    for (std::size_t position = 0; position < sections.size(); ++position) {
        const BoardSection& section = sections[position];
        const std::vector<Finding>& findings = board.*section.findings;
        if (isAnother || findings != m_shown.*section.findings) {
            m_sections[position]->setRows(section.title, findings.size(), [this, section, findings](std::size_t at) {
                return findingRow(findings[at], section, m_intents);
            });
        }
    }
    if (isAnother || board.commitCount != m_shown.commitCount) {
        m_commits->setRows(commitsTitle(board), board.commits.size(), [this, commits = board.commits](std::size_t at) {
            return commitRow(commits[at], m_intents);
        });
    }
}

} // namespace signalbox
