#include "views/shell/StartScreen.h"

#include "model/base/Text.h"
#include "views/widgets/Card.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"

#include <QDir>
#include <QKeyEvent>
#include <QMenu>
#include <QUrl>

namespace signalbox {
namespace {

QWidget* offerCard(const QString& title, const QString& text, Button* button)
{
    auto* card = new Card;
    card->setLayout(
        columnOf({new Label(title, Font::Strong), paragraph(text, Tone::Muted), nullptr, button}, 8, {18, 16, 18, 16}));
    return card;
}

} // namespace

QString addressTitle(const QString& address)
{
    if (QDir::isAbsolutePath(address))
        return QDir(address).dirName();
    return address.contains(u"://") ? QUrl(address).path().mid(1) : address;
}

StartScreen::StartScreen(Actions& actions)
    : m_address(lineEdit(u"owner/repo, a folder, or the address of a run or job"_s))
    , m_error(new Banner)
    , m_recentHeading(sectionHeading(u"Recent"_s))
    , m_recent(new EntryList(u"Recent"_s))
    , m_return(new Button({}, Button::Kind::Link, [this] { Q_EMIT finished(); }))
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(u":/icons/signalbox.svg"_s).pixmap(QSize(56, 56), devicePixelRatioF()));
    auto* name = rowOf({logo}, 14);
    name->addLayout(
        columnOf({new Label(u"Signalbox"_s, Font::Figure),
                  new Label(u"See what your GitHub Actions should run, and what they did."_s, Font::Body, Tone::Muted)},
                 0),
        1);

    const auto open = [this] {
        if (const QString typed = m_address->text().trimmed(); !typed.isEmpty())
            Q_EMIT openRequested(typed);
    };
    auto* openButton = new Button(u"Open"_s, Button::Kind::Primary, open);
    m_address->setFixedHeight(36);
    openButton->setFixedSize(76, 36);
    setFocusProxy(m_address);

    const auto command = [&actions](const QString& text, const QString& id) {
        return new Button(text, Button::Kind::Secondary, [&actions, id] { actions.trigger(id); });
    };
    auto* offers =
        rowOf({offerCard(u"A checkout"_s, u"Open a folder, or drop one, a workflow file or a log on this window."_s,
                         command(u"Open a folder…"_s, u"open.folder"_s)),
               offerCard(u"The demo"_s, u"An invented project in the middle of a release. No account is needed."_s,
                         command(u"Try the demo"_s, u"open.demo"_s))},
              12);
    offers->setStretch(0, 1);
    offers->setStretch(1, 1);

    auto* column = columnOf({}, 12);
    column->addLayout(name);
    column->addSpacing(12);
    column->addLayout(rowOf({m_address, openButton}));
    column->addWidget(m_error);
    column->addLayout(offers);
    column->addSpacing(8);
    column->addLayout(columnOf({m_recentHeading, m_recent, m_return}));
    setLayout(columnOf({scrolling(centredColumn(column, 600, Qt::AlignVCenter))}));
    setError({});

    connect(m_address, &QLineEdit::returnPressed, this, open);
    connect(m_recent, &EntryList::opened, this, &StartScreen::openRequested);
    connect(m_recent, &EntryList::menuRequested, this, [this](const QString& address, const QPoint& position) {
        QMenu* menu = transientMenu(this);
        menu->addAction(u"Remove from this list"_s, this, [this, address] { Q_EMIT forgetRequested(address); });
        menu->popup(position);
    });
}

void StartScreen::setRecent(const QStringList& addresses)
{
    constexpr qsizetype mostShown = 5;
    std::vector<Entry> entries;
    for (const QString& address : addresses)
        entries.push_back({.key = address, .title = addressTitle(address), .subtitle = address});
    m_recent->setEntries(std::move(entries));
    m_recent->setFixedHeight(static_cast<int>(std::min(addresses.size(), mostShown))
                             * std::max(0, m_recent->sizeHintForRow(0)));
    m_recent->setVisible(!addresses.isEmpty());
    m_recentHeading->setVisible(!addresses.isEmpty());
}

void StartScreen::setError(const QString& message)
{
    m_error->set(Tone::Bad, {}, message);
    m_error->setVisible(!message.isEmpty());
}

void StartScreen::setReturn(const QString& title)
{
    m_return->setLabel(u"Back to "_s + title);
    m_return->setVisible(!title.isEmpty());
}

void StartScreen::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        Q_EMIT finished();
    else
        QWidget::keyPressEvent(event);
}

} // namespace signalbox
