#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"
#include "model/base/Task.h"
#include "model/project/release/ReleaseLoader.h"
#include "model/project/release/ReleaseSettings.h"
#include "model/release/ReleaseWords.h"

#include <algorithm>

namespace signalbox {
namespace {

template <typename Id>
Json idOrNull(const std::optional<Id>& id)
{
    return id ? Json(raw(*id)) : Json();
}

Json findingJson(const Finding& finding)
{
    return {{"path", orNull(finding.path)},    {"name", orNull(finding.name)},
            {"job_id", idOrNull(finding.job)}, {"detail", orNull(finding.detail)},
            {"advisory", finding.isAdvisory},  {"waived", finding.waiver ? Json(*finding.waiver) : Json()}};
}

Json findingsJson(const std::vector<Finding>& findings)
{
    Json list = Json::array();
    std::ranges::transform(findings, std::back_inserter(list), findingJson);
    return list;
}

Json blockerJson(const Blocker& blocker)
{
    Json json = findingJson(blocker);
    json["name"] = blocker.name.isEmpty() ? blocker.workflow : blocker.name;
    json["since"] = blocker.since.name;
    json["holds_back"] = blocker.holdsBack;
    json["runner_name"] = orNull(blocker.runnerName);
    json["suspect_runner"] = blocker.isOnSuspectRunner;
    json["cause"] = blocker.cause ? Json{{"line", blocker.cause->line},
                                         {"text", blocker.cause->text},
                                         {"class", causeClassName(blocker.cause->causeClass)}}
                                  : Json();
    return json;
}

Json boardJson(const ReleaseBoard& board)
{
    Json workflows = Json::array();
    for (const BoardWorkflow& workflow : board.workflows) {
        const WorkflowOutcome& outcome = workflow.outcome();
        workflows.push_back(
            {{"path", workflow.path},
             {"run_id", idOrNull(outcome.run)},
             {"state", outcome.state == WorkflowOutcome::State::Unknown ? Json() : Json(outcomeName(outcome.state))},
             {"advisory", workflow.isAdvisory},
             {"presumed", workflow.isPresumed}});
    }
    Json blockers = Json::array();
    std::ranges::transform(board.blockers, std::back_inserter(blockers), blockerJson);
    return {{"tag", board.candidate.name},
            {"sha", board.candidate.sha},
            {"previous", board.previous ? Json(board.previous->name) : Json()},
            {"verdict", releaseVerdictName(board.verdict)},
            {"from_store", board.isFromStore},
            {"workflows", workflows},
            {"blockers", blockers},
            {"fixed", findingsJson(board.fixed)},
            {"missing", findingsJson(board.missing)},
            {"not_known", findingsJson(board.doubts)},
            {"passed_on_rerun", findingsJson(board.passedOnRerun)},
            {"approvals", findingsJson(board.approvals)},
            {"other_runs", findingsJson(board.offers)},
            {"notes", findingsJson(board.notes)}};
}

void printBoard(const ReleaseBoard& board)
{
    const QString indent = u"  "_s;
    printLine(board.candidate.name + u": "_s + verdictSummary(board));
    printLine(boardFacts(board));
    if (!board.workflows.empty()) {
        printLine();
        printTable(workflowsTable(board));
    }
    if (!board.blockers.empty())
        printLine(u"\nBlockers"_s);
    for (const std::vector<Blocker>& group : board.blockersByCause()) {
        for (const Blocker& blocker : group)
            printLine(indent + labelled(blocker, blockerFacts(blocker, board)));
        if (const std::optional<Cause>& cause = group.front().cause)
            printLine(indent + indent + cause->text + (cause->presumed ? u" (presumed)"_s : QString()));
    }
    for (const BoardSection& section : boardSections(board)) {
        if (!(board.*section.findings).empty())
            printLine(u'\n' + section.title);
        for (const Finding& finding : board.*section.findings)
            printLine(indent + labelled(finding, findingFacts(finding)));
    }
    if (!board.offers.empty())
        printLine(u"\nTo make one of the other runs count: --count "_s + board.offers.front().path.section(u'/', -1));
}

class ReleaseCommand : public Command {
public:
    const char* summary() const override { return "Say whether a release candidate can ship"; }
    QStringList extraFormats() const override { return {u"markdown"_s}; }

    void declare(Arguments& arguments) override
    {
        arguments.text("OWNER/REPO", m_repository, "The repository");
        arguments.text("TAG", m_tag, "A tag or a branch; by default the newest candidate");
        arguments.flag("--watch", m_watch, "Wait until nothing is running; an expected run has five minutes to appear");
        arguments.number("--interval", m_interval, "Seconds between polls (default: 15)", mostSecondsBetweenPolls);
        arguments.texts("--count", m_counted, "From now on, count this workflow's run on a candidate's commit");
        arguments.footer("The exit status is 0 only for a candidate that is ready.");
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const ProjectPtr project = openRepository(m_repository, makeServices(options));
        // The demo stands in for the repository, so a lone argument is the tag.
        if (options.demo && m_tag.isEmpty() && m_repository != project->fullName())
            m_tag = m_repository;

        for (const QString& workflow : std::as_const(m_counted))
            saveReleaseSetting(project->store({}),
                               {ReleaseSetting::Kind::Chosen, project->files().find(workflow, {})->key.path});
        ReleaseLoader loader(project);
        const ReleaseBoard board =
            loader.explain(m_watch && !options.offline ? watch(loader, *project) : loader.board(m_tag, {}), {});
        if (options.wantsJson())
            printJson(boardJson(board));
        else if (options.format == u"markdown")
            printLine(releaseMarkdown(board, [&](const QString& url) { return project->isOwnLink(url); }).trimmed());
        else
            printBoard(board);
        if (board.verdict == ReleaseVerdict::Unknown && board.fetchFailure)
            return ExitStatus::GitHubFailed;
        return board.verdict == ReleaseVerdict::Ready ? ExitStatus::Fine : ExitStatus::BadNews;
    }

private:
    ReleaseBoard watch(ReleaseLoader& loader, const Project& project) const
    {
        constexpr int mostFailuresInARow = 8;
        const Time since = project.now();
        ReleaseBoard board = loader.board(m_tag, {}, Patience{since, since});
        QString said;
        for (int failures = 0;
             isUnderWay(board, since, project.now()) || (board.fetchFailure && failures < mostFailuresInARow);) {
            const QString news =
                u"%1: %2, %3 of %4 jobs passed"_s.arg(board.candidate.name, verdictSummary(board),
                                                      formatCount(board.jobs.passed), formatCount(board.jobs.total));
            if (std::exchange(said, news) != news)
                printMessage(news);
            sleepFor(std::chrono::seconds(m_interval.value_or(15)), {});
            Result<ReleaseBoard> next = attempt([&] {
                return loader.board(board.candidate.name, {}, Patience{project.now(), since});
            });
            failures = next && !next->fetchFailure ? 0 : failures + 1;
            if (next)
                board = std::move(*next);
            if (failures >= mostFailuresInARow && (!next || board.runningCount() > 0))
                throw Failure(next ? *board.fetchFailure : next.failure());
        }
        if (board.runningCount() > 0)
            printMessage(u"A run has stopped moving without ending. Cancel it, approve it or run it again."_s);
        return board;
    }

    QString m_repository;
    QString m_tag;
    bool m_watch = false;
    std::optional<qint64> m_interval;
    QStringList m_counted;
};

const CommandEntry<ReleaseCommand> releaseEntry("release");

} // namespace
} // namespace signalbox
