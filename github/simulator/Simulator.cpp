#include "github/simulator/Simulator.h"

#include "github/simulator/Endpoints.h"
#include "github/simulator/SimLog.h"
#include "model/base/Task.h"
#include "model/project/files/Git.h"

#include <QRegularExpression>

#include <algorithm>
#include <mutex>

namespace signalbox {

namespace {

constexpr std::size_t mostRememberedRequests = 10'000;

SimReply errorReply(const SimRefusal& refusal)
{
    return jsonReply(QJsonObject{{u"message"_s, refusal.message}, {u"status"_s, QString::number(refusal.status)}},
                     refusal.status);
}

SimReply storageError(int status, const QByteArray& code)
{
    return {.status = status,
            .body = R"(<?xml version="1.0" encoding="utf-8"?><Error><Code>)" + code + "</Code></Error>",
            .contentType = u"application/xml"_s};
}

/// Whether a counted fault strikes now.
bool strikes(int& remaining)
{
    return remaining > 0 && remaining-- > 0;
}

void breakInTransit(SimReply& reply, SimFaults& faults)
{
    if (strikes(faults.serverErrors))
        reply = {.status = 502, .body = "<html><h1>502 Bad Gateway</h1></html>", .contentType = u"text/html"_s};
    else if (strikes(faults.droppedConnections))
        reply = {.body = "{}", .cutAt = 0};
    else if (!reply.body.isEmpty() && strikes(faults.cutReplies))
        reply.cutAt = reply.body.size() / 2;
}

void applyEtag(SimReply& reply, const SimRequest& request)
{
    if (request.method != u"GET" || reply.status != 200)
        return;
    const QString tag = u"W/\"%1\""_s.arg(gitObjectId(request.headers.value(u"authorization"_s).toUtf8(), reply.body));
    if (request.headers.value(u"if-none-match"_s) == tag)
        reply = {.status = 304};
    reply.headers.insert(u"ETag"_s, tag);
}

void addQuotaHeaders(SimReply& reply, const SimQuota& quota)
{
    reply.headers.insert(u"x-ratelimit-limit"_s, QString::number(quota.limit));
    reply.headers.insert(u"x-ratelimit-remaining"_s, QString::number(std::max(quota.limit - quota.used, 0)));
    reply.headers.insert(u"x-ratelimit-used"_s, QString::number(quota.used));
    reply.headers.insert(u"x-ratelimit-reset"_s, QString::number(quota.resetsAt.time_since_epoch().count()));
    reply.headers.insert(u"x-ratelimit-resource"_s, u"core"_s);
}

} // namespace

struct Simulator::Parts {
    Clock clock;
    std::mutex mutex;
    std::deque<SimRepository> repositories;
    SimFaults faults;
    SimQuota userQuota;
    SimQuota anonymousQuota{.limit = 60};
    std::deque<SimRequest> requests;
    std::stop_source stopping;
    // Last, so that they stop serving before the rest is destroyed.
    Origin api{[this](SimRequest request) { return serve(std::move(request)); }};
    Origin storage{[this](SimRequest request) {
        request.toStorage = true;
        return serve(std::move(request));
    }};

