#include "model/project/release/ReleaseLoader.h"

#include "model/base/Parallel.h"
#include "model/base/Text.h"
#include "model/project/release/ReleaseSettings.h"
#include "model/release/RunReading.h"

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

namespace {

/// How far a blocker's series is followed into earlier releases.
constexpr int mostEarlierReleases = 5;
constexpr Duration factsServeFor = 5min;

/// Versions of different packages do not compare, so the commit that is latest decides between their newest tags.
/// Empty if there are too many to ask about.
QString newestOf(const ReleaseCandidates& tags, Remote& remote, const Access& access)
{
    constexpr std::size_t mostPackages = 20;
    ReleaseCandidates heads;
    std::ranges::unique_copy(tags, std::back_inserter(heads), {},
                             [](const ReleaseCandidate& tag) { return tag.version->package; });
    if (heads.size() > mostPackages)
        return {};
    std::pair<std::optional<Time>, QString> newest{std::nullopt, heads.empty() ? QString() : heads.front().name};
    for (const ReleaseCandidate& head : heads.size() > 1 ? heads : ReleaseCandidates()) {
        const std::optional<Time> committed = remote.commit(head.sha, access).committedAt;
        if (committed > newest.first)
            newest = {committed, head.name};
    }
    return newest.second;
}

std::optional<ReleaseCandidate> branchCandidate(const QString& name, Remote& remote, const Access& access)
{
    const Result<QString> head = attempt([&] { return remote.branchHead(name, access); });
    if (!head && head.failure().kind != Failure::Kind::NotFound)
        throw Failure(head.failure());
    return head ? std::optional(ReleaseCandidate{.name = name, .sha = *head, .isBranch = true}) : std::nullopt;
}

} // namespace

bool isUnderWay(const ReleaseBoard& board, Time seenAt, Time now)
{
    return board.runningCount() > 0 && std::ranges::any_of(board.workflows, [&](const BoardWorkflow& line) {
               if (line.outcome().state != WorkflowOutcome::State::Running)
                   return false;
               const WorkflowFacts& workflow = *board.facts->find(line.path);
               const WorkflowFacts* upstream = board.facts->find(workflow.chainedFrom);
               if (!workflow.run)
                   return !upstream || upstream->endedAt().has_value();
               RunWithJobs run{.run = *workflow.run};
               std::ranges::transform(jobRows(workflow), std::back_inserter(run.jobs), &BoundRow::job);
               return !workflow.jobs || activityOf(run, seenAt, now) != RunActivity::Over;
           });
}

ReleaseLoader::ReleaseLoader(ProjectPtr project)
    : m_project(std::move(project))
{
}

CandidateList ReleaseLoader::candidates(const Access& access)
{
    Remote& remote = m_project->remote();
    const QStringList branches = readReleaseChoices(m_project->store(access)).followedBranches;
    CandidateList list{.tags = remote.tags(access)};
    const ReleaseCandidates tags = candidatesAmong(list.tags);
    list.newest = newestOf(tags, remote, access);
    for (const QString& branch : branches) {
        if (const std::optional<ReleaseCandidate> head = branchCandidate(branch, remote, access))
            list.all.push_back(*head);
    }
    if (tags.empty() && !list.all.empty())
        list.newest = list.all.front().name;
    std::ranges::copy(tags, std::back_inserter(list.all));
    if (!m_project->allowed(access).isStored()) {
        const std::scoped_lock lock(m_mutex);
        m_list = {list, m_project->now()};
    }
    return list;
}

