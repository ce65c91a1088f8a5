#pragma once

#include "app/startup/OpenProject.h"
#include "github/GitHubHosts.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/project/release/ReleaseLoader.h"
#include "model/project/release/ReleaseSettings.h"
#include "model/release/ReleaseWords.h"
#include "tests/support/Plans.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <atomic>

namespace signalbox {

using namespace std::chrono_literals;

/// For tests that tell a candidate's story, from the simulator through the real client to the verdict.
class ReleaseStory : public QObject {
protected:
    static inline const QString wheels = u".github/workflows/wheels.yml"_s;
    static inline const QString images = u".github/workflows/images.yml"_s;
    static inline const QString rc1 = u"v1.0.0-rc1"_s;
    static inline const QString rc2 = u"v1.0.0-rc2"_s;
    static inline const QString rc3 = u"v1.0.0-rc3"_s;
    static inline const QByteArray onTags = "{push: {tags: ['v*']}, workflow_dispatch: {}}";
    static inline const QByteArray pipeline =
        "build: {strategy: {matrix: {cuda: [118, 124]}}, runs-on: x, steps: [run: make]}\n"
        "test: {needs: build, runs-on: x, steps: [run: make check]}\n"
        "upload: {needs: test, runs-on: x, steps: [run: twine]}\n";

    std::atomic<Time> m_now;
    SimRepository m_repository;
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<Simulator> m_simulator;
    std::shared_ptr<Store> m_store;

    static QByteArray file(const QByteArray& jobs = pipeline, const QByteArray& on = onTags)
    {
        return test::withJobs(jobs, on);
    }

    void tag(const QString& name, const SimFiles& changes = {}, const QString& message = u"Prepare"_s)
    {
        m_now = m_now.load() + 24h;
        m_repository.commit(message, changes, {}, m_now);
        m_repository.tag(name, {}, SimTag::Kind::Annotated);
    }

    /// Runs a workflow for a tag an hour ago.
    SimRun& run(const QString& name, const QString& path = wheels, const std::function<void(PlannedRun&)>& alter = {})
    {
        PlannedRun planned = planRun(m_repository, path, {.name = u"push"_s, .ref = u"refs/tags/"_s + name});
        planned.run.createdAt = m_now.load() - 1h;
        if (alter)
            alter(planned);
        return m_repository.addRun(planned.run);
    }

    static std::function<void(PlannedRun&)> ending(const QString& job, const QString& conclusion)
    {
        return [=](PlannedRun& planned) { planned.job(job).conclusion = conclusion; };
    }

    ProjectPtr project(bool offline = false)
    {
        const Clock clock = [this] { return m_now.load(); };
        if (!m_simulator)
            m_simulator = std::make_unique<Simulator>(m_repository, clock);
        m_simulator->change([this](SimRepository& served) { served = m_repository; });
        const HostOptions host{m_simulator->apiUrl(), Simulator::token, false, offline, clock};
        return openRepository(m_repository.name, Services{m_store, makeGitHubHosts(host, m_store), clock, offline});
    }

    ReleaseBoard board(const QString& name = {}, const std::optional<Patience>& patience = {})
    {
        ReleaseLoader loader(project());
        return loader.explain(loader.board(name, {}, patience), {});
    }

    QString verdict(const QString& name = {}) { return releaseVerdictName(board(name).verdict); }
    void decide(const ReleaseSetting& setting) { saveReleaseSetting(project()->store({}), setting); }

    template <typename Findings>
    static QString said(const Findings& findings)
    {
        QStringList lines;
        for (const Finding& finding : findings)
            lines << labelled(finding, finding.detail);
        return lines.join(u'\n');
    }

    /// Starts again, with rc1 tagged and nothing run.
    void begin()
    {
        m_simulator.reset();
        m_store.reset();
        m_now = *parseTime(u"2027-01-02T12:00:00Z");
        m_repository = {};
        m_folder = std::make_unique<QTemporaryDir>();
        m_store = std::make_shared<Store>(m_folder->filePath(u"data"_s), m_folder->filePath(u"cache"_s));
        tag(rc1, {{wheels, file()}});
    }
};

} // namespace signalbox
