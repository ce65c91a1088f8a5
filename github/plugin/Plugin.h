#pragma once

#include "github/Backends.h"

namespace signalbox {

/// It links none of the project's libraries, so it can use only what their headers define.
class Plugin : public Backends {
public:
    std::unique_ptr<HttpChannel> openChannel() const override;
    std::unique_ptr<LoopbackServer> listen(int port, LoopbackServer::Answer answer) const override;
    QByteArray useKeychain(KeychainJob job, const QString& host, const QByteArray& token,
                           const std::stop_token& stop) const override;
};

} // namespace signalbox
