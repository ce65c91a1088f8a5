#include "github/simulator/Endpoints.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace signalbox {

namespace {

QJsonValue withFieldFaults(const QJsonValue& value, const SimFaults& faults)
{
    if (value.isArray()) {
        QJsonArray items;
        for (const auto& item : value.toArray())
            items.append(withFieldFaults(item, faults));
        return items;
    }
    if (!value.isObject())
        return value;
    const QJsonObject original = value.toObject();
    QJsonObject object;
    for (auto member = original.begin(); member != original.end(); ++member) {
        if (faults.nullFields.contains(member.key()))
            object.insert(member.key(), QJsonValue::Null);
        else if (!faults.missingFields.contains(member.key()))
            object.insert(member.key(), withFieldFaults(member.value(), faults));
    }
    if (faults.unknownStatuses && object.contains(u"conclusion")) {
        object.insert(u"status", u"hibernating"_s);
        object.insert(u"conclusion", u"undecided"_s);
    }
    return object;
}

QString linkTo(const SimCall& call, qsizetype page, const QString& relation)
{
    QUrlQuery query = call.query;
    query.removeAllQueryItems(u"page"_s);
    query.addQueryItem(u"page"_s, QString::number(page));
    QUrl url(call.faults.linksToOtherOrigin ? call.storageUrl : call.apiUrl);
    url.setPath(u"/repositories/"_s + QString::number(call.repository.id) + call.path);
    url.setQuery(query);
    return u"<%1>; rel=\"%2\""_s.arg(url.toString(QUrl::FullyEncoded), relation);
}

} // namespace

SimReply jsonReply(const QJsonValue& value, int status)
{
    const QJsonDocument document = value.isArray() ? QJsonDocument(value.toArray()) : QJsonDocument(value.toObject());
    return {.status = status, .body = document.toJson(QJsonDocument::Compact)};
}

SimReply SimCall::reply(const QJsonValue& value, int status) const
{
    const bool altersFields = faults.unknownStatuses || !faults.nullFields.isEmpty() || !faults.missingFields.isEmpty();
    return jsonReply(altersFields ? withFieldFaults(value, faults) : value, status);
}

SimReply SimCall::page(qsizetype count, const std::function<QJsonValue(qsizetype)>& item, const QString& key,
                       qsizetype reachable) const
{
    const int asked = parameter(u"per_page"_s).toInt();
    const qsizetype size = asked > 0 ? std::min(asked, 100) : 30;
    const qsizetype number = std::max(parameter(u"page"_s).toInt(), 1);
    const qsizetype end = std::min(count, reachable);
    QJsonArray items;
    for (qsizetype position = (number - 1) * size; position < std::min(number * size, end); ++position)
        items.append(item(position));
    if (key == u"jobs" && faults.mostJobsPerPage && items.size() > *faults.mostJobsPerPage)
        throw SimRefusal{502, u"Server Error"_s};

    SimReply result = key.isEmpty() ? reply(items) : reply(QJsonObject{{u"total_count"_s, count}, {key, items}});
    const qsizetype last = (end + size - 1) / size;
    QStringList links;
    if (number > 1)
        links << linkTo(*this, number - 1, u"prev"_s) << linkTo(*this, 1, u"first"_s);
    if (number < last)
        links << linkTo(*this, number + 1, u"next"_s) << linkTo(*this, last, u"last"_s);
    if (!links.isEmpty())
        result.headers.insert(u"Link"_s, links.join(u", "));
    return result;
}

SimReply SimCall::page(const QJsonArray& items, const QString& key) const
{
    return page(
        items.size(), [&](qsizetype position) { return items[position]; }, key);
}

SimReply answerCall(SimCall call)
{
    static const auto routes = [] {
        std::vector<std::pair<QRegularExpression, SimEndpoint>> all;
        for (const auto& endpoints : {actionsEndpoints(), gitEndpoints()}) {
            for (const SimEndpoint& endpoint : endpoints)
                all.emplace_back(QRegularExpression::anchoredPattern(endpoint.pattern), endpoint);
        }
        return all;
    }();
    for (const auto& [pattern, endpoint] : routes) {
        const QRegularExpressionMatch match = pattern.match(call.path);
        if (endpoint.method != call.request.method || !match.hasMatch())
            continue;
        for (int group = 1; group <= pattern.captureCount(); ++group)
            call.captures << match.captured(group);
        return endpoint.answer(call);
    }
    throw SimRefusal{};
}

std::pair<SimRun*, const SimRow*> findSimJob(SimRepository& repository, JobId id, Time now)
{
    if (SimRun* run = repository.findRun(RunId(raw(id) / jobIdsPerRun))) {
        for (const SimAttempt& attempt : run->attempts) {
            const auto row = std::ranges::find(attempt.rows, id, &SimRow::id);
            if (row != attempt.rows.end() && row->createdAt <= now)
                return {run, &*row};
        }
    }
    throw SimRefusal{};
}

} // namespace signalbox
