#pragma once

#include "views/pipelines/PipelineLoader.h"
#include "views/widgets/Card.h"

class QComboBox;
class QLineEdit;
class QScrollArea;

namespace signalbox {

class InputsForm;

/// The form under the header in which the user describes an event. It shows while the loader has one.
class WhatIfBar : public Surface {
    Q_OBJECT

public:
    WhatIfBar(const Context& context, PipelineLoader& loader);

private:
    void begin();
    /// Starts from an event that this workflow listens to.
    void suggestFor(const WorkflowEntry& entry);
    void end();
    void follow();
    void apply();
    void showFields();
    Event describedEvent() const;

    const Context m_context;
    PipelineLoader& m_loader;
    QComboBox* m_kind;
    QLineEdit* m_branch;
    QLineEdit* m_tag;
    QLineEdit* m_base;
    QLineEdit* m_labels;
    QLineEdit* m_paths;
    QScrollArea* m_inputsArea;
    InputsForm* m_inputs = nullptr;
    WorkflowPtr m_inputsOf;
    /// What was shown before, to return to.
    Place m_before;
};

} // namespace signalbox
