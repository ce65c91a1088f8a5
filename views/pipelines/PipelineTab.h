#pragma once

#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

#include <QWidget>

namespace signalbox {

class GroupedTable;
class StateView;

/// A tab that is worked out from what is shown: a row of controls over its content, or a state in place of the content.
/// It refreshes only while it can be seen.
class PipelineTab : public QWidget {
    Q_OBJECT

protected:
    PipelineTab(const Context& context, const Shown& shown);

    void compose(QLayout* controls, QWidget* content);
    /// Shown has a plan when this is called.
    virtual void refresh() = 0;
    void refreshIfVisible();
    void showEvent(QShowEvent* event) override;

    /// Makes a table whose keys are ids of the shown run's jobs follow and change the selection.
    void selectJobsIn(GroupedTable& table);
    /// Says that the tab needs a run, and offers one.
    void showNoRun(const QString& purpose);
    void showNoMatch();

    const Context m_context;
    const Shown& m_shown;
    StateView* m_state = nullptr;
};

} // namespace signalbox
