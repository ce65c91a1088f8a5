#include "views/pipelines/ProblemsTab.h"

#include "model/base/Text.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

namespace signalbox {

ProblemsTab::ProblemsTab(const Context& context, const Shown& shown)
    : PipelineTab(context, shown)
    , m_list(new EntryList(u"Problems"_s))
    , m_summary(paragraph({}, Tone::Muted))
{
    m_list->setPlaceholder(u"No problem matches the filter."_s);
    compose(rowOf({m_summary}, 0), m_list);
    connect(m_list, &EntryList::opened, this, &ProblemsTab::open);
    connect(&context.live, &LiveProject::workflowsChanged, this, &ProblemsTab::refreshIfVisible);
}

void ProblemsTab::refresh()
{
    m_problems = allProblems(m_shown.plan().get(), m_context.live.workflows());
    const auto unread = std::ranges::count_if(m_context.live.workflows(), awaitsFile);
    const QString caveat = unread ? u" Not checked: %1."_s.arg(
                               counted(unread, u"file that is not fetched yet"_s, u"files that are not fetched yet"_s))
                                  : QString();
    const QString& shownPath = m_context.selection.place().workflow;
    const QString lead = m_shown.plan()->problems.empty()
        ? u"This workflow has no problems."_s
        : u"An error is what GitHub would refuse. A warning is what silently goes wrong."_s;
    m_summary->setText(m_problems.empty() ? QString() : lead + caveat);
    if (m_problems.empty())
        return m_state->showEmpty(
            u"No problems"_s, u"Nothing was found that GitHub would refuse, or that silently goes wrong."_s + caveat);

    m_list->setEntries(problemEntries(m_problems, shownPath, m_shown.filter()));
    m_state->showContent();
}

void ProblemsTab::open(const QString& key)
{
    const PlacedProblem placed = m_problems.at(key.toULongLong());
    m_context.selection.go([&](Place& place) {
        if (place.workflow != placed.workflow)
            place = {.workflow = placed.workflow, .fileOnly = true};
        place.tab = Tab::Source;
        place.sourceFile = placed.problem.path;
        place.sourceLine = placed.problem.position.line;
    });
}

} // namespace signalbox
