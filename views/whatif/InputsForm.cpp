#include "views/whatif/InputsForm.h"

#include "model/base/Text.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace signalbox {

InputsForm::InputsForm(const Workflow& workflow, int columns, const QMap<QString, QString>& values)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(columns == 1 ? 16 : theme::gap);
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
    const Trigger* dispatch = workflow.trigger(u"workflow_dispatch");
    if (!dispatch)
        return;
    for (const InputDefinition& input : dispatch->inputs) {
        const int position = static_cast<int>(m_readers.size());
        QWidget* field =
            makeField(input, values.value(input.name, input.defaultValue ? input.defaultValue->text : QString()));
        field->setToolTip(plainTooltip(input.description));
        field->setAccessibleDescription(input.description);
        QWidget* whole = captioned(input.name + (input.required ? u" (required)"_s : QString()), field);
        if (columns == 1 && !input.description.isEmpty())
            whole->layout()->addWidget(paragraph(input.description.trimmed(), Tone::Muted, Font::Small));
        grid->addWidget(whole, position / columns, position % columns);
    }
}

QMap<QString, QString> InputsForm::values() const
{
    QMap<QString, QString> all;
    for (const auto& [name, read] : m_readers) {
        if (const QString value = read(); !value.isEmpty())
            all[name] = value;
    }
    return all;
}

QWidget* InputsForm::makeField(const InputDefinition& input, const QString& value)
{
    if (input.type == InputDefinition::Type::Boolean) {
        auto* box = new QCheckBox(u"false"_s);
        box->setMinimumHeight(30);
        connect(box, &QCheckBox::toggled, this, [this, box](bool on) {
            box->setText(on ? u"true"_s : u"false"_s);
            Q_EMIT edited();
        });
        box->setChecked(sameIgnoringCase(value, u"true"));
        m_readers.emplace_back(input.name, [box] { return box->isChecked() ? u"true"_s : u"false"_s; });
        return box;
    }
    if (input.type == InputDefinition::Type::Choice) {
        auto* box = new QComboBox;
        box->addItems(input.options);
        box->setCurrentText(value);
        connect(box, &QComboBox::currentIndexChanged, this, &InputsForm::edited);
        m_readers.emplace_back(input.name, [box] { return box->currentText(); });
        return box;
    }
    QLineEdit* line = lineEdit(input.type == InputDefinition::Type::Number            ? u"A number"_s
                                   : input.type == InputDefinition::Type::Environment ? u"An environment"_s
                                                                                      : QString());
    line->setText(value);
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textChanged, this, &InputsForm::edited);
    m_readers.emplace_back(input.name, [line] { return line->text(); });
    return line;
}

} // namespace signalbox
