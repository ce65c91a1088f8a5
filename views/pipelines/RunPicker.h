#pragma once

#include "model/project/live/RunList.h"
#include "views/widgets/Card.h"

class QComboBox;
class QLineEdit;

namespace signalbox {

class EntryList;

/// A popup that lists a workflow's runs by branch or tag, event and status.
class RunPicker : public Popup {
    Q_OBJECT

public:
    /// With `offersFile`, the first entry is the file without a run.
    RunPicker(LiveProject& live, WorkflowId workflow, std::optional<RunId> current, bool offersFile, QWidget* parent);

    void popUpBelow(const QWidget& anchor);

Q_SIGNALS:
    void runChosen(signalbox::RunId run);
    void fileChosen();

private:
    void applyFilter();
    void showRuns();
    void choose(const QString& key);

    LiveProject& m_live;
    const WorkflowId m_workflow;
    const bool m_offersFile;
    RunList m_runs;
    QTimer m_typing;
    QLineEdit* m_branch;
    QComboBox* m_event;
    QComboBox* m_status;
    EntryList* m_list;
    Label* m_note;
};

} // namespace signalbox
