#pragma once

#include "github/simulator/Origin.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QUrlQuery>

namespace signalbox {

/// An endpoint's "no", which becomes a JSON error.
struct SimRefusal {
    int status = 404;
    QString message = u"Not Found"_s;
};

/// One request to an endpoint of a repository.
struct SimCall {
    SimRepository& repository;
    /// All that are served, for called workflows.
    const std::deque<SimRepository>& world;
    const SimRequest& request;
    const SimFaults& faults;
    Time now;
    QString apiUrl;
    QString storageUrl;
    /// What follows /repos/OWNER/REPO, decoded.
    QString path;
    QUrlQuery query;
    /// What the endpoint's pattern captured.
    QStringList captures;

    QString parameter(const QString& name) const { return query.queryItemValue(name, QUrl::FullyDecoded); }
    QString webUrl(const QString& below = {}) const { return apiUrl + u'/' + repository.name + below; }
    QString restUrl(const QString& below = {}) const { return apiUrl + u"/repos/"_s + repository.name + below; }

    /// The value as a body, with the faults that touch fields.
    SimReply reply(const QJsonValue& value, int status = 200) const;
    /// The requested page of `count` items, with its Link header. With a key it is wrapped beside `total_count`.
    /// Only the first `reachable` items can be paged to.
    SimReply page(qsizetype count, const std::function<QJsonValue(qsizetype)>& item, const QString& key = {},
                  qsizetype reachable = std::numeric_limits<qsizetype>::max()) const;
    SimReply page(const QJsonArray& items, const QString& key = {}) const;
};

struct SimEndpoint {
    QString method;
    /// Matches the whole of SimCall::path.
    QString pattern;
    SimReply (*answer)(const SimCall&);
};

/// Workflows, runs, jobs and what hangs on them.
std::vector<SimEndpoint> actionsEndpoints();
/// The repository, its files, refs and commits.
std::vector<SimEndpoint> gitEndpoints();

/// Finds the endpoint and calls it. Throws a SimRefusal.
SimReply answerCall(SimCall call);
SimReply jsonReply(const QJsonValue& value, int status = 200);

/// A job that exists at `now`, with its run. Throws a SimRefusal.
std::pair<SimRun*, const SimRow*> findSimJob(SimRepository& repository, JobId id, Time now);

} // namespace signalbox
