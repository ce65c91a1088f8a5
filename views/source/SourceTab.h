#pragma once

#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"
#include "views/widgets/Card.h"

class QComboBox;

namespace signalbox {

class SourceView;
class StateView;

/// The workflow's file and those that it calls. The cursor and the selected job follow each other.
class SourceTab : public Surface {
    Q_OBJECT

public:
    SourceTab(const Context& context, const Shown& shown);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listFiles();
    void seek(bool onward);
    void selectAt(int line);

    const Context m_context;
    const Shown& m_shown;
    std::vector<WorkflowPtr> m_files;
    PlanPtr m_plan;
    QComboBox* m_fileChoice;
    Label* m_version;
    SourceView* m_view;
    Banner* m_problem;
    QWidget* m_problemArea = nullptr;
    StateView* m_state;
    /// The file and line that the selection last asked for.
    std::pair<QString, int> m_asked;
};

} // namespace signalbox
