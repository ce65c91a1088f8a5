#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"
#include "model/workflow/Readers.h"

#include <QHash>
#include <QSet>

namespace signalbox::reading {
namespace {

struct Visit {
    int job;
    std::size_t nextNeed = 0;
};

void reportCycle(const Workflow& workflow, const std::vector<Visit>& path, int repeated, const ProblemList& problems)
{
    constexpr qsizetype mostShown = 12;
    QStringList ids;
    for (auto visit = std::ranges::find(path, repeated, &Visit::job); visit != path.end() && ids.size() <= mostShown;
         ++visit)
        ids << (ids.size() < mostShown ? workflow.jobs[visit->job].id : u"…"_s);
    ids << ids.first();
    problems.error(workflow.jobs[repeated].body->find(u"needs")->range, "cycle",
                   u"These jobs wait for each other: %1."_s.arg(ids.join(u" → "_s)));
}

/// Depth first, with a stack of its own because a chain of jobs can be thousands long. An edge that closes a cycle is
/// dropped.
void orderJobs(Workflow& workflow, const ProblemList& problems)
{
    enum class State { New, Open, Done };
    std::vector<State> states(workflow.jobs.size(), State::New);
    for (int start = 0; start < std::ssize(workflow.jobs); ++start) {
        std::vector<Visit> path;
        if (states[start] == State::New)
            path.push_back({start});
        while (!path.empty()) {
            Visit& visit = path.back();
            states[visit.job] = State::Open;
            std::vector<int>& needed = workflow.jobs[visit.job].neededJobs;
            if (visit.nextNeed == needed.size()) {
                states[visit.job] = State::Done;
                workflow.jobOrder.push_back(visit.job);
                path.pop_back();
            } else if (const int next = needed[visit.nextNeed]; states[next] == State::Open) {
                reportCycle(workflow, path, next, problems);
                needed.erase(needed.begin() + static_cast<std::ptrdiff_t>(visit.nextNeed));
            } else {
                ++visit.nextNeed;
                if (states[next] == State::New)
                    path.push_back({next});
            }
        }
    }
}

} // namespace

void resolveNeeds(Workflow& workflow, const ProblemList& problems)
{
    QHash<QString, int> positions;
    for (const JobDefinition& job : workflow.jobs)
        positions.insert(job.id.toCaseFolded(), static_cast<int>(positions.size()));
    for (JobDefinition& job : workflow.jobs) {
        QSet<int> taken;
        for (const YamlNode* need : scalarsOf(job.body->find(u"needs"))) {
            const auto found = positions.constFind(need->text.toCaseFolded());
            if (found == positions.constEnd()) {
                problems.error(need->range, "needs",
                               u"\"%1\" needs \"%2\", but there is no such job."_s.arg(job.id, need->text));
            } else if (!taken.contains(*found)) {
                taken.insert(*found);
                job.neededJobs.push_back(*found);
            }
        }
    }
    orderJobs(workflow, problems);
}

} // namespace signalbox::reading
