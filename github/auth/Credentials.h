#pragma once

#include "github/transport/ApiHost.h"

namespace signalbox {

inline const QString publicHost = QStringLiteral("github.com");

/// github.com and its tenants, as opposed to GitHub Enterprise Server.
inline bool isCloudHost(const QString& host)
{
    return host == publicHost || host.endsWith(u".ghe.com");
}

/// GH_HOST, then the hosts that `gh` is logged in to. Only these and github.com are given gh's tokens.
QStringList ghHosts();
/// As `gh` chooses it: GH_HOST, else the only host that it is logged in to, else github.com.
QString ghDefaultHost();

/// From gh's environment variables, then `gh` itself, then the keychain. Blocks. The variables do not say which host
/// they are for, so they are used only if the user has named this one: `isTrusted`.
Token findToken(const QString& host, bool isTrusted, const std::stop_token& stop);
/// Throws a BadInput failure for text that could not stand in a header.
Token tokenFrom(const QByteArray& text, TokenSource source);

} // namespace signalbox
