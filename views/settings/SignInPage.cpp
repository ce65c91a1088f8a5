#include "views/settings/SignInPage.h"

#include "model/base/Text.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

namespace signalbox {

SignInPage::SignInPage(Services services, const QString& host)
    : Page(u"Sign in"_s)
    , m_services(std::move(services))
    , m_host(lineEdit(u"github.com"_s))
    , m_token(lineEdit(u"Paste a personal access token"_s))
    , m_button(new Button(u"Sign in"_s, Button::Kind::Primary, [this] { signIn(); }))
    , m_answer(new Banner)
{
    m_host->setText(host.isEmpty() ? m_host->placeholderText() : host);
    m_token->setEchoMode(QLineEdit::Password);
    setFocusProxy(m_token);

    QBoxLayout* form = addSection({});
    form->addWidget(paragraph(
        u"A token opens private repositories and logs, raises the API budget from 60 to 5,000 requests an "
        u"hour, and lets you re-run jobs. It is kept in your system's keychain and sent only to its host."_s));
    form->addWidget(captioned(u"Host"_s, m_host));
    form->addWidget(captioned(u"Token"_s, m_token));
    form->addWidget(m_answer);
    form->addLayout(rowOf({nullptr, m_button}));
    m_answer->hide();

    QBoxLayout* help = addSection(u"Where to get one"_s);
    help->addWidget(
        paragraph(u"On GitHub, under Settings › Developer settings › Personal access tokens. A classic token needs the "
                  u"repo scope. A fine-grained one needs to read Actions and Contents, and to write Actions for "
                  u"re-runs."_s,
                  Tone::Muted));
    help->addWidget(
        paragraph(u"If you use the gh program, “gh auth login” is enough. A token from the environment or from gh "
                  u"is used before one in the keychain."_s,
                  Tone::Muted));

    const auto check = [this] {
        m_button->setEnabled(!m_host->text().trimmed().isEmpty() && !m_token->text().trimmed().isEmpty());
    };
    check();
    for (QLineEdit* field : {m_host, m_token}) {
        connect(field, &QLineEdit::textChanged, this, check);
        connect(field, &QLineEdit::returnPressed, m_button, &QPushButton::click);
    }
}

void SignInPage::signIn()
{
    const QString host = m_host->text().trimmed().toLower();
    m_answer->set(Tone::Muted, {}, u"Asking %1…"_s.arg(host));
    m_answer->show();
    m_task.start([hosts = m_services.hosts, host, token = m_token->text().trimmed()](
                     const TaskContext& task) { return hosts->signIn(host, token, task.stop); },
                 [this, host](const Result<QString>& login) {
                     if (login)
                         m_answer->set(Tone::Good, u"Signed in"_s, u"You are %1 on %2."_s.arg(*login, host));
                     else if (login.failure().kind == Failure::Kind::Storage)
                         m_answer->set(Tone::Warning, u"Signed in for now"_s, login.failure().message);
                     else
                         return m_answer->set(Tone::Bad, u"Not signed in"_s, login.failure().message);
                     m_token->clear();
                     Q_EMIT signedIn();
                 });
}

} // namespace signalbox
