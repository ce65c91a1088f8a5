#pragma once

#include "views/pipelines/PipelineTab.h"

namespace signalbox {

class Label;

/// The runner pools that a workflow asks for, each with its jobs.
class PoolsTab : public PipelineTab {
    Q_OBJECT

public:
    PoolsTab(const Context& context, const Shown& shown);

private:
    void refresh() override;
    QString nodeOf(const QString& instanceKey) const;

    GroupedTable* m_table;
    Label* m_summary;
};

} // namespace signalbox
