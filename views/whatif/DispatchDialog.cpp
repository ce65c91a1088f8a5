#include "views/whatif/DispatchDialog.h"

#include "model/base/Text.h"
#include "views/whatif/InputsForm.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QLineEdit>

namespace signalbox {

DispatchDialog::DispatchDialog(LiveProject& live, const WorkflowPtr& workflow, QWidget* parent)
    : Dialog(parent, u"Run "_s + workflow->title())
{
    QLineEdit* ref = lineEdit({});
    ref->setText(live.repository() ? live.repository()->defaultBranch : QString());
    auto* inputs = new InputsForm(*workflow, 1);
    QWidget* fields = widgetOf(columnOf({captioned(u"Branch or tag"_s, ref), inputs, nullptr}, 16));
    QScrollArea* area = scrolling(fields);
    area->setMinimumHeight(
        std::min(fields->hasHeightForWidth() ? fields->heightForWidth(440) : fields->sizeHint().height(), 440));
    Label* outcome = paragraph();
    body()->addWidget(area, 1);
    body()->addWidget(outcome);

    const auto action = [=, &live] {
        return dispatchAction(*workflow, ref->text().trimmed(), inputs->values(), live.actionContext());
    };
    addButton(u"Not now"_s);
    Button* start = addButton(u"Run workflow"_s, Button::Kind::Primary, [action, &live] { live.perform(action()); });
    const auto check = [=] {
        const RunAction present = action();
        start->setEnabled(present.isPossible());
        outcome->setText(present.isPossible() ? present.question : present.whyNot);
        outcome->setTone(present.isPossible() ? Tone::Plain : Tone::Warning);
    };
    connect(ref, &QLineEdit::textChanged, this, check);
    connect(inputs, &InputsForm::edited, this, check);
    check();
}

} // namespace signalbox
