#include "views/edit/AskForTexts.h"

#include "model/base/Text.h"
#include "views/widgets/Layouts.h"

#include <QLineEdit>

namespace signalbox {

Dialog* askForTexts(QWidget* parent, const QString& title, const QString& help, const std::vector<TextField>& fields,
                    const QString& yes, const std::function<void(const QStringList&)>& accepted)
{
    auto* dialog = new Dialog(parent, title, help);
    QList<QLineEdit*> edits;
    for (const auto& [caption, text] : fields) {
        edits << new QLineEdit(text);
        dialog->body()->addWidget(captioned(caption, edits.last()));
    }
    dialog->addButton(u"Cancel"_s);
    Button* accept = dialog->addButton(yes, Button::Kind::Primary, [edits, accepted] {
        QStringList texts;
        for (const QLineEdit* edit : edits)
            texts << edit->text().trimmed();
        accepted(texts);
    });
    accept->setDefault(true);
    dialog->open();
    edits.first()->setFocus();
    edits.first()->selectAll();
    return dialog;
}

} // namespace signalbox
