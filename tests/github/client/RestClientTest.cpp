#include "github/auth/Credentials.h"
#include "model/base/Files.h"
#include "tests/github/client/Served.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QScopeGuard>

#include <thread>

namespace signalbox {

using namespace std::chrono_literals;
using test::failureOf;
using test::Served;

class RestClientTest : public QObject {
    Q_OBJECT

    using enum Failure::Kind;
    std::unique_ptr<Served> m_served;
    ProjectPtr m_project;
    RunId m_run{};
    RunId m_wideRun{};
    JobId m_failed{};

    Remote& remote() { return m_project->remote(); }
    Simulator& simulator() { return m_served->simulator; }

private Q_SLOTS:
    void init()
    {
        SimRepository repository = Served::repository();
        repository.formerNames << u"acme/old"_s;
        m_run = repository.addRun(Served::failingRun()).id;
        m_failed = repository.findRun(m_run)->jobId(u"test");
        m_wideRun = repository.addRun({.jobs = std::vector<SimJob>(130, {.name = u"shard"_s})}).id;
        m_served = std::make_unique<Served>(repository);
        m_project = m_served->open();
    }

    void askingAgainIsFreeAndWorksOffline()
    {
        const RunWithJobs first = m_project->runs().load(m_wideRun, {}, {});
        QCOMPARE(first.jobs.size(), 130U);
        const int used = simulator().quota().used;
        QVERIFY(m_served->open()->runs().load(m_wideRun, {}, {}) == first);
        QCOMPARE(simulator().quota().used, used);

        simulator().forgetRequests();
        const ProjectPtr offline = m_served->open(m_served->services(Simulator::token, true));
        QVERIFY(offline->runs().load(m_wideRun, {}, {}) == first);
        QCOMPARE(failureOf([&] { offline->runs().load(m_run, {}, {}); }).kind, Offline);
        QCOMPARE(failureOf([&] { offline->remote().cancel(m_run, {}); }).kind, Offline);
        QCOMPARE(m_served->requests(), 0);
    }

    void readsAreRetried()
    {
        simulator().setFaults({.serverErrors = 1, .cutReplies = 1, .droppedConnections = 1});
        QCOMPARE(remote().run(m_run, {}, {}).id, m_run);
    }

    void bigPagesGiveWayToSmallOnes()
    {
        simulator().setFaults({.mostJobsPerPage = 30});
        QCOMPARE(remote().jobs(m_wideRun, {}, {}).size(), 130U);
        simulator().forgetRequests();
        remote().jobs(m_wideRun, {}, {});
        QCOMPARE(m_served->requests(), 6);
    }

    void writesAreSentOnce()
    {
        simulator().setFaults({.serverErrors = 1});
        QVERIFY(failureOf([&] { remote().rerunFailedJobs(m_run, {}); }).message.contains(u"may have taken effect"));
        QCOMPARE(m_served->requests(u"rerun"_s), 1);
        QVERIFY(failureOf([&] {
                    remote().cancel(m_wideRun, {});
                }).message.startsWith(u"GitHub refused to cancel the run: "));
    }

    void aRefusedTokenIsSentOnce()
    {
        simulator().setFaults({.tokenRevoked = true});
        QCOMPARE(failureOf([&] { remote().repository({}); }).kind, Unauthorized);
        QCOMPARE(failureOf([&] { remote().tags({}); }).kind, Unauthorized);
        QCOMPARE(m_served->requests(), 1);
    }

    void signingInReplacesARefusedToken()
    {
        const Services services = m_served->services(u"wrong"_s);
        const ProjectPtr project = m_served->open(services);
        QCOMPARE(failureOf([&] { project->repository({}); }).kind, Unauthorized);
        QCOMPARE(failureOf([&] { services.hosts->signIn(project->host(), u"a\r\nb"_s, {}); }).kind, BadInput);
        QVERIFY(!services.hosts->signIn(project->host(), Simulator::token + u'\n', {}).isEmpty());
        QCOMPARE(services.hosts->tokenSource(project->host(), {}), TokenSource::Memory);
        QCOMPARE(project->repository({}).id, 4242);
    }

    void aTokenThatAppearsAfterARefusalIsFound()
    {
        simulator().change([](SimRepository& repository) { repository.isPrivate = true; });
        Token available;
        ApiHost host(
            QUrl(simulator().apiUrl()), [&](const auto&) { return available; }, systemTime);
        const HttpRequest request{QUrl(simulator().apiUrl() + u"/repos/acme/widgets"_s)};
        QCOMPARE(host.send(request, {}).status, 404);
        available = {Simulator::token.toUtf8(), TokenSource::GhProgram};
        QCOMPARE(host.send(request, {}).status, 200);
    }

    void backgroundWorkLeavesATenth()
    {
        simulator().setQuota({20, 17, m_served->clock() + 30min});
        const Access background{.mode = Access::Mode::Background};
        remote().repository(background);
        QCOMPARE(failureOf([&] { remote().tags(background); }).kind, RateLimited);
        remote().tags({});
        remote().workflows({});
        QVERIFY(failureOf([&] { remote().run(m_run, {}, {}); }).message.contains(u"is spent until"));
        QCOMPARE(m_served->requests(), 3);
        m_served->advance(31min);
        QCOMPARE(remote().run(m_run, {}, background).id, m_run);
    }

