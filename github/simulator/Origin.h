#pragma once

#include "github/simulator/Simulator.h"

#include <thread>

namespace httplib {
class Server;
}

namespace signalbox {

struct SimReply {
    int status = 200;
    QByteArray body;
    QString contentType = u"application/json; charset=utf-8"_s;
    QMap<QString, QString> headers;
    /// The connection closes after this many bytes of the body.
    std::optional<qsizetype> cutAt;
};

/// One loopback port, whose requests a function answers on several threads.
class Origin {
public:
    explicit Origin(std::function<SimReply(SimRequest)> answer);
    ~Origin();
    Q_DISABLE_COPY_MOVE(Origin)

    QString url() const;
    /// Listens on a free port the first time, and on the same one after that.
    void open();
    void close();

private:
    std::function<SimReply(SimRequest)> m_answer;
    std::unique_ptr<httplib::Server> m_server;
    std::thread m_listener;
    int m_port = 0;
};

} // namespace signalbox
