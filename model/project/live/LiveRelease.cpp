#include "model/project/live/LiveRelease.h"

#include "model/base/Text.h"
#include "model/release/ReleaseWords.h"

#include <algorithm>

namespace signalbox {

namespace {

/// How many of the newest candidates are judged unasked, for the list.
constexpr std::size_t mostSummarised = 6;

} // namespace

Status statusOf(ReleaseVerdict verdict)
{
    constexpr std::array marks{Status::Failed, Status::Running, Status::Pending, Status::Neutral, Status::Passed};
    return marks.at(static_cast<std::size_t>(verdict));
}

LiveRelease::LiveRelease(LiveProject& live, QObject* parent)
    : QObject(parent)
    , m_live(live)
    , m_loader(std::make_shared<ReleaseLoader>(live.project()))
{
    connect(&live, &LiveProject::workflowsChanged, this, &LiveRelease::lookAhead);
    connect(&live, &LiveProject::connectionChanged, this, &LiveRelease::lookAhead);
    // A sync may have found a suspect runner.
    connect(&live, &LiveProject::syncChanged, this, [this] {
        if (m_board && m_live.syncProgress() && m_live.syncProgress()->phase == SyncProgress::Phase::Done) {
            m_explaining.cancel();
            explain();
        }
    });
}

void LiveRelease::show(const QString& name)
{
    if (m_name == name)
        return;
    if (!m_name)
        pollCandidates();
    m_name = name;
    if (!m_board || m_board->candidate.name != name) {
        m_explaining.cancel();
        m_board.reset();
        m_failure.reset();
        m_announced.reset();
        Q_EMIT boardChanged();
    }
    pollBoard();
}

void LiveRelease::refresh()
{
    m_candidatesPoller.refresh();
    m_boardPoller.refresh();
}

void LiveRelease::apply(const ReleaseSetting& setting)
{
    m_choices.write([setting](const RepositoryStore& store) { saveReleaseSetting(store, setting); },
                    [this](const Result<std::monostate>& result) {
                        if (!result)
                            Q_EMIT settingFailed(result.failure());
                        m_announced.reset();
                        m_summarising.cancel();
                        m_summaries.clear();
                        refresh();
                    });
}

void LiveRelease::lookAhead()
{
    if (m_name || !m_live.project()->hasRepository() || m_live.isLoadingWorkflows())
        return;
    QStringList running;
    for (const WorkflowEntry& workflow : m_live.workflows()) {
        if (const std::optional<Run>& run = workflow.latestRun; run && !run->isCompleted() && parseVersion(run->branch))
            running << run->branch;
    }
    // Thousands of tags would spend the whole quota of someone without a token.
    const bool mayAsk = m_live.connection().hasToken == true;
    if (const std::pair present(mayAsk, running); std::exchange(m_lookedAhead, present) == present)
        return;
    m_lookingAhead.start(
        [loader = m_loader, project = m_live.project(), mayAsk](const TaskContext& task) {
            return loader->candidates(
                project->allowed({task.stop, mayAsk ? Access::Mode::Background : Access::Mode::Stored}));
        },
        [this, mayAsk, running](Result<CandidateList> result) {
            if (!result || m_name)
                return;
            m_candidates = std::move(*result);
            Q_EMIT candidatesChanged();
            if (mayAsk && running.contains(m_candidates->newest))
                show({});
        });
}

void LiveRelease::pollCandidates()
{
    m_candidatesPoller.start([loader = m_loader](Project&, const Access& access) { return loader->candidates(access); },
                             [this](Result<CandidateList> result) {
                                 if (result) {
                                     m_candidates = std::move(*result);
                                     Q_EMIT candidatesChanged();
                                     summariseOthers();
                                 }
                                 return Poller::Next::Later;
                             });
}

void LiveRelease::pollBoard()
{
    m_boardPoller.start(
        [loader = m_loader, name = *m_name](Project& project, const Access& access) {
            ReleaseBoard board = loader->board(name, access, Patience{project.now()});
            if (access.isStored() && !project.services().offline && board.fetchFailure)
                throw Failure(*board.fetchFailure);
            return board;
        },
        [this](Result<ReleaseBoard> result) { return receive(std::move(result)); });
}

Poller::Next LiveRelease::receive(Result<ReleaseBoard> result)
{
    if (result && result->isFromStore && m_board && !m_board->isFromStore)
        return Poller::Next::Later;
    m_failure = result ? std::nullopt : std::optional(result.failure());
    if (result)
        m_board = std::move(*result);
    else if (m_board && m_board->verdict == ReleaseVerdict::Ready)
        m_board->verdict = ReleaseVerdict::Unknown;
    if (m_board)
        summarise(*m_board);
    Q_EMIT boardChanged();
    if (!result)
        return Poller::Next::Later;
    if (!m_board->isFromStore && !m_board->fetchFailure) {
        const std::optional<ReleaseVerdict> before = std::exchange(m_announced, m_board->verdict);
        if (before && before != m_announced)
            Q_EMIT verdictChanged(*m_board);
    }
    explain();
    summariseOthers();
    return isUnderWay(*m_board, {}, m_live.project()->now()) ? Poller::Next::Soon : Poller::Next::Later;
}

void LiveRelease::explain()
{
    const Access::Mode mode = m_board->isFromStore ? Access::Mode::Stored : Access::Mode::Background;
    // A large log takes longer than a poll, so work on the same blockers goes on.
    std::vector<std::optional<JobId>> jobs;
    if (!m_board->isFromStore)
        std::ranges::transform(m_board->blockers, std::back_inserter(jobs), &Blocker::job);
    if (std::exchange(m_explained, jobs) == jobs && !jobs.empty() && m_explaining.isRunning())
        return;
    m_explaining.start(
        [loader = m_loader, board = *m_board, mode](const TaskContext& task) {
            return loader->explain(board, {task.stop, mode});
        },
        [this](const Result<ReleaseBoard>&) {
            m_loader->applyExplanations(*m_board);
            Q_EMIT boardChanged();
        });
}

void LiveRelease::summarise(const ReleaseBoard& board)
{
    const bool mayChange = board.isFromStore || board.runningCount() > 0;
    const Time holdsUntil = m_live.project()->now() + std::chrono::minutes(mayChange ? 1 : 10);
    m_summaries.insert(board.candidate.name,
                       {board.candidate.sha, board.verdict, verdictSummary(board), board.startedAt, holdsUntil});
    Q_EMIT candidatesChanged();
}

void LiveRelease::summariseOthers()
{
    const bool isOffline = m_live.project()->services().offline;
    // Without a token the quota hardly covers the board that was asked for.
    if (!m_candidates || !m_board || m_summarising.isRunning()
        || (!isOffline && (m_board->isFromStore || m_live.connection().hasToken == false)))
        return;
    QStringList names;
    for (const ReleaseCandidate& candidate :
         std::span(m_candidates->all).first(std::min(mostSummarised, m_candidates->all.size()))) {
        const auto known = m_summaries.constFind(candidate.name);
        const bool isSettled = known != m_summaries.constEnd() && known->sha == candidate.sha
            && m_live.project()->now() < known->holdsUntil;
        if (!isSettled && candidate.name != m_board->candidate.name)
            names << candidate.name;
    }
    m_summarising.start(
        [this, loader = m_loader, names](const TaskContext& task) {
            for (const QString& name : names)
                task.post(
                    [this, board = loader->board(name, {task.stop, Access::Mode::Background})] { summarise(board); });
        },
        [](const Result<std::monostate>&) {});
}

std::vector<Entry> LiveRelease::entries() const
{
    std::vector<Entry> entries;
    if (!m_candidates)
        return entries;
    QString group;
    for (const ReleaseCandidate& candidate : m_candidates->all) {
        const QString release = candidate.isBranch ? u"Branches"_s : candidate.version->release();
        if (std::exchange(group, release) != release)
            entries.push_back(Entry::heading(release));
        Entry entry{
            .key = candidate.name, .title = candidate.name, .subtitle = u"not checked"_s, .status = Status::None};
        if (const auto known = m_summaries.find(candidate.name);
            known != m_summaries.end() && known->sha == candidate.sha) {
            entry.status = statusOf(known->verdict);
            entry.subtitle = known->text;
            if (known->startedAt)
                entry.subtitle += u" · "_s + formatAgo(*known->startedAt, m_live.project()->now());
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

RunAction LiveRelease::rerunFailedAction(QStringList* items) const
{
    RunAction all{.whyNot = u"No job of this candidate has failed."_s};
    std::vector<std::pair<QString, RunAction>> possible;
    for (const BoardWorkflow& line : m_board ? m_board->workflows : std::vector<BoardWorkflow>()) {
        const BoundRunPtr& run = m_board->facts->find(line.path)->jobs;
        if (!run || std::ranges::count(m_board->blockers, line.path, &Blocker::path) == 0)
            continue;
        RunAction action = signalbox::rerunFailedAction(*run, run->run.attempt, m_live.actionContext());
        if (items)
            *items << line.title + (action.isPossible() ? u": "_s + action.label : u" is left out. "_s + action.whyNot);
        if (action.isPossible())
            possible.emplace_back(line.title, std::move(action));
        else
            all.whyNot = line.title + u": "_s + action.whyNot;
    }
    if (possible.empty())
        return all;
    return {.label = u"Re-run in "_s + counted(std::ssize(possible), u"workflow"_s),
            .question = u"The failed jobs of %1 will run again, with the jobs that need them, uploads included."_s.arg(
                m_board->candidate.name),
            .send = [possible](Remote& remote, const Access& access) {
                QStringList answers;
                std::optional<Failure::Kind> refusal;
                for (const auto& entry : possible) {
                    const Result<QString> answer = attempt([&] { return entry.second.send(remote, access); });
                    answers << entry.first + u": "_s + (answer ? *answer : answer.failure().message);
                    refusal = answer ? refusal : answer.failure().kind;
                }
                return refusal ? throw Failure(*refusal, answers.join(u' ')) : answers.join(u' ');
            }};
}

} // namespace signalbox
