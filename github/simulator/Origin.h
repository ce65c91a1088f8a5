#pragma once

#include "github/Backends.h"
#include "github/simulator/Simulator.h"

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
    explicit Origin(LoopbackServer::Answer answer);

    QString url() const;
    /// Listens on a free port the first time, and on the same one after that.
    void open();
    void close();

private:
    LoopbackServer::Answer m_answer;
    std::unique_ptr<LoopbackServer> m_server;
    int m_port = 0;
};

} // namespace signalbox
