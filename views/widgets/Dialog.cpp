#include "views/widgets/Dialog.h"

#include "model/base/Text.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"

#include <QEvent>

namespace signalbox {

Dialog::Dialog(QWidget* parent, const QString& title, const QString& text)
    : QDialog(parent)
    , m_body(columnOf({paragraph(title, Tone::Plain, Font::Subtitle)}, 12))
    , m_buttons(rowOf({nullptr}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    if (!text.isEmpty())
        m_body->addWidget(paragraph(text, Tone::Muted));
    auto* all = columnOf({}, 20, {theme::pageMargin, 20, theme::pageMargin, 20});
    all->addStrut(440);
    all->addLayout(m_body, 1);
    all->addLayout(m_buttons);
    setLayout(all);
}

Button* Dialog::addButton(const QString& text, Button::Kind kind, std::function<void()> chosen)
{
    auto* button = new Button(text, kind, [this, kind, chosen = std::move(chosen)] {
        done(kind == Button::Kind::Primary ? Accepted : Rejected);
        if (chosen)
            chosen();
    });
    m_buttons->addWidget(button);
    return button;
}

bool Dialog::event(QEvent* event)
{
    const bool handled = QDialog::event(event);
    // A window's least size leaves wrapped text out, and its first size is two thirds of the screen at most.
    if (event->type() == QEvent::Show || event->type() == QEvent::LayoutRequest)
        resize(width(), std::max(height(), layout()->minimumHeightForWidth(width())));
    return handled;
}

void confirm(QWidget* parent, const Question& question, std::function<void()> agreed)
{
    constexpr qsizetype mostItems = 10;
    auto* dialog = new Dialog(parent, question.title, question.text);
    if (!question.items.isEmpty()) {
        auto* list = columnOf({}, 4, {14, 10, 14, 10});
        for (const QString& item : question.items.mid(0, mostItems))
            list->addWidget(new Label(item));
        if (const qsizetype more = question.items.size() - mostItems; more > 0)
            list->addWidget(new Label(u"and %1 more"_s.arg(formatCount(more)), Font::Body, Tone::Muted));
        auto* card = new Card;
        card->setLayout(list);
        card->setMaximumWidth(640);
        dialog->body()->addWidget(card);
    }
    dialog->addButton(question.no)->setFocus();
    dialog->addButton(question.yes, Button::Kind::Primary, std::move(agreed));
    dialog->open();
}

} // namespace signalbox
