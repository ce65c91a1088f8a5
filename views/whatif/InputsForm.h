#pragma once

#include "model/workflow/Workflow.h"

#include <QMap>
#include <QWidget>

#include <functional>

namespace signalbox {

/// A field of the right type for each input of a workflow's `workflow_dispatch`, filled with its default.
class InputsForm : public QWidget {
    Q_OBJECT

public:
    InputsForm(const Workflow& workflow, int columns, const QMap<QString, QString>& values = {});

    /// Text fields that are empty are left out.
    QMap<QString, QString> values() const;

Q_SIGNALS:
    void edited();

private:
    QWidget* makeField(const InputDefinition& input, const QString& value);

    std::vector<std::pair<QString, std::function<QString()>>> m_readers;
};

} // namespace signalbox
