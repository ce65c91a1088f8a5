#pragma once

#include "model/base/Task.h"
#include "model/project/Project.h"
#include "views/widgets/Page.h"

class QLineEdit;

namespace signalbox {

class Banner;
class Button;

/// Takes a token for a host, tries it, and keeps it in the keychain.
class SignInPage : public Page {
    Q_OBJECT

public:
    /// `host` may be empty.
    SignInPage(Services services, const QString& host);

Q_SIGNALS:
    void signedIn();

private:
    void signIn();

    const Services m_services;
    QLineEdit* m_host;
    QLineEdit* m_token;
    Button* m_button;
    Banner* m_answer;
    Task m_task;
};

} // namespace signalbox
