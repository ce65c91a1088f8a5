#pragma once

#include "github/GitHubHosts.h"
#include "github/simulator/Simulator.h"
#include "model/project/Project.h"
#include "tests/support/Plans.h"

#include <QTemporaryDir>

#include <atomic>

namespace signalbox::test {

/// A simulated repository with the real client before it, and a clock that the test can move on.
class Served {
public:
    static inline const QString workflow = u".github/workflows/ci.yml"_s;

    /// With ci.yml, whose jobs are "build" and then "test".
    static SimRepository repository()
    {
        SimRepository repository;
        repository.commit(u"Add CI"_s, {{workflow, withJobs("build: {<job>}\ntest: {needs: build, <job>}")}});
        return repository;
    }

    static SimRun failingRun()
    {
        return {.jobs = {{.name = u"build"_s},
                         {.name = u"test"_s, .conclusion = u"failure"_s, .needs = {0}, .failure = "FAILED"}}};
    }

    explicit Served(SimRepository served)
        : m_name(served.name)
        , simulator(std::move(served), clock)
    {
    }

    /// As in a new start of the program, with what the earlier ones stored.
    Services services(const QString& token = Simulator::token, bool offline = false) const
    {
        const auto store = std::make_shared<Store>(home.filePath(u"data"_s), home.filePath(u"cache"_s));
        return {store, makeGitHubHosts({simulator.apiUrl(), token, false, offline, clock}, store), clock, offline};
    }

    ProjectPtr open(const Services& with, const QString& root = {}) const
    {
        const RepositoryName name{with.hosts->known().first(), m_name};
        return std::make_shared<Project>(Target{.root = root, .workflowFolder = workflowsFolder, .repository = name},
                                         with);
    }

    ProjectPtr open() const { return open(services()); }
    void advance(Duration by) const { *m_ahead += by.count(); }
    int requests(const QString& text = {}) const { return int(simulator.requests(text).size()); }

private:
    const QString m_name;
    const std::shared_ptr<std::atomic<qint64>> m_ahead = std::make_shared<std::atomic<qint64>>(0);

public:
    const QTemporaryDir home;
    const Clock clock = [ahead = m_ahead] { return systemTime() + Duration(ahead->load()); };
    Simulator simulator;
};

/// Why the work failed; Cancelled if it did not.
template <typename Work>
Failure failureOf(Work work)
{
    const auto outcome = attempt(work);
    return outcome ? Failure(Failure::Kind::Cancelled, u"It did not fail."_s) : outcome.failure();
}

} // namespace signalbox::test
