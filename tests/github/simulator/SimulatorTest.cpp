#include "github/simulator/Simulator.h"

#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <curl/curl.h>

#include <atomic>

namespace signalbox {

using namespace std::chrono_literals;

/// Asks with a bare HTTP client, so that the simulator is held to the API's documents and not to our own client.
class SimulatorTest : public QObject {
    Q_OBJECT

    const Time m_start = *parseTime(u"2027-01-02T12:00:00Z");
    std::atomic<Time> m_now;
    std::unique_ptr<Simulator> m_simulator;
    QString m_run;

    const QByteArray m_signedIn = "Authorization: Bearer " + Simulator::token.toUtf8();

    /// Its status is 0 if it did not arrive whole.
    struct Answer {
        long status = 0;
        QByteArray head;
        QByteArray body;

        QByteArray header(const QByteArray& name) const
        {
            const qsizetype begin = head.indexOf(name + ": ") + name.size() + 2;
            return head.mid(begin, head.indexOf('\r', begin) - begin);
        }
    };

    static Answer fetch(const QString& url, const QByteArrayList& headers = {}, const char* body = nullptr)
    {
        Answer answer;
        const curl_write_callback append = [](char* bytes, std::size_t, std::size_t count, void* target) {
            static_cast<QByteArray*>(target)->append(bytes, static_cast<qsizetype>(count));
            return count;
        };
        curl_slist* list = curl_slist_append(nullptr, "User-Agent: test");
        for (const QByteArray& header : headers)
            curl_slist_append(list, header.constData());
        CURL* curl = curl_easy_init();
        curl_easy_setopt(curl, CURLOPT_URL, qUtf8Printable(url));
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer.body);
        curl_easy_setopt(curl, CURLOPT_HEADERDATA, &answer.head);
        if (body)
            curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
        if (curl_easy_perform(curl) == CURLE_OK)
            curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
        curl_easy_cleanup(curl);
        curl_slist_free_all(list);
        return answer;
    }

    QString url(const QString& path) const { return m_simulator->apiUrl() + u"/repos/acme/widgets"_s + path; }
    Answer get(const QString& path) const { return fetch(url(path), {m_signedIn}); }
    long post(const QString& path, const char* body = "{}") const
    {
        return fetch(url(path), {m_signedIn, "Content-Type: application/json"}, body).status;
    }
    QJsonDocument json(const QString& path) const { return QJsonDocument::fromJson(get(path).body); }

    QStringList jobs() const
    {
        QStringList lines;
        for (const auto& entry : json(m_run + u"/jobs"_s)[u"jobs"].toArray()) {
            const QJsonObject job = entry.toObject();
            lines << job[u"name"].toString() + u' ' + job[u"conclusion"].toString(job[u"status"].toString());
        }
        return lines;
    }

private Q_SLOTS:
    void init()
    {
        m_now = m_start + 1h;
        SimRepository repository;
        repository.commit(
            u"Add CI"_s,
            {{u".github/workflows/ci.yml"_s,
              "on:\n  workflow_dispatch:\n    inputs:\n      level: {type: choice, options: [low, high]}\n"
              "jobs:\n  build:\n    name: build ${{ inputs.level }}\n    runs-on: x\n"
              "    steps: [{run: make}]\n"}});
        repository.tag(u"v1.0"_s, {}, SimTag::Kind::Annotated);
        repository.commit(u"Fix it"_s);
        const SimRun& run = repository.addRun(
            {.createdAt = m_start,
             .jobs = {{.name = u"build"_s},
                      {.name = u"test"_s, .conclusion = u"failure"_s, .needs = {0}, .failure = "FAILED test_x"},
                      {.name = u"upload"_s, .needs = {1}}}});
        m_run = u"/actions/runs/%1"_s.arg(raw(run.id));
        m_simulator = std::make_unique<Simulator>(repository, [this] { return m_now.load(); });
    }

    void jobsProgressWithTheClock()
    {
        m_now = m_start;
        QCOMPARE(jobs(), QStringList{u"build queued"_s});
        m_now = m_start + 80s;
        QCOMPARE(jobs(), (QStringList{u"build success"_s, u"test in_progress"_s}));
        QCOMPARE(post(m_run + u"/rerun"_s), 403);
        m_now = m_start + 1h;
        QCOMPARE(jobs(), (QStringList{u"build success"_s, u"test failure"_s, u"upload skipped"_s}));
        QCOMPARE(json(m_run)[u"conclusion"].toString(), u"failure"_s);
    }

    void aPartialRerunListsCopies()
    {
        const QJsonValue original = json(m_run + u"/jobs"_s)[u"jobs"][0];
        QCOMPARE(post(m_run + u"/rerun-failed-jobs"_s), 201);
        m_now = m_start + 2h;
        QCOMPARE(jobs(), (QStringList{u"build success"_s, u"test success"_s, u"upload success"_s}));
        const QJsonValue copy = json(m_run + u"/jobs"_s)[u"jobs"][0];
        QVERIFY(copy[u"id"] != original[u"id"]);
        QCOMPARE(copy[u"started_at"], original[u"started_at"]);
        QCOMPARE(json(m_run + u"/jobs?filter=all"_s)[u"total_count"].toInt(), 6);
    }

