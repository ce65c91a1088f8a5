#pragma once

#include "views/shell/Actions.h"

#include <QWidget>

class QLineEdit;

namespace signalbox {

class Banner;
class Button;
class EntryList;

/// What the window shows while nothing is open: the ways to open something, and what was open lately.
class StartScreen : public QWidget {
    Q_OBJECT

public:
    explicit StartScreen(Actions& actions);

    void setRecent(const QStringList& addresses);
    /// Empty hides it.
    void setError(const QString& message);
    /// The title of what is open behind this screen, to offer a way back. May be empty.
    void setReturn(const QString& title);

Q_SIGNALS:
    void openRequested(const QString& target);
    void forgetRequested(const QString& address);
    void finished();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLineEdit* m_address;
    Banner* m_error;
    QWidget* m_recentHeading;
    EntryList* m_recent;
    Button* m_return;
};

/// A recent address as people know it: "owner/repo" or a folder's name.
QString addressTitle(const QString& address);

} // namespace signalbox