    SimReply serve(SimRequest request);
    SimReply answerStorage(const SimRequest& request);
    SimReply answerApi(const SimRequest& request, SimFaults& active);
    SimReply route(const SimRequest& request, const SimFaults& active);
};

SimReply Simulator::Parts::serve(SimRequest request)
{
    std::unique_lock lock(mutex);
    SimFaults none;
    SimFaults& active = request.target.contains(faults.only) ? faults : none;
    SimReply reply = request.toStorage ? answerStorage(request) : answerApi(request, active);
    breakInTransit(reply, active);
    request.status = reply.status;
    requests.push_back(std::move(request));
    if (requests.size() > mostRememberedRequests)
        requests.pop_front();
    const auto latency = active.latency;
    lock.unlock();
    if (latency.count() > 0)
        attempt([&] { sleepFor(latency, stopping.get_token()); });
    return reply;
}

SimReply Simulator::Parts::answerStorage(const SimRequest& request)
{
    if (request.headers.contains(u"authorization"_s))
        return storageError(400, "InvalidAuthenticationInfo");
    const QUrl url(request.target);
    const Time now = clock();
    if (Time(Duration(QUrlQuery(url).queryItemValue(u"se"_s).toLongLong())) < now)
        return storageError(403, "AuthenticationFailed");
    const auto owner = std::ranges::find(repositories, url.path().section(u'/', 2, 2).toLongLong(), &SimRepository::id);
    try {
        if (owner == repositories.end())
            throw SimRefusal{};
        const auto [run, row] = findSimJob(*owner, JobId(url.path().section(u'/', 3).toLongLong()), now);
        if (!row->gotRunner || row->copyOf || now < row->completedAt || (row->job.log && row->job.log->isNull()))
            throw SimRefusal{};
        return {.body = writeSimLog(*owner, *run, *row), .contentType = u"text/plain"_s};
    } catch (const SimRefusal& refusal) {
        return storageError(refusal.status, "BlobNotFound");
    }
}

SimReply Simulator::Parts::answerApi(const SimRequest& request, SimFaults& active)
{
    if (request.headers.value(u"user-agent"_s).isEmpty())
        return errorReply({403, u"Request forbidden by administrative rules: a User-Agent header is required."_s});
    const bool hasToken = request.headers.contains(u"authorization"_s);
    if (hasToken && (active.tokenRevoked || request.headers[u"authorization"_s].section(u' ', 1) != token))
        return errorReply({401, u"Bad credentials"_s});

    SimQuota& quota = hasToken ? userQuota : anonymousQuota;
    if (const Time now = clock(); now >= quota.resetsAt)
        quota = {.limit = quota.limit, .resetsAt = now + std::chrono::hours(1)};
    SimReply reply;
    if (quota.used >= quota.limit) {
        reply = errorReply({403, u"API rate limit exceeded."_s});
    } else if (strikes(active.secondaryLimits)) {
        reply = errorReply({403, u"You have exceeded a secondary rate limit."_s});
        if (active.retryAfter)
            reply.headers.insert(u"retry-after"_s, QString::number(active.retryAfter->count()));
    } else {
        try {
            reply = route(request, active);
        } catch (const SimRefusal& refusal) {
            reply = errorReply(refusal);
        }
        applyEtag(reply, request);
        if (reply.status != 304 || !hasToken)
            ++quota.used;
    }
    addQuotaHeaders(reply, quota);
    return reply;
}

SimReply Simulator::Parts::route(const SimRequest& request, const SimFaults& active)
{
    static const QRegularExpression form(u"^(/api/v3)?/(?:user$|(?:repos/([^/]+/[^/]+)|repositories/(\\d+))(.*))"_s);
    QUrl url(request.target);
    const QRegularExpressionMatch match = form.match(url.path());
    const bool hasToken = request.headers.contains(u"authorization"_s);
    const bool isUser = match.lastCapturedIndex() < 2;
    if (!match.hasMatch())
        throw SimRefusal{};
    if (!hasToken && (isUser || request.method != u"GET"))
        throw SimRefusal{401, u"Requires authentication"_s};
    if (isUser)
        return jsonReply(QJsonObject{{u"login"_s, u"octocat"_s}});

    const QString name = match.captured(2);
    const auto repository = std::ranges::find_if(repositories, [&](const SimRepository& candidate) {
        return sameIgnoringCase(candidate.name, name) || candidate.formerNames.contains(name, Qt::CaseInsensitive)
            || candidate.id == match.captured(3).toLongLong();
    });
    if (repository == repositories.end() || (repository->isPrivate && !hasToken))
        throw SimRefusal{};
    // Links lead back to the name that the client used: it sends its token to no other.
    const QString base = u"http://"_s + request.headers.value(u"host"_s) + match.captured(1);
    if (repository->formerNames.contains(name, Qt::CaseInsensitive)) {
        url.setPath(u"/repositories/"_s + QString::number(repository->id) + match.captured(4));
        SimReply moved = errorReply({request.method == u"GET" ? 301 : 307, u"Moved Permanently"_s});
        moved.headers.insert(u"Location"_s, base + url.toString(QUrl::FullyEncoded));
        return moved;
    }
    if (active.needsSso) {
        SimReply refused = errorReply({403, u"Resource protected by organization SAML enforcement."_s});
        refused.headers.insert(u"X-GitHub-SSO"_s,
                               u"required; url=%1/orgs/sso?authorization_request=1"_s.arg(api.url()));
        return refused;
    }
    if (active.forbidden || (request.method != u"GET" && !repository->mayPush))
        throw SimRefusal{403, u"Resource not accessible by personal access token"_s};
    return answerCall(
        {*repository, repositories, request, active, clock(), base, storage.url(), match.captured(4), QUrlQuery(url)});
}

Simulator::Simulator(SimRepository repository, Clock clock)
    : m_parts(std::make_unique<Parts>())
{
    m_parts->clock = std::move(clock);
    m_parts->repositories.push_back(std::move(repository));
    comeBack();
}

Simulator::~Simulator()
{
    m_parts->stopping.request_stop();
    goAway();
}

QString Simulator::apiUrl() const
{
    return m_parts->api.url();
}

void Simulator::addRepository(SimRepository repository)
{
    const std::scoped_lock lock(m_parts->mutex);
    repository.id = m_parts->repositories.back().id + 1;
    m_parts->repositories.push_back(std::move(repository));
}

void Simulator::change(const std::function<void(SimRepository&)>& edit)
{
    const std::scoped_lock lock(m_parts->mutex);
    edit(m_parts->repositories.front());
}

void Simulator::setFaults(SimFaults faults)
{
    const std::scoped_lock lock(m_parts->mutex);
    m_parts->faults = std::move(faults);
}

void Simulator::setQuota(SimQuota quota)
{
    const std::scoped_lock lock(m_parts->mutex);
    m_parts->userQuota = quota;
}

SimQuota Simulator::quota() const
{
    const std::scoped_lock lock(m_parts->mutex);
    return m_parts->userQuota;
}

void Simulator::goAway()
{
    m_parts->api.close();
    m_parts->storage.close();
}

void Simulator::comeBack()
{
    m_parts->storage.open();
    m_parts->api.open();
}

std::vector<SimRequest> Simulator::requests(const QString& text) const
{
    const std::scoped_lock lock(m_parts->mutex);
    std::vector<SimRequest> matching;
    std::ranges::copy_if(m_parts->requests, std::back_inserter(matching),
                         [&](const SimRequest& request) { return request.target.contains(text); });
    return matching;
}

void Simulator::forgetRequests()
{
    const std::scoped_lock lock(m_parts->mutex);
    m_parts->requests.clear();
}

} // namespace signalbox