    void aSecondaryLimitIsHonoured()
    {
        simulator().setFaults({.secondaryLimits = 1, .retryAfter = std::nullopt});
        QCOMPARE(failureOf([&] { remote().repository({}); }).kind, RateLimited);
        m_served->advance(30s);
        QCOMPARE(failureOf([&] { remote().repository({}); }).kind, RateLimited);
        QCOMPARE(m_served->requests(), 1);
        m_served->advance(40s);
        QCOMPARE(remote().repository({}).id, 4242);
    }

    void refusalsSayWhatToDo()
    {
        const Job failed = m_project->runs().job(m_failed, {});
        simulator().setFaults({.logsExpired = true});
        QCOMPARE(failureOf([&] { m_project->runs().logFile(failed, {}); }).kind, Gone);
        simulator().setFaults({.needsSso = true});
        QVERIFY(failureOf([&] { remote().tags({}); }).message.contains(u"single sign-on"));
        simulator().goAway();
        QCOMPARE(failureOf([&] { remote().tags({}); }).kind, Unreachable);
        QVERIFY(remote().state().trouble);
        simulator().comeBack();
        simulator().setFaults({});
        remote().tags({});
        QVERIFY(!remote().state().trouble);
    }

    void aRenamedRepositoryKeepsItsHistory()
    {
        m_project->runs().load(m_run, {}, {});
        const ProjectPtr old = m_project->sibling(u"acme/old"_s);
        QCOMPARE(old->repository({}).fullName, u"acme/widgets"_s);
        QVERIFY(old->store({}).run(m_run));
        m_project->sibling(u"acme/old"_s)->remote().rerunAllJobs(m_run, {});
        QCOMPARE(old->runs().load(m_run, {}, {}).latestAttempt, 2);
    }

    void theTokenStaysWithItsHost()
    {
        simulator().setFaults({.linksToOtherOrigin = true});
        QCOMPARE(remote().jobs(m_wideRun, 1, {}).size(), 130U);
        const QString log = m_project->runs().logFile(m_project->runs().job(m_failed, {}), {});
        QVERIFY(readFile(log).contains("FAILED"));
        QCOMPARE(QFile::permissions(log) & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());

        std::vector<SimRequest> elsewhere = simulator().requests();
        std::erase_if(elsewhere, [](const SimRequest& request) { return !request.toStorage; });
        QCOMPARE(elsewhere.size(), 1U);
        QVERIFY(!elsewhere.front().headers.contains(u"authorization"_s));
        for (QDirIterator files(m_served->home.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QByteArray stored = readFile(files.next());
            QVERIFY(!stored.contains(Simulator::token.toUtf8()) && !stored.contains(elsewhere.front().target.toUtf8()));
        }
    }

    void oddPayloadsAreRead()
    {
        simulator().setFaults({.unknownStatuses = true,
                               .nullFields = {u"head_commit"_s, u"labels"_s, u"runner_name"_s, u"started_at"_s},
                               .missingFields = {u"steps"_s, u"run_attempt"_s, u"actor"_s}});
        QCOMPARE(m_project->runs().bind(m_project->runs().load(m_run, {}, {}), {})->rows.size(), 2U);
    }

    void stoppingInterruptsARequest()
    {
        simulator().setFaults({.latency = 1500ms});
        std::stop_source stop;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(50ms);
            stop.request_stop();
        });
        QCOMPARE(failureOf([&] { remote().tags({stop.get_token()}); }).message, u"Cancelled."_s);
    }

    void plainHttpIsForLoopbackOnly()
    {
        for (const char* url :
             {"http://127.0.0.1:1", "http://127.8.9.1", "http://[::1]:1", "https://ghe.example/api/v3"})
            QVERIFY2(isSafeAddress(QUrl(QLatin1StringView(url))), url);
        for (const char* url : {"http://ghe.example", "http://127.0.0.1.example", "http://localhost", "file:///x", "x"})
            QCOMPARE(failureOf([&] { makeGitHubHosts({QLatin1StringView(url)}, {}); }).kind, BadInput);
        QCOMPARE(apiUrlOf(u"acme.ghe.com"_s), u"https://api.acme.ghe.com"_s);
        QCOMPARE(apiUrlOf(u"git.example"_s), u"https://git.example/api/v3"_s);
    }

    void tokensAreFoundAsGhFindsThem()
    {
        const QString gh = m_served->home.filePath(u"gh"_s);
        test::writeFile(gh, "#!/bin/sh\necho \"of-$4\"\n");
        QFile::setPermissions(gh, QFile::ReadOwner | QFile::ExeOwner);
        test::writeFile(m_served->home.filePath(u"hosts.yml"_s), "git.example:\n  user: me\n");
        const auto restore = qScopeGuard([] {
            for (const char* name : {"GH_PATH", "GH_CONFIG_DIR", "GH_ENTERPRISE_TOKEN"})
                qunsetenv(name);
        });
        qputenv("GH_PATH", gh.toLocal8Bit());
        qputenv("GH_CONFIG_DIR", m_served->home.path().toLocal8Bit());
        QCOMPARE(findToken(u"git.example"_s, true, {}).secret, "of-git.example");

        qputenv("GH_ENTERPRISE_TOKEN", "enterprise");
        const auto hosts = makeGitHubHosts({.offline = true}, {});
        QCOMPARE(hosts->known().first(), u"git.example"_s);
        QCOMPARE(hosts->tokenSource(u"git.example"_s, {}), TokenSource::Environment);
        QCOMPARE(hosts->tokenSource(u"github.com"_s, {}), TokenSource::GhProgram);
        QCOMPARE(hosts->tokenSource(u"stranger.example"_s, {}), TokenSource::None);
    }
};

SIGNALBOX_TEST(RestClientTest)

} // namespace signalbox

#include "RestClientTest.moc"
