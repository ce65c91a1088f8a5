#pragma once

#include <QStringList>

#include <stop_token>

/// Tokens in the system's keychain, by host. Calls block, from any thread, and throw a Storage failure.
namespace signalbox::keychain {

/// Those with a stored token. This list is in the settings, so asking does not open the keychain.
QStringList hosts();
QByteArray read(const QString& host, const std::stop_token& stop);
void write(const QString& host, const QByteArray& token, const std::stop_token& stop);
void remove(const QString& host, const std::stop_token& stop);

} // namespace signalbox::keychain
