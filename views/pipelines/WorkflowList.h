#pragma once

#include "views/pipelines/PipelineLoader.h"
#include "views/widgets/EntryList.h"

namespace signalbox {

/// The sidebar's workflows with their latest runs or, during a what-if, with whether they would start.
class WorkflowList : public EntryList {
    Q_OBJECT

public:
    WorkflowList(const Context& context, const Shown& shown, const PipelineLoader& loader);

private:
    void refresh();

    const Context m_context;
    const Shown& m_shown;
    const PipelineLoader& m_loader;
    QTimer m_ageing;
};

} // namespace signalbox
