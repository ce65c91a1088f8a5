#pragma once

#include "github/simulator/Simulator.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace signalbox::test {

/// One start of signalbox-cli.
class CommandRun {
public:
    static QString program() { return QCoreApplication::applicationDirPath() + u"/signalbox-cli"_s; }

    /// Points this and all later starts at the simulator.
    static void useApiOf(const Simulator& simulator)
    {
        qputenv("SIGNALBOX_API_URL", simulator.apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
    }

    /// `prepare` runs in the new process, before the program does.
    explicit CommandRun(
        const QStringList& arguments, const std::function<void()>& prepare = [] {})
    {
        m_process.setChildProcessModifier(prepare);
        m_process.start(program(), arguments);
    }

    /// These wait for the end. The status is -1 after a crash.
    int status()
    {
        m_process.waitForFinished(120'000);
        return m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit
            ? m_process.exitCode()
            : -1;
    }

    QByteArray output()
    {
        status();
        return m_process.readAllStandardOutput();
    }

    QByteArray messages()
    {
        status();
        return m_process.readAllStandardError();
    }

    QJsonDocument json() { return QJsonDocument::fromJson(output()); }

    void killAfter(int milliseconds)
    {
        if (!m_process.waitForFinished(milliseconds))
            m_process.kill();
        status();
    }

private:
    QProcess m_process;
};

} // namespace signalbox::test
