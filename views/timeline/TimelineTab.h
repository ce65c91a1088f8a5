#pragma once

#include "views/pipelines/PipelineTab.h"

class QComboBox;
class QScrollBar;

namespace signalbox {

class Label;
class TimelineView;

/// Where a run's time went.
class TimelineTab : public PipelineTab {
    Q_OBJECT

public:
    TimelineTab(const Context& context, const Shown& shown);

private:
    void refresh() override;
    void followScale();

    TimelineView* m_view;
    QComboBox* m_grouping;
    Label* m_critical;
    QScrollBar* m_scroll;
};

} // namespace signalbox
