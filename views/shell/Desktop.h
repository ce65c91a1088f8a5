#pragma once

#include <QObject>

class QSystemTrayIcon;

namespace signalbox {

class Project;

/// What reaches beyond a screen: the browser, the clipboard, notifications and the status bar.
class Desktop : public QObject {
    Q_OBJECT

public:
    Desktop(QWidget* window, const Project& project);

    /// Opens a web link, but only one to the repository's own site: any other is refused with a message.
    void openLink(const QString& url);
    /// `what` names it in the status bar: "Report".
    void copy(const QString& text, const QString& what);
    /// A desktop notification, which is also said.
    void notify(const QString& title, const QString& text);
    /// A passing message in the status bar.
    void say(const QString& message) { Q_EMIT said(message); }

Q_SIGNALS:
    void said(const QString& message);
    void notified(const QString& title, const QString& text);

private:
    QWidget* m_window;
    const Project& m_project;
    QSystemTrayIcon* m_tray = nullptr;
};

} // namespace signalbox
