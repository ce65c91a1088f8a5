#include "github/auth/Keychain.h"

#include "github/Backends.h"
#include "model/base/Text.h"

#include <QSettings>

namespace signalbox::keychain {
namespace {

const QString signedInKey = u"signedIn"_s;

QSettings hostSettings()
{
    return QSettings(QSettings::IniFormat, QSettings::UserScope, u"signalbox"_s, u"hosts"_s);
}

void setListed(const QString& host, bool listed)
{
    QStringList all = hosts();
    all.removeAll(host);
    hostSettings().setValue(signedInKey, listed ? all << host : all);
}

} // namespace

QStringList hosts()
{
    return hostSettings().value(signedInKey).toStringList();
}

QByteArray read(const QString& host, const std::stop_token& stop)
{
    return hosts().contains(host) ? backends().useKeychain(KeychainJob::Read, host, {}, stop) : QByteArray();
}

void write(const QString& host, const QByteArray& token, const std::stop_token& stop)
{
    backends().useKeychain(KeychainJob::Write, host, token, stop);
    setListed(host, true);
}

void remove(const QString& host, const std::stop_token& stop)
{
    if (!hosts().contains(host))
        return;
    backends().useKeychain(KeychainJob::Remove, host, {}, stop);
    setListed(host, false);
}

} // namespace signalbox::keychain
