#pragma once

#include "model/project/live/Poller.h"
#include "views/pipelines/PipelineLoader.h"
#include "views/pipelines/PipelineTab.h"

namespace signalbox {

class Label;

/// What differs between the run being shown and another of its workflow: by default, the one before it.
class CompareTab : public PipelineTab {
    Q_OBJECT

public:
    CompareTab(const Context& context, const Shown& shown, const PipelineLoader& loader);

private:
    void refresh() override;
    std::optional<RunId> otherRun() const;
    void load(RunId run);
    void pick();
    void openIfGone(const QString& key);

    const PipelineLoader& m_loader;
    GroupedTable* m_table;
    Button* m_picker;
    Label* m_about;
    /// The user's choice, and the workflow that it was made for.
    std::optional<std::pair<WorkflowId, RunId>> m_chosen;
    std::optional<RunId> m_loading;
    std::optional<Result<BoundRunPtr>> m_other;
    Poller m_poller;
};

} // namespace signalbox
