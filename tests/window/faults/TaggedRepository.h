#pragma once

#include "github/simulator/PlannedRun.h"
#include "tests/github/client/Served.h"

namespace signalbox::test {

/// Tags a candidate and plays its run of three jobs, of which "test (2)" ends as given.
inline SimRun& addCandidate(SimRepository& repository, const QString& tag, const QString& conclusion, Duration ago)
{
    const QByteArray file = withJobs("build: {<job>}\ntest: {<job>, needs: build, strategy: {matrix: {n: [1, 2]}}}");
    repository.tag(tag, repository.commit(tag, {{Served::workflow, file}}));
    PlannedRun planned = planRun(repository, Served::workflow, {.name = u"push"_s, .ref = u"refs/tags/"_s + tag});
    planned.job(u"test (2)").conclusion = conclusion;
    planned.job(u"build").artifacts = {{u"wheel"_s, 5}};
    planned.run.createdAt = systemTime() - ago;
    return repository.addRun(planned.run);
}

/// With something to show on every screen.
inline SimRepository taggedRepository(const QString& conclusion = u"failure"_s,
                                      const QString& name = SimRepository().name)
{
    SimRepository repository{.name = name};
    addCandidate(repository, u"v1.0.0-rc1"_s, conclusion, std::chrono::hours(2));
    return repository;
}

} // namespace signalbox::test
