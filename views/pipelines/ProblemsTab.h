#pragma once

#include "model/items/PipelineEntries.h"
#include "views/pipelines/PipelineTab.h"

namespace signalbox {

class EntryList;
class Label;

/// What is wrong with this workflow and the files that it calls, and then with the repository's others.
class ProblemsTab : public PipelineTab {
    Q_OBJECT

public:
    ProblemsTab(const Context& context, const Shown& shown);

private:
    void refresh() override;
    void open(const QString& key);

    std::vector<PlacedProblem> m_problems;
    EntryList* m_list;
    Label* m_summary;
};

} // namespace signalbox
