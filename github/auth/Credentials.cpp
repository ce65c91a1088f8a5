#include "github/auth/Credentials.h"

#include "github/auth/Keychain.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/workflow/Evaluate.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>

#include <algorithm>

namespace signalbox {
namespace {

QStringList hostsLoggedIn()
{
    const QString configHome = qEnvironmentVariable("XDG_CONFIG_HOME");
    const QString usualFolder = (configHome.isEmpty() ? QDir::homePath() + u"/.config"_s : configHome) + u"/gh"_s;
    const auto bytes =
        attempt([&] { return readFile(qEnvironmentVariable("GH_CONFIG_DIR", usualFolder) + u"/hosts.yml"_s); });
    QStringList hosts;
    if (bytes) {
        const YamlDocument document(*bytes);
        for (const YamlEntry& entry : entriesOf(document.root()))
            hosts << entry.key->text.toLower();
    }
    return hosts;
}

QByteArray askGh(const QString& host, const std::stop_token& stop)
{
    QProcess gh;
    gh.setStandardErrorFile(QProcess::nullDevice());
    gh.setStandardInputFile(QProcess::nullDevice());
    gh.start(qEnvironmentVariable("GH_PATH", u"gh"_s), {u"auth"_s, u"token"_s, u"--hostname"_s, host});
    const QDeadlineTimer deadline(std::chrono::seconds(20));
    while (!gh.waitForFinished(50) && gh.state() != QProcess::NotRunning) {
        if (stop.stop_requested() || deadline.hasExpired())
            gh.kill();
    }
    throwIfStopped(stop);
    return gh.exitStatus() == QProcess::NormalExit && gh.exitCode() == 0 && gh.isOpen()
        ? gh.readAllStandardOutput().trimmed()
        : QByteArray();
}

} // namespace

QStringList ghHosts()
{
    const QString chosen = qEnvironmentVariable("GH_HOST").toLower();
    return chosen.isEmpty() ? hostsLoggedIn() : QStringList{chosen} + hostsLoggedIn();
}

QString ghDefaultHost()
{
    const QStringList hosts = ghHosts();
    return hosts.size() == 1 || !qEnvironmentVariableIsEmpty("GH_HOST") ? hosts.first() : publicHost;
}

Token tokenFrom(const QByteArray& text, TokenSource source)
{
    const QByteArray secret = text.trimmed();
    if (!std::ranges::all_of(secret, [](char character) { return character > ' ' && character < '\x7f'; }))
        throw Failure(Failure::Kind::BadInput, u"The token has a space or another character that no token has."_s);
    return {secret, secret.isEmpty() ? TokenSource::None : source};
}

Token findToken(const QString& host, bool isTrusted, const std::stop_token& stop)
{
    const bool isCloud = isCloudHost(host);
    if (isTrusted) {
        for (const char* name :
             {isCloud ? "GH_TOKEN" : "GH_ENTERPRISE_TOKEN", isCloud ? "GITHUB_TOKEN" : "GITHUB_ENTERPRISE_TOKEN"}) {
            if (!qEnvironmentVariableIsEmpty(name))
                return tokenFrom(qgetenv(name), TokenSource::Environment);
        }
        if (const QByteArray secret = askGh(host, stop); !secret.isEmpty())
            return tokenFrom(secret, TokenSource::GhProgram);
    }
    // A locked or absent keychain still leaves public repositories.
    const Result<QByteArray> stored = attempt([&] { return keychain::read(host, stop); });
    throwIfStopped(stop);
    return stored ? tokenFrom(*stored, TokenSource::Keychain) : Token();
}

} // namespace signalbox