ReleaseCandidate ReleaseLoader::resolve(const CandidateList& list, const QString& name, const Access& access)
{
    const QString wanted = name.isEmpty() ? list.newest : name;
    if (wanted.isEmpty() && !list.all.empty())
        throw Failure(
            Failure::Kind::BadInput,
            u"%1 releases too many packages to tell which tag is the newest. Choose one."_s.arg(m_project->fullName()));
    if (wanted.isEmpty()) {
        throw Failure(Failure::Kind::BadInput,
                      u"%1 has no tag that is a version, such as v1.2.0-rc1. Name a tag or a branch."_s.arg(
                          m_project->fullName()));
    }
    if (const auto tag = std::ranges::find(list.tags, wanted, &Tag::name); tag != list.tags.end())
        return {.name = wanted, .sha = tag->sha, .version = parseVersion(wanted)};
    // A mistyped tag must not pass for a branch on a server that answers for any name.
    Remote& remote = m_project->remote();
    const bool isFollowed = std::ranges::count(list.all, wanted, &ReleaseCandidate::name) > 0;
    if (isFollowed || remote.branches(wanted, access).contains(wanted)) {
        if (const std::optional<ReleaseCandidate> head = branchCandidate(wanted, remote, access))
            return *head;
    }
    throw Failure(Failure::Kind::BadInput, u"%1 has no tag or branch named “%2”."_s.arg(m_project->fullName(), wanted));
}

CandidateFactsPtr ReleaseLoader::facts(const ReleaseCandidate& candidate, const QSet<QString>& chosen, FactDepth depth,
                                       const Access& access)
{
    std::unique_lock lock(m_mutex);
    // Earlier candidates seldom change. The one that is being judged is always asked about.
    const auto known = m_facts.constFind(candidate.name);
    if (depth != FactDepth::Everything && known != m_facts.constEnd()
        && m_project->now() - known->fetchedAt < factsServeFor && known->value.facts->candidate == candidate
        && known->value.chosen == chosen && known->value.depth >= depth)
        return known->value.facts;
    lock.unlock();

    auto gathered = std::make_shared<const CandidateFacts>(gatherFacts(*m_project, candidate, chosen, depth, access));
    if (gathered->gaps.empty() && !access.isStored()) {
        lock.lock();
        m_facts.removeIf([&](const auto& old) { return m_project->now() - old.value().fetchedAt >= factsServeFor; });
        m_facts.insert(candidate.name, {{gathered, chosen, depth}, m_project->now()});
    }
    return gathered;
}

ReleaseBoard ReleaseLoader::judge(const CandidateList& list, const QString& name, const Access& access,
                                  const std::optional<Patience>& patience)
{
    const ReleaseChoices choices = readReleaseChoices(m_project->store(access));
    const ReleaseCandidate candidate = resolve(list, name, access);
    const CandidateFactsPtr present = facts(candidate, choices.chosen, FactDepth::Everything, access);

    ReleaseCandidates compared;
    std::optional<ReleaseCandidate> next = previousCandidate(list.all, candidate);
    for (; next && (compared.empty() || isHeldTo(candidate, *next)); next = previousCandidate(list.all, *next))
        compared.push_back(*next);
    EarlierFacts earlier = mapInParallel(compared, [&](const ReleaseCandidate& other) {
        return facts(other, choices.chosen, other == compared.front() ? FactDepth::Artifacts : FactDepth::Runs, access);
    });
    ReleaseBoard board = judgeRelease(present, earlier, choices, patience);
    for (int step = 0; next && step < mostEarlierReleases; ++step) {
        if (std::ranges::count(board.blockers, earlier.back()->candidate, &Blocker::since) == 0)
            break;
        earlier.push_back(facts(*next, choices.chosen, FactDepth::Runs, access));
        next = previousCandidate(list.all, *next);
        board = judgeRelease(present, earlier, choices, patience);
    }
    board.isFromStore = m_project->allowed(access).isStored();
    applyExplanations(board);
    return board;
}

ReleaseBoard ReleaseLoader::board(const QString& name, const Access& access, const std::optional<Patience>& patience)
{
    std::unique_lock lock(m_mutex);
    const std::optional<Recent<CandidateList>> recent = m_list;
    lock.unlock();
    // Tags can fill dozens of pages, too many for every poll. But "ready" is never said of a tag that has moved.
    if (recent && m_project->now() - recent->fetchedAt < 1min) {
        Result<ReleaseBoard> quick = attempt([&] { return judge(recent->value, name, access, patience); });
        if (quick && quick->verdict != ReleaseVerdict::Ready)
            return std::move(*quick);
    }
    return judge(candidates(access), name, access, patience);
}

} // namespace signalbox
