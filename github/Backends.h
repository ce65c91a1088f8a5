#pragma once

#include "github/transport/Http.h"

namespace signalbox {

struct SimReply;
struct SimRequest;

/// Sends one request at a time, and keeps its connections open.
class HttpChannel {
public:
    /// The usual one obeys the proxy variables.
    enum class Route { Usual, Direct };

    virtual ~HttpChannel() = default;
    virtual HttpReply send(const HttpRequest& request, Route route, const std::stop_token& stop) = 0;
};

/// Answers on several threads until it is destroyed.
class LoopbackServer {
public:
    using Answer = std::function<SimReply(SimRequest)>;
    static constexpr auto address = "127.0.0.1";

    virtual ~LoopbackServer() = default;
    virtual int port() const = 0;
};

enum class KeychainJob { Read, Write, Remove };

/// All that takes libcurl, cpp-httplib or QtKeychain. They bring some fifty shared libraries, which take longer to load
/// than most commands take to run, so they sit in a plugin: `github/plugin`. Calls are thread-safe and throw a Failure.
class Backends {
public:
    virtual ~Backends() = default;

    virtual std::unique_ptr<HttpChannel> openChannel() const = 0;
    /// Port 0 is any free one.
    virtual std::unique_ptr<LoopbackServer> listen(int port, LoopbackServer::Answer answer) const = 0;
    /// Blocks. Gives the token that was read, if any.
    virtual QByteArray useKeychain(KeychainJob job, const QString& host, const QByteArray& token,
                                   const std::stop_token& stop) const = 0;
};

/// Loads the plugin the first time. Throws a BadInput failure if the installation lacks it.
const Backends& backends();

} // namespace signalbox
