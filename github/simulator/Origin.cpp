#include "github/simulator/Origin.h"

#include "model/base/Failure.h"

#include <httplib.h>

namespace signalbox {

namespace {

constexpr auto loopback = "127.0.0.1";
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

} // namespace

Origin::Origin(std::function<SimReply(SimRequest)> answer)
    : m_answer(std::move(answer))
{
}

Origin::~Origin()
{
    close();
}

QString Origin::url() const
{
    return u"http://%1:%2"_s.arg(QLatin1StringView(loopback)).arg(m_port);
}

void Origin::open()
{
    if (m_server)
        return;
    auto server = std::make_unique<httplib::Server>();
    server->new_task_queue = [] { return new httplib::ThreadPool(threadsPerOrigin); };
    // The library polls an idle connection, and waits for it before it stops.
    server->set_keep_alive_max_count(1);
    server->set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, would let two simulators share a port.
    server->set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    const auto handle = [this](const httplib::Request& request, httplib::Response& response) {
        transmit(m_answer(received(request)), response);
    };
    server->Get(".*", handle).Post(".*", handle);

    if (m_port == 0)
        m_port = server->bind_to_any_port(loopback);
    else if (!server->bind_to_port(loopback, m_port))
        m_port = -1;
    if (m_port < 0)
        throw Failure(Failure::Kind::Unreachable, u"The simulator cannot listen on a loopback port."_s);
    m_server = std::move(server);
    m_listener = std::thread([this] { m_server->listen_after_bind(); });
    // Until then, `stop` would be ignored.
    while (!m_server->is_running())
        std::this_thread::yield();
}

void Origin::close()
{
    if (!m_server)
        return;
    m_server->stop();
    m_listener.join();
    m_server.reset();
}

} // namespace signalbox