    void cancellingEndsARun()
    {
        m_now = m_start + 30s;
        QCOMPARE(post(m_run + u"/cancel"_s), 202);
        QCOMPARE(json(m_run)[u"conclusion"].toString(), u"cancelled"_s);
        QCOMPARE(post(m_run + u"/cancel"_s), 409);
    }

    void dispatchingStartsTheJobsOfTheFile()
    {
        const QString dispatches = u"/actions/workflows/ci.yml/dispatches"_s;
        QCOMPARE(post(dispatches, R"({"ref": "main", "inputs": {"level": "odd"}})"), 422);
        QCOMPARE(post(dispatches, R"({"ref": "main", "inputs": {"colour": "red"}})"), 422);
        QCOMPARE(post(dispatches, R"({"ref": "v1.0", "inputs": {"level": "high"}})"), 204);
        m_run = u"/actions/runs/%1"_s.arg(json(u"/actions/runs?branch=v1.0"_s)[u"workflow_runs"][0][u"id"].toInteger());
        QCOMPARE(jobs(), QStringList{u"build high queued"_s});
    }

    void logsLieOnAnOriginThatRefusesTokens()
    {
        const qint64 job = json(m_run + u"/jobs"_s)[u"jobs"][1][u"id"].toInteger();
        const QString location = QString::fromUtf8(get(u"/actions/jobs/%1/logs"_s.arg(job)).header("Location"));
        QVERIFY(!location.startsWith(m_simulator->apiUrl() + u'/'));
        QCOMPARE(fetch(location, {m_signedIn}).status, 400);
        QVERIFY(fetch(location).body.contains("Z FAILED test_x\n"));
        m_now = m_start + 2h;
        QCOMPARE(fetch(location).status, 403);
    }

    void anUnchangedReplyCostsNoQuota()
    {
        const QByteArray tag = get(m_run).header("ETag");
        const auto again = fetch(url(m_run), {m_signedIn, "If-None-Match: " + tag});
        QCOMPARE(again.status, 304);
        QCOMPARE(again.header("x-ratelimit-remaining"), "4999");
        m_simulator->setQuota({.used = 5000, .resetsAt = m_start + 2h});
        QCOMPARE(get(m_run).status, 403);
        m_now = m_start + 2h;
        QCOMPARE(get(m_run).status, 200);
    }

    void filteredListsEndAtAThousand()
    {
        m_simulator->change([this](SimRepository& repository) {
            for (int run = 0; run < 1000; ++run)
                repository.addRun({.createdAt = m_start});
        });
        QCOMPARE(json(u"/actions/runs?per_page=100&page=11"_s)[u"workflow_runs"].toArray().size(), 1);
        QCOMPARE(json(u"/actions/runs?per_page=100&page=11&event=push"_s)[u"workflow_runs"].toArray().size(), 0);
        const QByteArray links = get(u"/actions/runs?per_page=1"_s).header("Link");
        QVERIFY(links.contains("/repositories/4242/actions/runs?per_page=1&page=2>; rel=\"next\""));
    }

    void linksKeepTheHostThatWasAsked()
    {
        const Answer run = fetch(url(m_run), {m_signedIn, "Host: api.github.localhost"});
        QVERIFY(QJsonDocument::fromJson(run.body)[u"jobs_url"].toString().startsWith(
            u"http://api.github.localhost/repos/"));
    }

    void servesTagsAndCommits()
    {
        const QJsonValue object = json(u"/git/matching-refs/tags/v"_s)[0][u"object"];
        QCOMPARE(object[u"type"].toString(), u"tag"_s);
        QCOMPARE(json(u"/git/tags/"_s + object[u"sha"].toString())[u"object"][u"sha"],
                 json(u"/tags"_s)[0][u"commit"][u"sha"]);
        QCOMPARE(json(u"/compare/v1.0...main"_s)[u"commits"][0][u"commit"][u"message"].toString(), u"Fix it"_s);
        QCOMPARE(json(u"/contents/.github/workflows?ref=v1.0"_s)[0][u"name"].toString(), u"ci.yml"_s);
    }

    void countedFaultsEnd()
    {
        m_simulator->setFaults({.serverErrors = 1, .cutReplies = 1, .droppedConnections = 1});
        QCOMPARE(get(m_run).status, 502);
        QCOMPARE(get(m_run).status, 0);
        QCOMPARE(get(m_run).status, 0);
        QCOMPARE(get(m_run).status, 200);
        QCOMPARE(m_simulator->requests(m_run).size(), 4U);
    }

    void comesBackOnTheSamePort()
    {
        m_simulator->goAway();
        QCOMPARE(get(m_run).status, 0);
        m_simulator->comeBack();
        QCOMPARE(get(m_run).status, 200);
    }
};

SIGNALBOX_TEST(SimulatorTest)

} // namespace signalbox

#include "SimulatorTest.moc"
