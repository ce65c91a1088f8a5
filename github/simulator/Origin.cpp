#include "github/simulator/Origin.h"

namespace signalbox {

Origin::Origin(LoopbackServer::Answer answer)
    : m_answer(std::move(answer))
{
}

QString Origin::url() const
{
    return u"http://%1:%2"_s.arg(QLatin1StringView(LoopbackServer::address)).arg(m_port);
}

void Origin::open()
{
    if (m_server)
        return;
    m_server = backends().listen(m_port, m_answer);
    m_port = m_server->port();
}

void Origin::close()
{
    m_server.reset();
}

} // namespace signalbox
