#include "model/project/Project.h"

#include "model/base/Text.h"

#include <QUrl>

namespace signalbox {

Project::Project(Target target, Services services)
    : m_target(std::move(target))
    , m_services(std::move(services))
    , m_remote(m_target.repository ? m_services.hosts->connect(*m_target.repository) : nullptr)
{
}

QString Project::fullName() const
{
    return hasRepository() ? m_target.repository->fullName : QString();
}

QString Project::host() const
{
    return hasRepository() ? m_target.repository->host : m_services.hosts->known().first();
}

QString Project::site() const
{
    return hasRepository() && !m_services.isDemo ? u"https://"_s + host() : QString();
}

bool Project::isOwnLink(const QString& url) const
{
    const QUrl link(url, QUrl::StrictMode);
    return hasRepository() && !m_services.isDemo && link.scheme() == u"https" && link.authority() == host();
}

Remote& Project::remote()
{
    if (!m_remote) {
        throw Failure(Failure::Kind::BadInput,
                      u"%1 has no runs: it is not a checkout with a remote on GitHub. Name OWNER/REPO instead."_s.arg(
                          m_target.address()));
    }
    return *m_remote;
}

Repository Project::repository(const Access& access)
{
    const bool mayAsk = !allowed(access).isStored();
    std::unique_lock lock(m_mutex);
    if (m_repository && (m_repositoryIsFresh || !mayAsk))
        return *m_repository;
    lock.unlock();

    Result<Repository> answer = attempt([&] { return remote().repository(access); });
    if (!answer) {
        const Failure::Kind kind = answer.failure().kind;
        if (kind == Failure::Kind::Unreachable || kind == Failure::Kind::RateLimited) {
            if (const auto stored = attempt([&] { return repository(access.stored()); }))
                return *stored;
        }
        throw Failure(answer.failure());
    }
    lock.lock();
    m_repositoryIsFresh |= mayAsk;
    return m_repository.emplace(*answer);
}

RepositoryStore Project::store(const Access& access)
{
    return {m_services.store, remote().server(), repository(access).id};
}

ProjectPtr Project::sibling(const QString& fullName) const
{
    return std::make_shared<Project>(Target{.repository = RepositoryName{host(), fullName}}, m_services);
}

} // namespace signalbox
