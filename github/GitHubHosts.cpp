#include "github/GitHubHosts.h"

#include "github/auth/Credentials.h"
#include "github/auth/Keychain.h"
#include "github/rest/GitHubRemote.h"
#include "github/rest/Payloads.h"
#include "model/base/Text.h"

#include <map>

namespace signalbox {
namespace {

QString hostOfApi(const QUrl& api)
{
    const QString withoutPrefix = api.authority().section(u'.', 1);
    return api.host().startsWith(u"api.") && isCloudHost(withoutPrefix) ? withoutPrefix : api.authority();
}

class GitHubHosts : public RemoteHosts {
public:
    GitHubHosts(HostOptions options, std::shared_ptr<Store> store)
        : m_options(std::move(options))
        , m_api(QUrl(m_options.apiUrl).adjusted(QUrl::StripTrailingSlash))
        , m_store(std::move(store))
    {
        if (m_options.apiUrl.isEmpty())
            return;
        if (!isSafeAddress(m_api) || !m_api.userInfo().isEmpty() || m_api.hasQuery()) {
            throw Failure(Failure::Kind::BadInput,
                          u"SIGNALBOX_API_URL must be an https address without a password or query. Plain http is "
                          u"accepted for 127.0.0.0/8 and ::1 only."_s);
        }
    }

    QStringList known() const override
    {
        QStringList hosts{defaultHost()};
        if (m_options.usesUsersTokens)
            hosts << publicHost << ghHosts() << keychain::hosts();
        hosts.removeDuplicates();
        return hosts;
    }

    std::unique_ptr<Remote> connect(const RepositoryName& repository) override
    {
        return makeGitHubRemote(apiHost(repository.host), m_store, m_options.offline, repository.fullName);
    }

    TokenSource tokenSource(const QString& host, const std::stop_token& stop) override
    {
        return apiHost(host)->token(stop).source;
    }

    QString signIn(const QString& host, const QString& text, const std::stop_token& stop) override
    {
        Token token = tokenFrom(text.toUtf8(), TokenSource::Memory);
        if (token.secret.isEmpty())
            throw Failure(Failure::Kind::BadInput, u"Paste a token first."_s);
        if (m_options.offline)
            throw Failure(Failure::Kind::Offline, u"A token cannot be tried while offline."_s);
        // With a fixed API, a token pasted for any other host would be sent to the wrong one.
        if (host != servingHost(host))
            throw Failure(Failure::Kind::BadInput, u"SIGNALBOX_API_URL is set, so %1 is not used."_s.arg(host));

        const std::shared_ptr<ApiHost> api = apiHost(host);
        RestClient trial(std::make_shared<ApiHost>(
                             api->base(), [&](const auto&) { return token; }, m_options.clock),
                         m_store, false);
        QString login = trial.get({u"/user"_s, u"the token's user"_s, Resource::Keep::No}, payload::login, {stop});
        api->setToken(token);
        if (!m_options.usesUsersTokens)
            return login;
        if (const auto kept = attempt([&] { keychain::write(servingHost(host), token.secret, stop); }); !kept) {
            throw Failure(kept.failure().kind,
                          kept.failure().message + u" The token works, and is used until Signalbox is closed."_s);
        }
        api->setToken(Token{token.secret, TokenSource::Keychain});
        return login;
    }

    void signOut(const QString& host, const std::stop_token& stop) override
    {
        if (m_options.usesUsersTokens)
            keychain::remove(servingHost(host), stop);
        apiHost(host)->setToken({});
    }

private:
    QString defaultHost() const { return m_api.isEmpty() ? ghDefaultHost() : hostOfApi(m_api); }
    QString servingHost(const QString& host) const { return m_api.isEmpty() ? host : hostOfApi(m_api); }

    std::shared_ptr<ApiHost> apiHost(const QString& asked)
    {
        const QString host = servingHost(asked);
        const std::lock_guard lock(m_mutex);
        std::shared_ptr<ApiHost>& api = m_hosts[host];
        if (api)
            return api;
        const auto find = [host, options = m_options](const std::stop_token& stop) {
            const bool isDefault = !options.apiUrl.isEmpty() || host == ghDefaultHost();
            if (isDefault && !options.token.isEmpty())
                return tokenFrom(options.token.toUtf8(), TokenSource::Environment);
            if (!options.usesUsersTokens)
                return Token();
            return findToken(host, isDefault || host == publicHost || ghHosts().contains(host), stop);
        };
        return api = std::make_shared<ApiHost>(m_api.isEmpty() ? QUrl(apiUrlOf(host)) : m_api, find, m_options.clock);
    }

    const HostOptions m_options;
    const QUrl m_api;
    const std::shared_ptr<Store> m_store;
    std::mutex m_mutex;
    std::map<QString, std::shared_ptr<ApiHost>> m_hosts;
};

} // namespace

HostOptions HostOptions::fromEnvironment()
{
    return {qEnvironmentVariable("SIGNALBOX_API_URL"), qEnvironmentVariable("SIGNALBOX_TOKEN")};
}

std::shared_ptr<RemoteHosts> makeGitHubHosts(const HostOptions& options, std::shared_ptr<Store> store)
{
    return std::make_shared<GitHubHosts>(options, std::move(store));
}

QString apiUrlOf(const QString& host)
{
    return isCloudHost(host) ? u"https://api."_s + host : u"https://%1/api/v3"_s.arg(host);
}

} // namespace signalbox
