#include "views/runners/FleetLinks.h"

#include "model/base/Text.h"
#include "model/items/FleetEntries.h"
#include "model/project/live/LiveProject.h"
#include "model/runners/FleetReport.h"
#include "views/widgets/Card.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/EntryList.h"

#include <QBoxLayout>

namespace signalbox {

void FleetLinks::openJob(const Fleet& fleet, ExecutionId id) const
{
    const Execution& job = fleet.history.executions[id];
    const FleetRun& run = fleet.history.runs[job.run];
    if (run.repository == 0)
        context.selection.showJob(fleet.history.kinds[job.kind].workflowPath, run.id, job.id, job.attempt);
    else
        context.desktop.openLink(jobUrl(fleet, id, context.live.project()->site()));
}

void FleetLinks::showEvidence(const FleetPtr& fleet, MachineId id) const
{
    const MachineReport& machine = fleet->machines[id];
    auto* dialog = new Dialog(screen, u"Failures on "_s + machine.name, u"Choose one to open its log."_s);
    auto* list = new EntryList(u"Failed jobs"_s);
    list->setEntries(executionEntries(*fleet, machine.suspicion->evidence));
    list->setMinimumSize(640, 400);
    dialog->body()->addWidget(list, 1);
    dialog->addButton(u"Close"_s);
    QObject::connect(list, &EntryList::opened, dialog, [links = *this, fleet, dialog](const QString& key) {
        dialog->close();
        links.openJob(*fleet, ExecutionId(key.toInt()));
    });
    dialog->open();
    list->setFocus();
}

void FleetLinks::copyReport(const Fleet& fleet, MachineId machine) const
{
    context.desktop.copy(machineMarkdown(fleet, machine, source.causes(), context.live.project()->site()), u"Report"_s);
}

void FleetLinks::fill(Banner& banner, const FleetPtr& fleet, MachineId id, std::vector<NextStep> first) const
{
    const MachineReport& machine = fleet->machines[id];
    const Tone tone = machine.suspicion ? Tone::Bad : machine.slowdown ? Tone::Warning : Tone::Plain;
    banner.set(tone, verdictHeadline(machine, fleet->history), verdictFigures(machine),
               machine.suspicion ? causesLine(source.causes(), machine.name) : QString());
    banner.setOutlined(machine.suspicion.has_value());
    if (machine.suspicion) {
        first.push_back({u"Show the "_s + counted(std::ssize(machine.suspicion->evidence), u"job"_s),
                         [links = *this, fleet, id] { links.showEvidence(fleet, id); }});
    }
    first.push_back({u"Copy report"_s, [links = *this, fleet, id] { links.copyReport(*fleet, id); }});
    banner.setSteps(first, Button::Kind::Secondary);
}

} // namespace signalbox
