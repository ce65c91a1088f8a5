#pragma once

#include "model/project/Remote.h"
#include "model/store/Store.h"

namespace signalbox {

struct HostOptions {
    /// If set, every repository is looked for at this API.
    QString apiUrl;
    /// For that API, or else for the default host. It goes before any other.
    QString token;
    /// Otherwise neither gh nor the keychain is touched, as in the demo.
    bool usesUsersTokens = true;
    bool offline = false;
    Clock clock = systemTime;

    /// From SIGNALBOX_API_URL and SIGNALBOX_TOKEN.
    static HostOptions fromEnvironment();
};

/// github.com, GitHub Enterprise Cloud and Server. Throws a BadInput failure for an API address that is not safe.
std::shared_ptr<RemoteHosts> makeGitHubHosts(const HostOptions& options, std::shared_ptr<Store> store);

/// "https://api.github.com", "https://api.NAME.ghe.com" or "https://HOST/api/v3".
QString apiUrlOf(const QString& host);

} // namespace signalbox
