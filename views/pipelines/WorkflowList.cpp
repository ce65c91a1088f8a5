#include "views/pipelines/WorkflowList.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"

namespace signalbox {

WorkflowList::WorkflowList(const Context& context, const Shown& shown, const PipelineLoader& loader)
    : EntryList(u"Workflows"_s)
    , m_context(context)
    , m_shown(shown)
    , m_loader(loader)
{
    connect(&loader, &PipelineLoader::changed, this, &WorkflowList::refresh);
    connect(this, &EntryList::chosen, &context.selection, &Selection::showWorkflow);
    connect(this, &EntryList::menuRequested, this, [this](const QString&, const QPoint& position) {
        m_context.actions.popUp({u"pick.run"_s,
                                 u"pick.file"_s,
                                 u"pick.whatIf"_s,
                                 {},
                                 u"workflow.copy"_s,
                                 u"workflow.web"_s,
                                 u"workflow.watch"_s,
                                 {},
                                 u"start.dispatch"_s},
                                position);
    });
    connect(&m_ageing, &QTimer::timeout, this, &WorkflowList::refresh);
    m_ageing.start(std::chrono::seconds(30));
    refresh();
}

void WorkflowList::refresh()
{
    const LiveProject& live = m_context.live;
    setPlaceholder(live.isLoadingWorkflows()     ? u"Reading workflows…"_s
                       : live.workflowsFailure() ? u"The workflows could not be read"_s
                                                 : u"No workflows"_s);
    setEntries(m_loader.outlooks().empty()
                   ? workflowEntries(live.workflows(), m_shown.run().get(), live.project()->now())
                   : outlookEntries(m_loader.outlooks(), live.workflows()));
    if (const QString& path = m_context.selection.place().workflow; path != currentKey())
        setCurrentKey(path);
}

} // namespace signalbox
