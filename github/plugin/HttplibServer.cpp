#include "github/plugin/Plugin.h"
#include "github/simulator/Origin.h"
#include "model/base/Failure.h"

#include <httplib.h>

#include <thread>

namespace signalbox {
namespace {

constexpr int threadsPerOrigin = 4;

SimRequest received(const httplib::Request& request)
{
    SimRequest result{.method = QString::fromStdString(request.method),
                      .target = QString::fromStdString(request.target),
                      .body = QByteArray::fromStdString(request.body)};
    for (const auto& [name, value] : request.headers)
        result.headers.insert(QString::fromStdString(name).toLower(), QString::fromStdString(value));
    return result;
}

void transmit(const SimReply& reply, httplib::Response& response)
{
    response.status = reply.status;
    for (auto header = reply.headers.begin(); header != reply.headers.end(); ++header)
        response.set_header(header.key().toStdString(), header->toStdString());
    if (reply.body.isEmpty())
        return;
    // A provider can break off, and spares the body the library's slow compression.
    response.set_content_provider(reply.body.size(), reply.contentType.toStdString(),
                                  [reply](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                      const std::size_t most = reply.cutAt.value_or(reply.body.size());
                                      sink.write(reply.body.constData() + offset, std::min(length, most));
                                      return !reply.cutAt;
                                  });
}

class HttplibServer : public LoopbackServer {
public:
    HttplibServer(int port, Answer answer)
    {
        m_server.new_task_queue = [] { return new httplib::ThreadPool(threadsPerOrigin); };
        // The library polls an idle connection, and waits for it before it stops.
        m_server.set_keep_alive_max_count(1);
        m_server.set_tcp_nodelay(true);
        // The default, SO_REUSEPORT, would let two simulators share a port.
        m_server.set_socket_options([](socket_t socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&yes), sizeof yes);
        });
        const auto handle = [answer = std::move(answer)](const httplib::Request& request, httplib::Response& response) {
            transmit(answer(received(request)), response);
        };
        m_server.Get(".*", handle).Post(".*", handle);

        m_port = port == 0 ? m_server.bind_to_any_port(address) : m_server.bind_to_port(address, port) ? port : -1;
        if (m_port < 0)
            throw Failure(Failure::Kind::Unreachable, u"The simulator cannot listen on a loopback port."_s);
        m_listener = std::jthread([this] { m_server.listen_after_bind(); });
        // Until then, `stop` would be ignored.
        while (!m_server.is_running())
            std::this_thread::yield();
    }

    ~HttplibServer() override { m_server.stop(); }

    int port() const override { return m_port; }

private:
    httplib::Server m_server;
    int m_port = 0;
    std::jthread m_listener;
};

} // namespace

std::unique_ptr<LoopbackServer> Plugin::listen(int port, LoopbackServer::Answer answer) const
{
    return std::make_unique<HttplibServer>(port, std::move(answer));
}

} // namespace signalbox
