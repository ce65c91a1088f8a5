#include "views/releases/ReleasesScreen.h"

#include "model/base/Text.h"
#include "views/releases/BoardView.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/PageHeader.h"
#include "views/widgets/StateView.h"

namespace signalbox {

namespace {

Tone verdictTone(const ReleaseBoard& board)
{
    constexpr std::array tones{Tone::Bad, Tone::Warning, Tone::Warning, Tone::Muted, Tone::Good};
    const Tone tone = tones.at(static_cast<std::size_t>(board.verdict));
    return tone == Tone::Good && board.isFromStore ? Tone::Muted : tone;
}

} // namespace

ReleasesScreen::ReleasesScreen(const Context& context)
    : m_context(context)
    , m_release(context.live)
    , m_intents{context, m_release, this}
    , m_header(new PageHeader)
    , m_verdict(new Pill)
    , m_board(new BoardView(m_intents))
    , m_states(new StateView(scrolling(m_board)))
    , m_list(new EntryList(u"Candidates"_s))
{
    m_header->addPill(m_verdict);
    QVBoxLayout* column = columnOf({m_header}, 0);
    column->addWidget(m_states, 1);
    setLayout(column);
    setFocusProxy(m_list);
    addActions();
    m_context.finder.add(this, [this] { return destinations(); });

    connect(m_list, &EntryList::chosen, &m_context.selection, &Selection::showCandidate);
    connect(&m_context.selection, &Selection::changed, this, &ReleasesScreen::follow);
    connect(&m_release, &LiveRelease::candidatesChanged, this, &ReleasesScreen::showCandidates);
    connect(&m_release, &LiveRelease::boardChanged, this, &ReleasesScreen::showBoard);
    connect(&m_release, &LiveRelease::settingFailed, this,
            [this](const Failure& failure) { m_context.desktop.say(failure.message); });
    connect(&m_release, &LiveRelease::verdictChanged, this, [this](const ReleaseBoard& board) {
        if (m_notifies)
            m_context.desktop.notify(u"%1 is %2"_s.arg(board.candidate.name, verdictSummary(board)), boardFacts(board));
    });
    showBoard();
    follow(m_context.selection.place());
}

void ReleasesScreen::addActions()
{
    const auto needsBoard = [this] {
        return unless(m_context.selection.place().screen == Screen::Releases && m_release.board(),
                      u"Open a candidate in Releases first."_s);
    };
    const auto add = [this](ActionSpec spec) { return m_context.actions.add(this, std::move(spec)); };
    QAction* notify = add({.id = u"release.notify"_s,
                           .text = u"Notify me when the verdict changes"_s,
                           .menu = Menu::Run,
                           .run = [this] { m_notifies = !m_notifies; },
                           .whyNot = needsBoard,
                           .isOn = [this] { return m_notifies; }});
    QAction* report = add({.id = u"release.report"_s,
                           .text = u"Copy release report"_s,
                           .menu = Menu::Run,
                           .run =
                               [this] {
                                   const auto mayLink = [this](const QString& url) {
                                       return m_context.live.project()->isOwnLink(url);
                                   };
                                   m_context.desktop.copy(releaseMarkdown(*m_release.board(), mayLink), u"Report"_s);
                               },
                           .whyNot = needsBoard});
    QAction* rerun = add({.id = u"release.rerun"_s,
                          .text = u"Re-run the candidate's failed jobs…"_s,
                          .menu = Menu::Run,
                          .run = [this] { m_intents.askToRerunFailed(); },
                          .whyNot =
                              [this, needsBoard] {
                                  return needsBoard().isEmpty() ? m_release.rerunFailedAction().whyNot : needsBoard();
                              }});
    QAction* followBranch =
        add({.id = u"release.follow"_s,
             .text = u"Follow a release branch…"_s,
             .menu = Menu::Run,
             .run = [this] { m_intents.askForBranch(); },
             .whyNot =
                 [this] {
                     return unless(m_context.live.repository().has_value(), u"No repository on GitHub is open."_s);
                 }});
    add({.id = u"release.unfollow"_s,
         .text = u"Stop following this branch"_s,
         .menu = Menu::Run,
         .run =
             [this] {
                 m_release.apply({ReleaseSetting::Kind::FollowedBranch, m_release.board()->candidate.name, false});
                 m_context.selection.showCandidate({});
             },
         .whyNot =
             [this, needsBoard] {
                 return unless(needsBoard().isEmpty() && m_release.board()->candidate.isBranch,
                               u"No branch is shown in Releases."_s);
             }});
    m_header->addButton(new Button(notify, Button::Kind::Secondary, u"Notify me"_s));
    m_header->addButton(new Button(report, Button::Kind::Secondary, u"Copy report"_s));
    m_header->addButton(new Button(rerun, Button::Kind::Primary, u"Re-run failed…"_s));

    QVBoxLayout* sidebar = columnOf({m_list}, 0);
    sidebar->addLayout(
        rowOf({new Button(followBranch, Button::Kind::Link, u"Follow a branch…"_s), nullptr}, 0, {12, 6, 8, 6}));
    m_sidebar = widgetOf(sidebar);
    connect(m_list, &EntryList::menuRequested, this, [this](const QString&, const QPoint& position) {
        m_context.actions.popUp(
            {u"release.report"_s, u"release.rerun"_s, {}, u"release.follow"_s, u"release.unfollow"_s}, position);
    });
}

void ReleasesScreen::follow(const Place& place)
{
    if (place.screen != Screen::Releases || !m_context.live.project()->hasRepository())
        return;
    m_release.show(place.candidate);
    m_list->setCurrentKey(place.candidate);
    nameCandidate();
}

void ReleasesScreen::showCandidates()
{
    m_list->setPlaceholder(u"No tag is a version."_s);
    m_list->setEntries(m_release.entries());
    if (!m_release.board())
        showAbsentBoard();
}

void ReleasesScreen::showBoard()
{
    m_context.actions.refresh();
    const ReleaseBoard* board = m_release.board();
    if (!board) {
        showAbsentBoard();
        return;
    }
    m_header->setTitle(board->candidate.name);
    m_header->setSubtitle(boardFacts(*board));
    const bool isReady = board->verdict == ReleaseVerdict::Ready;
    const QString verdict = capitalised(isReady ? verdictSummary(*board) : releaseVerdictName(board->verdict));
    m_verdict->set(isReady && board->isFromStore ? verdict + u" when last checked"_s : verdict, verdictTone(*board));
    m_board->setBoard(*board, m_release.failure());
    m_states->showContent();
    nameCandidate();
}

void ReleasesScreen::nameCandidate()
{
    const Place& present = m_context.selection.place();
    const ReleaseBoard* board = m_release.board();
    // Only GitHub knows which is the newest.
    const bool isKnown = board && (!board->isFromStore || m_context.live.project()->services().offline);
    if (isKnown && present.screen == Screen::Releases && present.candidate.isEmpty())
        m_context.selection.amend([name = board->candidate.name](Place& place) { place.candidate = name; });
}

void ReleasesScreen::showAbsentBoard()
{
    const QString name = m_context.selection.place().candidate;
    const std::optional<Failure>& failure = m_release.failure();
    m_header->setTitle(name.isEmpty() ? u"Releases"_s : name);
    m_header->setSubtitle({});
    m_verdict->set({}, Tone::Muted);
    if (!m_context.live.project()->hasRepository()) {
        m_states->showEmpty(
            u"These files have no releases"_s,
            u"Candidates are a repository's tags. Open a checkout with a remote on GitHub, or OWNER/REPO."_s,
            {m_context.openAnother()});
    } else if (name.isEmpty() && m_release.candidates() && m_release.candidates()->all.empty()) {
        m_states->showEmpty(
            u"No release candidates yet"_s,
            u"A candidate is a tag that is a version, such as v1.2.0-rc1, or the head of a branch that you follow."_s,
            {{u"Follow a branch…"_s, [this] { m_intents.askForBranch(); }}});
    } else if (failure && failure->kind == Failure::Kind::BadInput && !name.isEmpty()) {
        m_states->showFailure(*failure,
                              {{u"Show the newest candidate"_s, [this] { m_context.selection.showCandidate({}); }}});
    } else if (failure) {
        m_states->showFailure(*failure, m_context.stepsAfter(*failure, [this] { m_release.refresh(); }));
    } else {
        m_states->showLoading(name.isEmpty() ? u"Looking for candidates"_s : u"Checking %1"_s.arg(name),
                              u"Reading the workflows at the tag, their runs, and those of earlier candidates."_s);
    }
}

std::vector<Destination> ReleasesScreen::destinations() const
{
    std::vector<Destination> found;
    for (Entry entry : m_release.entries()) {
        entry.detail = u"candidate"_s;
        if (!entry.isHeading)
            found.push_back({entry, [this, name = entry.key] { m_context.selection.showCandidate(name); }});
    }
    return found;
}

} // namespace signalbox
