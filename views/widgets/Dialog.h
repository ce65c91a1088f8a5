#pragma once

#include "views/widgets/Button.h"

#include <QDialog>

class QBoxLayout;

namespace signalbox {

/// A dialog with a title, a body and a row of buttons. Show it with `open()`; it deletes itself when closed.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(QWidget* parent, const QString& title, const QString& text = {});

    QBoxLayout* body() const { return m_body; }
    /// Adds a button at the right that closes the dialog, and then calls `chosen`. A Primary one accepts it.
    Button* addButton(const QString& text, Button::Kind kind = Button::Kind::Secondary,
                      std::function<void()> chosen = {});

protected:
    bool event(QEvent* event) override;

private:
    QBoxLayout* m_body;
    QBoxLayout* m_buttons;
};

struct Question {
    /// "Cancel run 1284?"
    QString title;
    /// What will happen.
    QString text;
    /// What it will happen to.
    QStringList items;
    /// The button that does it: "Cancel run".
    QString yes;
    QString no = QStringLiteral("Not now");
};

/// Asks without blocking, and calls `agreed` on a yes if `parent` still exists. Enter alone says no.
void confirm(QWidget* parent, const Question& question, std::function<void()> agreed);

} // namespace signalbox
