#include "views/shell/Desktop.h"

#include "model/base/Text.h"
#include "model/project/Project.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QSystemTrayIcon>
#include <QWidget>

namespace signalbox {

Desktop::Desktop(QWidget* window, const Project& project)
    : m_window(window)
    , m_project(project)
{
}

void Desktop::openLink(const QString& url)
{
    if (m_project.services().isDemo)
        say(u"The demo repository is invented, so it has no pages on GitHub"_s);
    else if (!m_project.isOwnLink(url))
        say(u"Not opened, since it is not on the repository's own host: "_s + url);
    else if (!QDesktopServices::openUrl(QUrl(url)))
        copy(url, u"No browser could be started. The link was"_s);
}

void Desktop::copy(const QString& text, const QString& what)
{
    QApplication::clipboard()->setText(text);
    say(what + u" copied"_s);
}

void Desktop::notify(const QString& title, const QString& text)
{
    say(title + u": "_s + text);
    Q_EMIT notified(title, text);
    QApplication::alert(m_window);
    if (!QSystemTrayIcon::isSystemTrayAvailable())
        return;
    if (!m_tray) {
        m_tray = new QSystemTrayIcon(QApplication::windowIcon(), this);
        connect(m_tray, &QSystemTrayIcon::messageClicked, m_window, &QWidget::activateWindow);
        connect(m_tray, &QSystemTrayIcon::activated, m_window, &QWidget::activateWindow);
        m_tray->show();
    }
    // Notification servers read markup in the body.
    m_tray->showMessage(title, QString(text).replace(u'<', u'‹').replace(u'>', u'›'));
}

} // namespace signalbox
